"""Maps blocks through Ray Data on a pool of actors, each of which loads its model once."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import pyarrow as pa
import ray.data

from ray_jobs.cluster.connection import is_one_node
from ray_jobs.cluster.driver_node import driver_node_resources
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.cluster.waiting import shrink_to_fit


def map_in_pool(
    worker: type,
    arguments: Sequence[Any],
    blocks: Sequence[pa.Table],
    actors: WorkerPlacement | None,
) -> Iterator[pa.Table]:
    """Yield ``worker(*arguments)(block)`` for each block, in the order that they finish.

    All blocks but the last must be of one size, or Ray cuts them anew.
    There are fewer actors than asked if the cluster has lost nodes, or other jobs hold them.
    Without ``actors`` there is one, on the driver's node, for work that mostly waits.
    """
    if not blocks:
        return
    options: dict[str, Any]
    size, options = 1, {"num_cpus": 0, "resources": driver_node_resources()}
    if actors:
        pool = shrink_to_fit(replace(actors, workers=min(actors.workers, len(blocks))))
        size, options = pool.workers, pool.actor_options()
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = context.print_on_execution_start = False
    # Otherwise small blocks are merged, and a fault loses more than one block's work.
    context.target_min_block_size = 0
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    # A restart helps when a node is lost. Where there is one node it only draws a warning from Ray.
    restarts: dict[str, Any] = {"max_restarts": 0} if is_one_node() else {}
    with warnings.catch_warnings(action="ignore"):  # max_restarts has no named parameter
        references: list[Any] = [ray.put(block) for block in blocks]
        dataset = ray.data.from_arrow_refs(references).map_batches(
            worker,
            fn_constructor_args=tuple(arguments),
            compute=ray.data.ActorPoolStrategy(size=size),
            # One batch per block. Ray refuses batch_size=None for actors with a GPU.
            batch_size=max(map(len, blocks)),
            batch_format="pyarrow",
            **options,
            **restarts,
        )
    yield from dataset.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0)
