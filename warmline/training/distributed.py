"""Collective operations over ``torch.distributed``, which also work in a single process."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import torch
import torch.distributed as dist

Item = TypeVar("Item")
Result = TypeVar("Result")


class DistributedContext:
    """Every method is collective: all workers must call it, in the same order."""

    def __init__(self, device: torch.device | str = "cpu") -> None:
        self.device = torch.device(device)
        is_distributed = dist.is_available() and dist.is_initialized()
        self.rank = dist.get_rank() if is_distributed else 0
        self.size = dist.get_world_size() if is_distributed else 1

    def gather(self, value: Item) -> list[Item]:
        if self.size == 1:
            return [value]
        values: list[Any] = [None] * self.size
        dist.all_gather_object(values, value)
        return values

    def all_reduce(self, values: Sequence[float]) -> list[float]:
        """Sum each value over the workers."""
        if self.size == 1:
            return list(values)
        totals = torch.tensor(values, dtype=torch.float64, device=self.device)
        dist.all_reduce(totals)
        return totals.tolist()

    def shard(self, items: Sequence[Item]) -> Sequence[Item]:
        """This worker's items. Shards may differ in size by one, and nothing is dropped."""
        return items[self.rank :: self.size]

    def map(
        self, work: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item]
    ) -> list[Result]:
        """Run ``work`` on each worker's shard, and give every worker all the results in order."""
        shards = self.gather(list(work(self.shard(items))))
        return [shards[i % self.size][i // self.size] for i in range(len(items))]
