"""MLflow's server over this machine's store: `python -m warmline.tracking.server HOST PORT`.

Bundles hold text from the corpus, and `mlflow server` answers anyone who can reach it, which on
loopback is every account. So this server asks every request for `MLFLOW_TRACKING_TOKEN`.
"""

import os
import socket
import sys
from base64 import b64decode
from hmac import compare_digest

import uvicorn
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from warmline.tracking.store import local_artifacts, tracking_uri

_LOOPBACK = "127.0.0.1"


def require_token(application: ASGIApp, token: str) -> ASGIApp:
    """MLflow's client sends the token as a bearer token, and a browser as any user's password."""
    refusal = PlainTextResponse(
        "Give MLflow's token, as MLFLOW_TRACKING_TOKEN or as the password. It is in "
        "cluster/mlflow-token, in Warmline's home on the head.",
        status_code=401,
        headers={"WWW-Authenticate": 'Basic realm="Warmline"'},
    )

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        offered = _offered_token(dict(scope["headers"]).get(b"authorization", b""))
        allowed = bool(offered) and compare_digest(offered, token.encode())
        await (application if allowed else refusal)(scope, receive, send)

    return guarded


def _offered_token(authorization: bytes) -> bytes:
    scheme, _, secret = authorization.partition(b" ")
    if scheme.lower() != b"basic":
        return secret
    try:
        return b64decode(secret).partition(b":")[2]
    except ValueError:
        return b""


def serve(host: str, port: int) -> None:
    """Listen on ``host``, and also on loopback for an SSH tunnel."""
    from mlflow.server import constants

    # `mlflow server` configures its own workers through these variables.
    os.environ[constants.BACKEND_STORE_URI_ENV_VAR] = tracking_uri()
    os.environ[constants.REGISTRY_STORE_URI_ENV_VAR] = tracking_uri()
    os.environ[constants.ARTIFACT_ROOT_ENV_VAR] = local_artifacts()
    os.environ["MLFLOW_SERVER_ENABLE_JOB_EXECUTION"] = "false"
    os.environ["MLFLOW_SERVER_ALLOWED_HOSTS"] = f"{host}:{port},{_LOOPBACK}:*,localhost:*"
    os.environ["MLFLOW_SERVER_CORS_ALLOWED_ORIGINS"] = f"http://{host}:{port}"
    from mlflow.server.fastapi_app import app

    application = require_token(app, os.environ["MLFLOW_TRACKING_TOKEN"])
    # MLflow's start-up hooks only tidy up after its assistant, through Docker.
    config = uvicorn.Config(application, lifespan="off", ws="none", access_log=False)
    sockets = [socket.create_server((address, port)) for address in {host, _LOOPBACK}]
    uvicorn.Server(config).run(sockets)


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
