"""The order of batches: a function of the seed and the epoch, whatever the number of workers."""

from collections.abc import Sequence
from random import Random

# Examples are sorted by length within pools of this many batches. A larger pool pads less, and
# puts the same examples together more often.
POOL = 50


def epoch_batches(lengths: Sequence[int], size: int, seed: str) -> list[list[int]]:
    """Every example's index once, in batches of similar length, in random order."""
    random = Random(seed)
    order = list(range(len(lengths)))
    random.shuffle(order)
    batches = []
    for start in range(0, len(order), size * POOL):
        pool = sorted(order[start : start + size * POOL], key=lengths.__getitem__)
        batches += [pool[at : at + size] for at in range(0, len(pool), size)]
    random.shuffle(batches)
    return batches


def validation_order(lengths: Sequence[int], limit: int) -> list[int]:
    """A fixed sample of at most ``limit`` indices (0 for all), shortest first."""
    chosen = list(range(len(lengths)))
    if 0 < limit < len(chosen):
        chosen = Random(0).sample(chosen, limit)
    return sorted(chosen, key=lambda at: (lengths[at], at))
