"""The workers of one run, over ``torch.distributed`` or alone."""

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
        joined = dist.is_available() and dist.is_initialized()
        self.rank = dist.get_rank() if joined else 0
        self.size = dist.get_world_size() if joined else 1

    def gather(self, value: Item) -> list[Item]:
        if self.size == 1:
            return [value]
        values: list[Any] = [None] * self.size
        dist.all_gather_object(values, value)
        return values

    def add(self, values: Sequence[float]) -> list[float]:
        if self.size == 1:
            return list(values)
        totals = torch.tensor(values, dtype=torch.float64, device=self.device)
        dist.all_reduce(totals)
        return totals.tolist()

    def share(self, items: Sequence[Item]) -> Sequence[Item]:
        """This worker's items. Shares may differ in size by one, and nothing is dropped."""
        return items[self.rank :: self.size]

    def map(
        self, work: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item]
    ) -> list[Result]:
        shares = self.gather(list(work(self.share(items))))
        return [shares[at % self.size][at // self.size] for at in range(len(items))]
