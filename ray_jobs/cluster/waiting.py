"""Waiting for room on the cluster, with progress lines and a time limit."""

import logging
import math
import os
import time
from dataclasses import replace

from ray.util.placement_group import placement_group, remove_placement_group

from ray_jobs.cluster.nodes import running_nodes
from ray_jobs.cluster.placement import WorkerPlacement, cluster_capacity
from ray_jobs.options import WAIT_SECONDS
from warmline.accelerators import label_selector
from warmline.errors import Fault

log = logging.getLogger("warmline")

# A job sets this variable to its `--wait`, so that every step and trial has the same limit.
WAIT_VARIABLE = "WARMLINE_WAIT"
# Ray takes a moment to free what the previous step reserved, so a short wait is not logged.
_FIRST_LOG_SECONDS = 5
_LOG_INTERVAL_SECONDS = 30


def wait_for(placement: WorkerPlacement) -> None:
    """Return once all the workers can be placed. The request makes the autoscaler add nodes."""
    limit = float(os.environ.get(WAIT_VARIABLE) or WAIT_SECONDS)
    started = time.monotonic()
    group = placement_group(
        [placement.resources_per_worker] * placement.workers,
        bundle_label_selector=[label_selector(placement.cards)] * placement.workers,
    )
    try:
        timeout = min(_FIRST_LOG_SECONDS, limit)
        while not group.wait(max(1, math.ceil(timeout))):
            waited = time.monotonic() - started
            cause, remedy = _explain_wait(placement)
            if waited >= limit:
                raise Fault(
                    f"There was no room for {placement} in {limit:g} seconds: {cause}. "
                    f"{remedy}, ask for fewer workers or raise --wait."
                )
            log.info("Waiting for %s: %s (%.0f s of %g)", placement, cause, waited, limit)
            timeout = min(_LOG_INTERVAL_SECONDS, limit - waited)
    finally:
        remove_placement_group(group)


def _explain_wait(placement: WorkerPlacement) -> tuple[str, str]:
    """Return why there is no room, and what would make some."""
    capacity = cluster_capacity().suited_to(placement)
    when_idle, free = capacity.max_running_workers(placement), free_workers(placement)
    if capacity.launchable and capacity.max_launches:
        return (
            f"{free} fit so far, and the autoscaler has been asked for more",
            "See `ray status` for launches that failed",
        )
    if when_idle >= placement.workers:
        return f"other jobs or deployed models leave room for {free}", "Stop one of them"
    return f"the running nodes hold {when_idle}", "Join another node"


def free_workers(placement: WorkerPlacement) -> int:
    """How many such workers could start now."""
    return sum(placement.workers_on(node.free) for node in running_nodes())


def shrink_to_fit(placement: WorkerPlacement) -> WorkerPlacement:
    """Keep as many of the workers as can start now, and wait only if none can."""
    if free_workers(placement) >= placement.workers:
        return placement
    time.sleep(1)  # Ray shows resources as free only a moment after their release.
    if not (free := free_workers(placement)):
        wait_for(replace(placement, workers=1))
        time.sleep(1)
        free = max(1, free_workers(placement))
    return replace(placement, workers=min(free, placement.workers))
