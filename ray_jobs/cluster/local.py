"""A Ray head with its dashboard, and the MLflow UI, for `ray job submit` on this machine alone."""

from pathlib import Path

from ray._common.utils import get_ray_address_file
from ray._private.utils import read_ray_address

from ray_jobs.cluster import launch
from ray_jobs.cluster.access import head_token, token_file, without_credentials
from ray_jobs.cluster.environment import private_temp_dir
from ray_jobs.cluster.launch import LOOPBACK, MLFLOW, RAY, Ports
from ray_jobs.cluster.services import listening
from warmline.tracking.store import connect, is_served, tracking_uri

# `ray job submit` reads the cluster's address from a file, and swaps a plain 127.0.0.1 there for
# this machine's outside address, where nothing listens. It leaves this spelling alone.
_LOOPBACK_FOR_CLIENTS = "[::ffff:127.0.0.1]"


def start_head(ports: Ports, cpus: int | None = None) -> dict[str, str]:
    """Jobs run in the current folder."""
    launch.require_cpus_fit(cpus)
    launch.require_stopped()
    ports.require_free(LOOPBACK, with_mlflow=not is_served())
    environment = launch.node_environment(head_token())
    connect()
    with launch.all_or_nothing():
        launch.start_ray(launch.head_options(ports), cpus, environment, Path.cwd())
        if not is_served():
            launch.start_mlflow(LOOPBACK, ports.mlflow, environment)
        launch.publish_address(f"{_LOOPBACK_FOR_CLIENTS}:{ports.ray}")
    mlflow = tracking_uri() if is_served() else f"http://{LOOPBACK}:{ports.mlflow}"
    return {
        "dashboard": f"http://{LOOPBACK}:{ports.dashboard}",
        "mlflow": without_credentials(mlflow),
        "token": str(token_file()),
    }


def stop() -> list[str]:
    """Whatever `warmline cluster` started on this machine, head or worker."""
    stopped = [service.name for service in (RAY, MLFLOW) if service.stop()]
    address = read_ray_address() or ""
    host, _, port = address.rpartition(":")
    if host == _LOOPBACK_FOR_CLIENTS:
        ended = not listening(LOOPBACK, int(port))
    else:
        ended = RAY.name in stopped and address == read_ray_address(f"{private_temp_dir()}/ray")
    if ended:
        Path(get_ray_address_file(None)).unlink()
    return stopped
