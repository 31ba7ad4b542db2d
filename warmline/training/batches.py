"""The order of batches depends on the seed and the epoch, and not on the number of workers."""

from array import array
from collections.abc import Sequence
from random import Random

from corpora.sequences import Mapped, fixed_sample

# Examples are sorted by length within pools of this many batches. A larger pool pads less, and
# puts the same examples together more often.
_BATCHES_PER_POOL = 50


def epoch_batches(lengths: Sequence[int], size: int, seed: str) -> Sequence[list[int]]:
    """Every example's index once, in batches of similar length, in random order."""
    random = Random(seed)
    order = array("I", range(len(lengths)))  # a list would take ten times the memory
    random.shuffle(order)
    pool_size = size * _BATCHES_PER_POOL
    for start in range(0, len(order), pool_size):
        pool = slice(start, start + pool_size)
        order[pool] = array("I", sorted(order[pool], key=lengths.__getitem__))
    starts = array("I", range(0, len(order), size))
    random.shuffle(starts)
    return Mapped(lambda start: order[start : start + size].tolist(), starts)


def validation_order(lengths: Sequence[int], limit: int) -> list[int]:
    """A fixed sample of at most ``limit`` indices (0 for all), shortest first."""
    indices = fixed_sample(range(len(lengths)), limit)
    return sorted(indices, key=lambda index: (lengths[index], index))
