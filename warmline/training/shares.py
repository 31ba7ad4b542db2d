"""Dividing a batch among workers of unequal speed, so that none of them waits for another.

Every loss is divided by its count in the whole batch, so any division gives the same gradient.
"""

import heapq
import socket
import time
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import median

import torch

from models.phase import Batch, Phase
from warmline.training.distributed import DistributedContext
from warmline.training.optimizer_step import to_device
from warmline.training.precision import autocast_for

_WARM_UP_PASSES, _TIMED_PASSES = 2, 5


class Shares:
    """This worker's part of each batch. The parts are equal until ``speeds`` covers the group.

    Workers of one kind count as equally fast. So a group of one kind is never timed, and its
    results do not depend on a clock.
    """

    def __init__(self, workers: DistributedContext, balance: str) -> None:
        self.workers = workers
        self.speeds: Mapping[str, float] = {}
        own_memory = _memory(workers.device)
        kinds, memories = zip(*workers.gather((_kind(workers, balance), own_memory)), strict=True)
        # A restart may give a card another rank. Its place, in the order of kinds, stays the same.
        self.kinds = sorted(kinds)
        self.place = sorted(range(workers.size), key=kinds.__getitem__).index(workers.rank)
        # How many times the memory of the group's smallest card this one has.
        self.memory_multiple: float = own_memory / min(memories)

    @property
    def needs_timing(self) -> bool:
        return len(set(self.kinds)) > 1 and not set(self.kinds) <= self.speeds.keys()

    def measure(self, phase: Phase, batch: Batch, precision: str) -> dict[str, float]:
        """Time every worker on the same batch. Each kind's speed is a share of the fastest's."""
        own = _seconds_per_pass(phase, batch, self.workers.device, precision)
        timings = self.workers.gather((self.kinds[self.place], own))
        seconds = {kind: median(s for k, s in timings if k == kind) for kind in self.kinds}
        return {kind: min(seconds.values()) / each for kind, each in seconds.items()}

    def of(self, indices: Sequence[int]) -> list[int]:
        speeds = tuple(1.0 if self.needs_timing else self.speeds.get(k, 1.0) for k in self.kinds)
        return [indices[at] for at in deal(len(indices), speeds)[self.place]]


@lru_cache(maxsize=8)
def deal(count: int, speeds: tuple[float, ...]) -> list[list[int]]:
    """Give each position in turn to the worker that would finish it first.

    A batch is sorted by length, so dealing also gives every worker short and long examples.
    """
    hands: list[list[int]] = [[] for _ in speeds]
    finishes = sorted((1 / speed, place) for place, speed in enumerate(speeds))
    for position in range(count):
        place = finishes[0][1]
        hands[place].append(position)
        heapq.heapreplace(finishes, ((len(hands[place]) + 1) / speeds[place], place))
    return hands


def _kind(workers: DistributedContext, balance: str) -> str:
    if balance == "never":
        return ""
    if balance == "always":
        return f"worker {workers.rank} on {socket.gethostname()}"
    if workers.device.type == "cuda":
        return str(torch.cuda.get_device_name(workers.device))
    return f"{torch.get_num_threads()} × {torch.cpu.get_capabilities().get('cpu_name', 'CPU')}"


def _memory(device: torch.device) -> int:
    """CPU workers all count as having the same."""
    return torch.cuda.get_device_properties(device).total_memory if device.type == "cuda" else 1


def _seconds_per_pass(phase: Phase, batch: Batch, device: torch.device, precision: str) -> float:
    """Time forward and backward passes, which leave no gradient behind and wait for no peer."""
    parameters = [p for p in phase.module.train().parameters() if p.requires_grad]
    seconds = []
    for _ in range(_WARM_UP_PASSES + _TIMED_PASSES):
        began = time.perf_counter()
        with autocast_for(device, precision):
            sums = phase.loss_sums(to_device(batch, device))
        loss = torch.stack([sums[term].float() for term in phase.loss_weights]).sum()
        torch.autograd.grad(loss, parameters, allow_unused=True)
        loss.item()  # This waits for the card.
        seconds.append(time.perf_counter() - began)
    return median(seconds[_WARM_UP_PASSES:])
