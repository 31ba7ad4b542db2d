"""Running several trainings at once, each driven by its own process on the driver's node."""

import os

import ray

from ray_jobs.cluster.waiting import WAIT_VARIABLE
from warmline.home import home
from warmline.tracking.store import tracking_uri


def driver_node_resources() -> dict[str, float]:
    """Such a process only waits for its workers, so it reserves no CPU."""
    return {f"node:{ray.util.get_node_ip_address()}": 0.001}


def driver_environment(wait: float) -> dict[str, str]:
    """The variables that give such a process the driver's home, MLflow, dashboard and `--wait`."""
    prefixes = ("MLFLOW_", "RAY_TRAIN_")
    inherited = {name: value for name, value in os.environ.items() if name.startswith(prefixes)}
    return inherited | {
        "WARMLINE_HOME": str(home()),
        "MLFLOW_TRACKING_URI": tracking_uri(),
        WAIT_VARIABLE: str(wait),
    }
