"""Connecting to MLflow: the server that `MLFLOW_TRACKING_URI` names, or SQLite in the home."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock
from mlflow import MlflowClient
from mlflow.entities import LifecycleStage
from mlflow.exceptions import MlflowException, RestException

from warmline.errors import Fault
from warmline.home import ensure_private_home, home

log = logging.getLogger("warmline")
EXPERIMENT = "warmline"
SQLITE = "sqlite:///"
NO_ANSWER = "does not answer. Start it, or check MLFLOW_TRACKING_URI."
_SECONDS_BEFORE_NOTICE = 15


class MlflowUnavailable(Fault):
    """The MLflow server did not answer, and MLflow's client has stopped retrying."""


def tracking_uri() -> str:
    """A SQLite file's path is made absolute, since Ray's workers run in other folders."""
    uri = os.environ.get("MLFLOW_TRACKING_URI") or f"{SQLITE}{home() / 'mlflow.db'}"
    return f"{SQLITE}{Path(uri.removeprefix(SQLITE)).absolute()}" if uri.startswith(SQLITE) else uri


def uses_tracking_server() -> bool:
    return tracking_uri().startswith("http")


def local_artifacts() -> str:
    return (home() / "artifacts").as_uri()


def server_name() -> str:
    """The server's name for messages, without the password that its address may hold."""
    uri = urlsplit(tracking_uri())
    return f"MLflow at {uri.scheme}://{uri.netloc.rpartition('@')[2]}" if uri.netloc else "MLflow"


def connect(artifacts: str | None = None) -> tuple[MlflowClient, str]:
    """Return a client and the experiment's id. `MLFLOW_EXPERIMENT_NAME` may name the experiment.

    If the experiment has to be created, it keeps its runs' files at the URI ``artifacts``.
    """
    for library in ("mlflow", "alembic"):
        logging.getLogger(library).setLevel(logging.WARNING)
    uri, base_name = tracking_uri(), os.environ.get("MLFLOW_EXPERIMENT_NAME") or EXPERIMENT
    # Processes that create the SQLite database at the same time crash.
    with FileLock(ensure_private_home() / "mlflow.lock"):
        client = MlflowClient(uri, registry_uri=uri)
        # A deleted experiment keeps its name, and restoring it would bring back all its runs.
        for number in count(1):
            name = base_name if number == 1 else f"{base_name}-{number}"
            if (experiment := client.get_experiment_by_name(name)) is None:
                break
            if experiment.lifecycle_stage == LifecycleStage.ACTIVE:
                return client, experiment.experiment_id
        if name != base_name:
            log.warning("MLflow's experiment %s was deleted, so runs go to %s.", base_name, name)
        # A server chooses its own location. Without one, MLflow would use the working directory.
        artifacts = artifacts or (None if uses_tracking_server() else local_artifacts())
        return client, client.create_experiment(name, artifact_location=artifacts)


@contextmanager
def detect_outage() -> Iterator[None]:
    """Log that calls to MLflow are slow, and raise ``MlflowUnavailable`` if it is down.

    MLflow's client retries for about four minutes, and says nothing meanwhile.
    """
    notice = threading.Timer(_SECONDS_BEFORE_NOTICE, log.info, ["Waiting for %s", server_name()])
    notice.daemon = True
    notice.start()
    try:
        yield
    except MlflowException as error:
        is_http_error = isinstance(error, RestException) or "API request to" in error.message
        if is_http_error and error.get_http_status_code() >= 500:
            raise MlflowUnavailable(f"{server_name()} {NO_ANSWER}") from error
        raise
    finally:
        notice.cancel()


@contextmanager
def ignore_error(code: str) -> Iterator[None]:
    """Like ``contextlib.suppress``, for one of MLflow's error codes."""
    try:
        yield
    except MlflowException as error:
        if error.error_code != code:
            raise
