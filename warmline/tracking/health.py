"""Checking with one request whether MLflow can be used. Its own client would retry for minutes."""

import os
from pathlib import Path

from mlflow.exceptions import MlflowException
from mlflow.utils.credentials import get_default_host_creds
from mlflow.utils.rest_utils import http_request

from corpora.errors import InputError
from warmline.tracking.store import (
    NO_ANSWER,
    SQLITE,
    server_name,
    tracking_uri,
    uses_tracking_server,
)

_TIMEOUT_SECONDS = 10
# The /health route would not do, since a server answers it without a token or a database.
_SEARCH_ROUTE = "/api/2.0/mlflow/experiments/search"


def check_tracking() -> str:
    """Return a sentence that says where MLflow is, or raise ``InputError`` if it is unusable."""
    uri, server = tracking_uri(), server_name()
    if uri.startswith(SQLITE):
        file = Path(uri.removeprefix(SQLITE))
        existing = next(path for path in (file, *file.parents) if path.exists())
        if not os.access(existing, os.W_OK) or (existing != file and not existing.is_dir()):
            raise InputError(
                f"MLflow cannot write {file}. Change WARMLINE_HOME or MLFLOW_TRACKING_URI."
            )
        return f"MLflow's store is {file}."
    if not uses_tracking_server():
        return f"{server} is not an HTTP server, so it was not checked."
    try:
        response = http_request(
            get_default_host_creds(uri),
            _SEARCH_ROUTE,
            "POST",
            max_retries=0,
            timeout=_TIMEOUT_SECONDS,
            raise_on_status=False,
            json={"max_results": 1},
        )
    except MlflowException:
        raise InputError(f"{server} {NO_ANSWER}") from None
    if response.status_code in (401, 403):
        raise InputError(
            f"{server} refuses this machine. Set MLFLOW_TRACKING_TOKEN, or "
            "MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD."
        )
    if not response.ok or "json" not in response.headers.get("Content-Type", ""):
        raise InputError(
            f"{server} does not answer as MLflow does (HTTP {response.status_code}). "
            "Check the server, or MLFLOW_TRACKING_URI."
        )
    return f"{server} answers."
