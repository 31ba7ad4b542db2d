"""The order of batches depends on the seed and the epoch, and not on the number of workers."""

from collections.abc import Sequence
from random import Random

# Examples are sorted by length within pools of this many batches. A larger pool pads less, and
# puts the same examples together more often.
_BATCHES_PER_POOL = 50


def epoch_batches(lengths: Sequence[int], size: int, seed: str) -> list[list[int]]:
    """Every example's index once, in batches of similar length, in random order."""
    random = Random(seed)
    order = list(range(len(lengths)))
    random.shuffle(order)
    batches = []
    for pool in split_indices(order, size * _BATCHES_PER_POOL):
        batches += split_indices(sorted(pool, key=lengths.__getitem__), size)
    random.shuffle(batches)
    return batches


def validation_order(lengths: Sequence[int], limit: int) -> list[int]:
    """A fixed sample of at most ``limit`` indices (0 for all), shortest first."""
    indices = list(range(len(lengths)))
    if 0 < limit < len(indices):
        indices = Random(0).sample(indices, limit)
    return sorted(indices, key=lambda index: (lengths[index], index))


def split_indices(indices: Sequence[int], size: int) -> list[list[int]]:
    return [list(indices[start : start + size]) for start in range(0, len(indices), size)]
