"""Padding rows into tensors, and running a model over many inputs with little padding."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor

Item = TypeVar("Item")
Result = TypeVar("Result")

# The target of a position that has no loss, as torch's cross-entropy expects it.
IGNORED = -100


def pad(rows: Sequence[Sequence[float]], fill: float, dtype: torch.dtype = torch.long) -> Tensor:
    """Right-pad to [rows, longest]."""
    longest = max(map(len, rows))
    return torch.tensor([[*row, *[fill] * (longest - len(row))] for row in rows], dtype=dtype)


def present(rows: Sequence[Sequence[object]]) -> Tensor:
    """[rows, longest], true where ``pad`` puts a real value."""
    lengths = torch.tensor([len(row) for row in rows])
    return torch.arange(int(lengths.max())) < lengths[:, None]


def in_sorted_batches(
    work: Callable[[list[Item]], Sequence[Result]],
    items: Sequence[Item],
    length: Callable[[Item], int],
    size: int,
) -> list[Result]:
    """Run ``work`` on batches of similar length, and return the results in the items' order."""
    order = sorted(range(len(items)), key=lambda at: length(items[at]))
    results: dict[int, Result] = {}
    for start in range(0, len(order), size):
        chosen = order[start : start + size]
        results.update(zip(chosen, work([items[at] for at in chosen]), strict=True))
    return [results[at] for at in range(len(items))]
