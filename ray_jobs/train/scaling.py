"""Sizing Ray Train's worker group: it shrinks when a node is lost, and grows when one returns.

Ray Train's own elastic groups count every node's GPUs, whatever their label and whoever holds them,
so they wait for ever for a lost V100 beside an idle T4. They also start once their minimum fits,
and grow by killing their workers, which loses the steps since the last checkpoint.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import ray
from ray.exceptions import RayError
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
# Workers report this metric with a checkpoint, and then end, to be replaced by so many.
NEXT_GROUP_SIZE = "next_group_size"


class _Placeholder:
    def ready(self) -> None:
        pass


class Vacancies:
    """Asks for room for the workers that a group lacks, and holds it until this process ends.

    An actor stands in for each of them. While it waits, the autoscaler sees the demand. Once it is
    placed, no other job takes its room, and its node is not stopped for being idle.
    """

    def __init__(self, placement: WorkerPlacement, count: int) -> None:
        # A worker's actors would otherwise be held to its placement group.
        options = placement.actor_options() | {"scheduling_strategy": "DEFAULT", "max_restarts": -1}
        placeholder: Any = ray.remote(_Placeholder)
        self._actors = [placeholder.options(**options).remote() for _ in range(count)]

    def with_room(self) -> int:
        """How many of the missing workers could start now."""
        calls = [actor.ready.remote() for actor in self._actors]
        answered = ray.wait(calls, num_returns=len(calls), timeout=0.5)[0]
        count = 0
        for call in answered:
            with suppress(RayError):  # Its node has gone again, or cannot import Warmline.
                ray.get(call)
                count += 1
        return count


def fit_elastically(
    fit: Callable[[ScalingConfig], Result],
    placement: WorkerPlacement,
    has_started: Callable[[], bool],
) -> Result:
    """Call ``fit``, and call it again with the workers that fit whenever they cannot all start.

    It is also called again when the workers report ``NEXT_GROUP_SIZE``.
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
        previous = current
        try:
            with environment_variables(_CONTROLLER_VARIABLES):
                result = fit(scaling_config)
        except ControllerError as error:
            cause = error.controller_failure
            if isinstance(cause, start_failed) and failed_starts < _MAX_FAILED_STARTS:
                failed_starts += 1
            elif not isinstance(cause, start_timed_out):
                raise
            current = shrink_to_fit(placement) if has_started() else _wait_for_all(placement)
        else:
            if not result.metrics or NEXT_GROUP_SIZE not in result.metrics:
                return result
            current = replace(placement, workers=result.metrics[NEXT_GROUP_SIZE])
        if current != previous:
            log.warning("The run had %s. It goes on with %s.", previous, current)


def _wait_for_all(placement: WorkerPlacement) -> WorkerPlacement:
    """Wait for every worker, except those whose nodes are gone and cannot be replaced."""
    limit = max(1, cluster_capacity().max_workers(placement))
    placement = replace(placement, workers=min(placement.workers, limit))
    wait_for(placement)
    return placement
