"""Padding rows into tensors, and running a model over many inputs with little padding."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor

Item = TypeVar("Item")
Result = TypeVar("Result")

# The target of a position that has no loss, as torch's cross-entropy expects it.
IGNORED = -100
# On a CPU, reading the weights for one more forward pass costs about as much as this many tokens.
_CPU_PADDING_LIMIT = 28


def pad(rows: Sequence[Sequence[float]], fill: float, dtype: torch.dtype = torch.long) -> Tensor:
    """Right-pad the rows to [rows, longest]."""
    longest = max(map(len, rows))
    return torch.tensor([[*row, *[fill] * (longest - len(row))] for row in rows], dtype=dtype)


def token_mask(rows: Sequence[Sequence[object]]) -> Tensor:
    """A mask [rows, longest] that is true for tokens and false for the padding that follows."""
    lengths = torch.tensor([len(row) for row in rows])
    return torch.arange(int(lengths.max())) < lengths[:, None]


def padding_limit(device: torch.device) -> float:
    """The number of padded tokens that a batch may hold before two batches would be quicker."""
    return _CPU_PADDING_LIMIT if device.type == "cpu" else math.inf


def group_by_length(lengths: Sequence[int], size: int, padding: float) -> list[list[int]]:
    """Group the indices, shortest first, with at most ``size`` rows and ``padding`` in a group."""
    groups: list[list[int]] = []
    tokens = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        rows = len(groups[-1]) if groups else size
        if rows == size or rows * lengths[index] - tokens > padding:
            groups.append([])
            tokens = 0
        groups[-1].append(index)
        tokens += lengths[index]
    return groups


def in_sorted_batches(
    work: Callable[[list[Item]], Sequence[Result]],
    items: Sequence[Item],
    length: Callable[[Item], int],
    size: int,
    padding: float = math.inf,
) -> list[Result]:
    """Run ``work`` on batches of similar length, and return the results in the items' order."""
    results: dict[int, Result] = {}
    for group in group_by_length(list(map(length, items)), size, padding):
        results.update(zip(group, work([items[index] for index in group]), strict=True))
    return [results[index] for index in range(len(items))]
