"""Waiting for room on the cluster: in plain sight, and not for ever."""

import logging
import math
import os
import time
from dataclasses import replace

from ray.util.placement_group import placement_group, remove_placement_group

from ray_jobs.cluster.nodes import running_nodes
from ray_jobs.cluster.placement import Placement, cluster_capacity
from ray_jobs.options import WAIT_SECONDS
from warmline.accelerators import label_selector
from warmline.fault import Fault

log = logging.getLogger("warmline")

# A job sets this to its `--wait`, for every step and trial that waits.
WAIT_VARIABLE = "WARMLINE_WAIT"
# Ray takes a moment to free what the last step held, and that is not worth a line.
_SECONDS_OF_SILENCE = 5
_SECONDS_BETWEEN_LINES = 30


def wait_for(placement: Placement) -> None:
    """Return once all the workers can be placed. Asking is what makes the autoscaler add nodes."""
    limit, began = float(os.environ.get(WAIT_VARIABLE) or WAIT_SECONDS), time.monotonic()
    group = placement_group(
        [placement.resources] * placement.workers,
        bundle_label_selector=[label_selector(placement.cards)] * placement.workers,
    )
    try:
        pause = _SECONDS_OF_SILENCE
        while not group.wait(max(1, math.ceil(min(pause, began + limit - time.monotonic())))):
            waited, pause = time.monotonic() - began, _SECONDS_BETWEEN_LINES
            cause, remedy = _shortfall(placement)
            if waited >= limit:
                raise Fault(
                    f"There was no room for {placement} in {limit:g} seconds: {cause}. "
                    f"{remedy}, ask for fewer workers or raise --wait."
                )
            log.info("Waiting for %s: %s (%.0f s of %g)", placement, cause, waited, limit)
    finally:
        remove_placement_group(group)


def _shortfall(placement: Placement) -> tuple[str, str]:
    """Why there is no room, and what would make some."""
    capacity = cluster_capacity().suited_to(placement)
    held, free = sum(map(placement.fit, capacity.nodes)), free_workers(placement)
    if capacity.spare and capacity.allowed:
        return (
            f"{free} fit so far, and the autoscaler has been asked for more",
            "See `ray status` for launches that failed",
        )
    if held >= placement.workers:
        return f"other jobs or deployed models leave room for {free}", "Stop one of them"
    return f"the running nodes hold {held}", "Join another node"


def free_workers(placement: Placement) -> int:
    """How many such workers could start now."""
    return sum(placement.fit(node.free) for node in running_nodes())


def shrink_to_fit(placement: Placement) -> Placement:
    """As many of the workers as can start now. It waits only if none can."""
    if (free := free_workers(placement)) >= placement.workers:
        return placement
    # What was just given back shows as free only after a moment.
    time.sleep(1)
    if not (free := free_workers(placement)):
        wait_for(replace(placement, workers=1))
        time.sleep(1)
        free = max(1, free_workers(placement))
    return replace(placement, workers=min(free, placement.workers))
