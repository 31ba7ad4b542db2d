"""Reaching MLflow: the server that `MLFLOW_TRACKING_URI` names, or SQLite under Warmline's home."""

import logging
import os
from itertools import count
from pathlib import Path

from filelock import FileLock
from mlflow import MlflowClient
from mlflow.entities import LifecycleStage

from warmline.home import home, private_home

log = logging.getLogger("warmline")
EXPERIMENT = "warmline"
SQLITE = "sqlite:///"


def tracking_uri() -> str:
    """A SQLite file's path is made absolute, since Ray's workers run in other folders."""
    uri = os.environ.get("MLFLOW_TRACKING_URI") or f"{SQLITE}{home() / 'mlflow.db'}"
    return f"{SQLITE}{Path(uri.removeprefix(SQLITE)).absolute()}" if uri.startswith(SQLITE) else uri


def is_served() -> bool:
    return tracking_uri().startswith("http")


def connect(artifacts: str | None = None) -> tuple[MlflowClient, str]:
    """A client, and the id of the experiment: Warmline's, unless `MLFLOW_EXPERIMENT_NAME` is set.

    An experiment that has to be made keeps its runs' files at the URI ``artifacts``.
    """
    for name in ("mlflow", "alembic"):
        logging.getLogger(name).setLevel(logging.WARNING)
    uri, name = tracking_uri(), os.environ.get("MLFLOW_EXPERIMENT_NAME") or EXPERIMENT
    # Processes that create the SQLite database at the same time crash.
    with FileLock(private_home() / "mlflow.lock"):
        client = MlflowClient(uri, registry_uri=uri)
        # A deleted experiment keeps its name, and restoring it would bring back all its runs.
        for number in count(1):
            free = name if number == 1 else f"{name}-{number}"
            if (experiment := client.get_experiment_by_name(free)) is None:
                break
            if experiment.lifecycle_stage == LifecycleStage.ACTIVE:
                return client, experiment.experiment_id
        if free != name:
            log.warning("MLflow's experiment %s was deleted, so new runs go to %s.", name, free)
        # A server chooses its own place; without one, MLflow would use the working directory.
        artifacts = artifacts or (None if is_served() else local_artifacts())
        return client, client.create_experiment(free, artifact_location=artifacts)


def local_artifacts() -> str:
    return (home() / "artifacts").as_uri()
