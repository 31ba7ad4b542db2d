"""Sizing Ray Train's worker group, and going on with fewer workers when a node is lost for good.

Ray Train's own elastic groups count every node's GPUs, whatever their label and whoever holds them,
so they wait for ever for a lost V100 beside an idle T4. They also start once their minimum fits.
"""

import logging
from collections.abc import Callable
from dataclasses import replace

from ray.train import ControllerError, Result, ScalingConfig

from ray_jobs.cluster.environment import environment_variables
from ray_jobs.cluster.placement import WorkerPlacement, cluster_capacity
from ray_jobs.cluster.ray_internals import worker_startup_errors
from ray_jobs.cluster.waiting import shrink_to_fit, wait_for
from warmline.accelerators import label_selector

log = logging.getLogger("warmline")

_CONTROLLER_VARIABLES = {
    # A report waits for the controller's next poll, which is up to 2 seconds away by default.
    "RAY_TRAIN_HEALTH_CHECK_INTERVAL_S": "0.25",
    # A lost node has this long to come back. The workers' imports do not count towards it.
    "RAY_TRAIN_WORKER_GROUP_START_TIMEOUT_S": "15",
}
_MAX_FAILED_STARTS = 3


def fit_elastically(
    fit: Callable[[ScalingConfig], Result],
    placement: WorkerPlacement,
    has_started: Callable[[], bool],
) -> Result:
    """Call ``fit``, and call it again with the workers that fit whenever they cannot all start.

    The trainer must have `controller_failure_limit=0`, or Ray retries the same size for ever.
    """
    logging.getLogger("ray.train").setLevel(logging.ERROR)
    start_failed, start_timed_out = worker_startup_errors()
    current, failed_starts = placement, 0
    while True:
        scaling_config = ScalingConfig(
            num_workers=current.workers,
            use_gpu=current.gpu,
            resources_per_worker=current.resources_per_worker,
            label_selector=label_selector(current.cards) or None,
        )
        try:
            with environment_variables(_CONTROLLER_VARIABLES):
                return fit(scaling_config)
        except ControllerError as error:
            cause = error.controller_failure
            if isinstance(cause, start_failed) and failed_starts < _MAX_FAILED_STARTS:
                failed_starts += 1
            elif not isinstance(cause, start_timed_out):
                raise
        previous = current
        current = shrink_to_fit(placement) if has_started() else _wait_for_all(placement)
        if current != previous:
            log.warning("The run had %s. It goes on with %s.", previous, current)


def _wait_for_all(placement: WorkerPlacement) -> WorkerPlacement:
    """Wait for every worker, except those whose nodes are gone and cannot be replaced."""
    limit = max(1, cluster_capacity().max_workers(placement))
    placement = replace(placement, workers=min(placement.workers, limit))
    wait_for(placement)
    return placement
