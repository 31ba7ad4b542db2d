"""Placing Ray Train's workers, and going on with fewer when a node does not come back.

Ray 2.61's elastic groups do not serve here. They count every node's GPUs, whatever its label and
whoever holds them, so they wait for ever for a lost V100 beside an idle T4. And they start as
soon as their minimum fits.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import cast

from ray.train import ControllerError
from ray.train.v2._internal.exceptions import (
    WorkerGroupStartupFailedError,
    WorkerGroupStartupTimeoutError,
)
from ray.train.v2.api.config import ScalingConfig
from ray.train.v2.api.data_parallel_trainer import DataParallelTrainer
from ray.train.v2.api.result import Result

from ray_jobs.cluster.environment import environment_variables
from ray_jobs.cluster.placement import Placement, cluster_capacity
from ray_jobs.cluster.waiting import shrink_to_fit, wait_for
from warmline.accelerators import label_selector

log = logging.getLogger("warmline")

_CONTROLLER = {
    # Each checkpoint waits for the controller's next poll, which is 2 s away by default.
    "RAY_TRAIN_HEALTH_CHECK_INTERVAL_S": "0.25",
    # How long a lost node has to come back. It times the reservation, not the workers' imports.
    "RAY_TRAIN_WORKER_GROUP_START_TIMEOUT_S": "15",
}
_FAILED_STARTS = 3


def scaling_config(placement: Placement) -> ScalingConfig:
    return ScalingConfig(
        num_workers=placement.workers,
        use_gpu=placement.gpu,
        resources_per_worker=placement.resources,
        label_selector=label_selector(placement.cards) or None,
    )


def fit(
    trainer_for: Callable[[ScalingConfig], DataParallelTrainer],
    placement: Placement,
    has_begun: Callable[[], bool],
) -> Result:
    """Fit, and fit again from the last checkpoint whenever the group cannot be placed.

    The trainer must have `controller_failure_limit=0`, or Ray would try that size for ever.
    """
    now, failed_starts = placement, 0
    while True:
        try:
            return _fit_once(trainer_for(scaling_config(now)))
        except ControllerError as error:
            cause = error.controller_failure
            if isinstance(cause, WorkerGroupStartupFailedError) and failed_starts < _FAILED_STARTS:
                failed_starts += 1
            elif not isinstance(cause, WorkerGroupStartupTimeoutError):
                raise
        before, now = now, shrink_to_fit(placement) if has_begun() else _in_full(placement)
        if now != before:
            log.warning("The run had %s. It goes on with %s.", before, now)


def _in_full(placement: Placement) -> Placement:
    """Less only the workers whose nodes are gone and cannot be replaced."""
    most = max(1, cluster_capacity().most(placement.fit))
    placement = replace(placement, workers=min(placement.workers, most))
    wait_for(placement)
    return placement


def _fit_once(trainer: DataParallelTrainer) -> Result:
    logging.getLogger("ray.train").setLevel(logging.ERROR)
    with environment_variables(_CONTROLLER):
        return cast(Result, trainer.fit())
