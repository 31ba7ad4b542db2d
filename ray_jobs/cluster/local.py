"""A Ray head with its dashboard, and the MLflow UI, on this machine: for `ray job submit`."""

import os
import secrets
import sys
from pathlib import Path

from ray._common.utils import get_ray_address_file
from ray._private.utils import read_ray_address

from corpora.errors import InputError
from ray_jobs.cluster.environment import local_environment, ray_home
from ray_jobs.cluster.services import Service, free_port, listening
from warmline.tracking.store import connect, tracking_uri

LOOPBACK = "127.0.0.1"
RAY, MLFLOW = Service("ray"), Service("mlflow")
_OTHER_PORTS = ("dashboard-agent-listen", "ray-client-server")
# `ray job submit` reads the cluster's address from a file, and swaps a plain 127.0.0.1 there for
# this machine's outside address, where nothing listens. It leaves this spelling alone.
_LOOPBACK_FOR_CLIENTS = "[::ffff:127.0.0.1]"


def token_file() -> Path:
    """Where `ray job submit` looks for the cluster's token. It is made if there is none."""
    file = Path(os.environ.get("RAY_AUTH_TOKEN_PATH") or Path.home() / ".ray" / "auth_token")
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(secrets.token_hex(32), encoding="ascii")
    return file


def start_head(port: int, dashboard_port: int, mlflow_port: int) -> dict[str, str]:
    """Jobs run in the current folder, with this environment's Python."""
    if RAY.process():
        raise InputError("The cluster is running already. `warmline cluster stop` ends it.")
    own_mlflow = not tracking_uri().startswith("http") and not MLFLOW.process()
    ports = {"--port": port, "--dashboard-port": dashboard_port}
    for option, number in (ports | ({"--mlflow-port": mlflow_port} if own_mlflow else {})).items():
        if listening(LOOPBACK, number):
            raise InputError(f"Port {number} is in use. Choose another with {option}.")

    programs, token = Path(sys.executable).parent, token_file()
    environment = {
        **os.environ,
        **local_environment(),
        "RAY_AUTH_TOKEN_PATH": str(token),
        "PATH": f"{programs}{os.pathsep}{os.environ.get('PATH', '')}",
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
        "PYTHONUNBUFFERED": "1",
    }
    environment.pop("RAY_ADDRESS", None)
    connect()
    try:
        ray = [sys.executable, "-P", "-m", "ray.scripts.scripts", "start", "--head", "--block"]
        ray += [f"{option}={number}" for option, number in ports.items()]
        # Their fixed defaults may belong to another Ray, and then no job can be submitted.
        ray += [f"--{name}-port={free_port()}" for name in _OTHER_PORTS]
        RAY.start([*ray, "--disable-usage-stats"], environment, Path.cwd())
        if own_mlflow:
            mlflow = [sys.executable, "-P", "-m", "mlflow", "server", "--workers=1"]
            mlflow += [f"--backend-store-uri={tracking_uri()}", f"--port={mlflow_port}"]
            MLFLOW.start([*mlflow, f"--host={LOOPBACK}"], environment, ray_home())
            MLFLOW.wait_until(lambda: listening(LOOPBACK, mlflow_port))
        RAY.wait_until(lambda: b"Ray runtime started" in RAY.log.read_bytes())
    except BaseException:
        stop()
        raise
    Path(get_ray_address_file(None)).write_text(f"{_LOOPBACK_FOR_CLIENTS}:{port}", encoding="ascii")
    served = tracking_uri().startswith("http")
    return {
        "dashboard": f"http://{LOOPBACK}:{dashboard_port}",
        "mlflow": tracking_uri() if served else f"http://{LOOPBACK}:{mlflow_port}",
        "token": str(token),
    }


def stop() -> list[str]:
    stopped = [service.name for service in (RAY, MLFLOW) if service.stop()]
    host, _, port = (read_ray_address() or "").rpartition(":")
    if host == _LOOPBACK_FOR_CLIENTS and not listening(LOOPBACK, int(port)):
        Path(get_ray_address_file(None)).unlink()
    return stopped
