"""Two CPU workers, one of them slow, with equal shares of each step and with shares by speed.

    python -m benchmarks.unequal_workers

It needs Linux and two idle cores. Each worker has a core, and the slow one shares its core with a
busy process. They train the `tiny` DCKS without dropout, so that the losses can be compared.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median

import torch
import torch.distributed as dist

from benchmarks.gpu import OnePhase
from benchmarks.speed import random_models
from benchmarks.speed.harness import BenchmarkOptions, compare_rates, rounded
from warmline.training.loop import Loop, LoopCallback, Progress
from warmline.training.settings import LoopSettings

_BATCH, _STEPS, _ROUNDS = 96, 10, 3


class _Run(LoopCallback):
    def __init__(self, recipe: OnePhase, balance: str) -> None:
        self.losses: list[float] = []
        self._times: list[float] = []
        loop = Loop(LoopSettings("fp32", balance=balance), 0, callback=self)
        loop.run(recipe)
        self.shares = loop.workers.gather(len(loop.shares.of(range(_BATCH))))
        self.rate = _BATCH / median(later - earlier for earlier, later in pairwise(self._times))

    def progress(self, progress: Progress) -> None:
        self.losses.append(progress.train["loss"])
        self._times.append(time.perf_counter())


def _work(rank: int, cores: list[int], scratch: Path) -> None:
    os.sched_setaffinity(0, {cores[rank]})
    torch.set_num_threads(1)
    phase = random_models.phase("dcks", BenchmarkOptions(scratch / str(rank), tiny=True))
    phase.schedule = replace(phase.schedule, batch_size=_BATCH)
    recipe = OnePhase(phase, _STEPS)
    dist.init_process_group("gloo", (scratch / "rendezvous").as_uri(), rank=rank, world_size=2)
    rounds = [(_Run(recipe, "always"), _Run(recipe, "never")) for _ in range(_ROUNDS)]
    dist.destroy_process_group()
    if rank == 0:
        balanced, equal = zip(*rounds, strict=True)
        rates = compare_rates([r.rate for r in balanced], [r.rate for r in equal], "examples/s")
        gaps = [abs(a / b - 1) for x, y in rounds for a, b in zip(x.losses, y.losses, strict=True)]
        facts = {"shares": [r.shares for r in balanced], "largest_loss_gap": rounded(max(gaps))}
        print(json.dumps(rates | facts))


def main() -> None:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        sys.exit("It needs two cores.")
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    with (
        tempfile.TemporaryDirectory(prefix="warmline-benchmark-") as scratch,
        subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy,
    ):
        try:
            os.sched_setaffinity(busy.pid, {cores[1]})
            torch.multiprocessing.spawn(_work, (cores, Path(scratch)), nprocs=2)
        finally:
            busy.kill()


if __name__ == "__main__":
    main()
