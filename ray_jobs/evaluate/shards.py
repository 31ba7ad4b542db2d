"""Maps a function over Ray Data in shards. Shards may be unequal, so that no item is dropped."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

import pyarrow as pa

from corpora.conversation import Conversation
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.cluster.remote_folder import RemoteFolder
from ray_jobs.data.actor_pool import map_in_pool
from warmline.bundle.bundle import Bundle
from warmline.progress import ProgressLog

_CONVERSATIONS_PER_SHARD = 32

Item = TypeVar("Item")
Result = TypeVar("Result")
# Each actor calls this once, with a bundle and a device, for the function that maps its shards.
BundleMapper = Callable[[Bundle, str], Callable[[Sequence[Conversation]], Sequence[Result]]]


def map_shards(
    make_mapper: Callable[[str], Callable[[Sequence[Item]], Sequence[Result]]],
    items: Sequence[Item],
    size: int,
    placement: WorkerPlacement,
) -> Iterator[dict[int, Result]]:
    """Yield each shard's results, by the items' indices, as soon as the shard ends.

    Each actor calls ``make_mapper`` once, with its device.
    """
    table = pa.table({"row": range(len(items)), "item": list(map(pickle.dumps, items))})
    blocks = [table.slice(at, size) for at in range(0, len(table), size)]
    for shard in map_in_pool(_ShardActor, (make_mapper, placement), blocks, placement):
        yield {row["row"]: pickle.loads(row["result"]) for row in shard.to_pylist()}


def map_conversations(
    task: str,
    mapper: BundleMapper[Result],
    bundle: Bundle,
    conversations: Sequence[Conversation],
    placement: WorkerPlacement,
) -> Iterator[dict[int, Result]]:
    """Like ``map_shards``, for a function that needs a bundle. It logs its progress as ``task``."""
    if not conversations:
        return
    progress = ProgressLog(task, len(conversations), "conversations")
    make_mapper = partial(_open_bundle, mapper, RemoteFolder.of(bundle.folder))
    for shard in map_shards(make_mapper, conversations, _CONVERSATIONS_PER_SHARD, placement):
        yield shard
        progress.advance(len(shard))


def in_order(shards: Iterable[dict[int, Result]]) -> list[Result]:
    results = {row: result for shard in shards for row, result in shard.items()}
    return [results[row] for row in range(len(results))]


class _ShardActor:
    def __init__(self, make_mapper: Callable[[str], Any], placement: WorkerPlacement) -> None:
        import torch

        torch.set_num_threads(placement.cpus_each)
        # It may hold a RemoteFolder, whose copy on this node lasts only as long as that object.
        self.make_mapper = make_mapper
        self.mapper = make_mapper(placement.device)

    def __call__(self, block: pa.Table) -> pa.Table:
        results = self.mapper([pickle.loads(item) for item in block["item"].to_pylist()])
        return pa.table({"row": block["row"], "result": list(map(pickle.dumps, results))})


def _open_bundle(mapper: BundleMapper[Any], folder: RemoteFolder, device: str) -> Any:
    return mapper(Bundle.open(folder.fetch()), device)
