"""Leading a training from another process on the driver's node, so that several run at once."""

import os

import ray

from ray_jobs.cluster.waiting import WAIT_VARIABLE
from warmline.home import home
from warmline.tracking.store import tracking_uri


def driver_node_resources() -> dict[str, float]:
    """Such a process only waits for its workers, so it takes no CPU of theirs."""
    return {f"node:{ray.util.get_node_ip_address()}": 0.001}


def driver_environment(wait: float) -> dict[str, str]:
    """Where the driver's home and MLflow are, and how long it waits for room."""
    environment = {"WARMLINE_HOME": str(home()), WAIT_VARIABLE: str(wait)}
    environment |= {k: v for k, v in os.environ.items() if k.startswith("MLFLOW_")}
    return environment | {"MLFLOW_TRACKING_URI": tracking_uri()}
