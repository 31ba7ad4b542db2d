"""Reaching MLflow: the server that `MLFLOW_TRACKING_URI` names, or SQLite under Warmline's home."""

import logging
import os
from pathlib import Path

from filelock import FileLock
from mlflow import MlflowClient

from warmline.home import home

EXPERIMENT = "warmline"
_SQLITE = "sqlite:///"


def tracking_uri() -> str:
    """A SQLite file's path is made absolute, since Ray's workers run in other folders."""
    uri = os.environ.get("MLFLOW_TRACKING_URI") or f"{_SQLITE}{home() / 'mlflow.db'}"
    return (
        f"{_SQLITE}{Path(uri.removeprefix(_SQLITE)).absolute()}" if uri.startswith(_SQLITE) else uri
    )


def connect() -> tuple[MlflowClient, str]:
    """A client, and the id of Warmline's experiment."""
    for name in ("mlflow", "alembic"):
        logging.getLogger(name).setLevel(logging.WARNING)
    uri = tracking_uri()
    home().mkdir(parents=True, exist_ok=True)
    # Processes that create the SQLite database at the same time crash.
    with FileLock(home() / "mlflow.lock"):
        client = MlflowClient(uri, registry_uri=uri)
        if experiment := client.get_experiment_by_name(EXPERIMENT):
            return client, experiment.experiment_id
        # A server chooses its own place; without one, MLflow would use the working directory.
        artifacts = None if uri.startswith("http") else (home() / "artifacts").as_uri()
        return client, client.create_experiment(EXPERIMENT, artifact_location=artifacts)
