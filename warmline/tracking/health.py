"""Asking once whether MLflow can be used. Its own client would retry for minutes."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from mlflow.exceptions import MlflowException
from mlflow.utils.credentials import get_default_host_creds
from mlflow.utils.rest_utils import http_request

from corpora.errors import InputError
from warmline.tracking.store import SQLITE, tracking_uri

_SECONDS = 10
# Not /health, which a server answers without a token and without its database.
_SEARCH = "/api/2.0/mlflow/experiments/search"


def check_tracking() -> str:
    """A sentence on where MLflow is. Raises ``InputError`` if it cannot be used."""
    uri = tracking_uri()
    if uri.startswith(SQLITE):
        file = Path(uri.removeprefix(SQLITE))
        existing = next(each for each in (file, *file.parents) if each.exists())
        if not os.access(existing, os.W_OK) or (existing != file and not existing.is_dir()):
            raise InputError(
                f"MLflow cannot write {file}. Change WARMLINE_HOME or MLFLOW_TRACKING_URI."
            )
        return f"MLflow's store is {file}."
    parts = urlsplit(uri)
    # Without the password that its address may hold.
    server = f"MLflow at {parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    if parts.scheme not in ("http", "https"):
        return f"{server} is no HTTP server, and was not asked."
    try:
        answer = http_request(
            get_default_host_creds(uri),
            _SEARCH,
            "POST",
            max_retries=0,
            timeout=_SECONDS,
            raise_on_status=False,
            json={"max_results": 1},
        )
    except MlflowException:
        raise InputError(
            f"{server} does not answer. Start it, or check MLFLOW_TRACKING_URI."
        ) from None
    if answer.status_code in (401, 403):
        raise InputError(
            f"{server} refuses this machine. Set MLFLOW_TRACKING_TOKEN, or "
            "MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD."
        )
    if not answer.ok or "json" not in answer.headers.get("Content-Type", ""):
        raise InputError(
            f"{server} does not answer as MLflow does (HTTP {answer.status_code}). "
            "Check the server, or MLFLOW_TRACKING_URI."
        )
    return f"{server} answers."
