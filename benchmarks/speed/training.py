"""`train-dcks` and `train-csd`: one optimiser step a round, on the same examples."""

import time
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

import torch
from torch import Tensor
from torch.utils.flop_counter import FlopCounterMode

from benchmarks.speed import blank_models, lessons, plain_csd, scaling
from benchmarks.speed.plain_dcks import PlainDcks
from benchmarks.speed.race import Conditions, Race, Side, rounded
from models.csd.config import CsdConfig
from models.phase import Phase
from warmline.training.batches import epoch_batches
from warmline.training.distributed import DistributedContext
from warmline.training.optimizer_step import OptimizerStep, to_device
from warmline.training.precision import DTYPES, native_precision

_RATE = 1e-5
# The CSD paper's step is four batches of four replies, and four conversations hold about as many.
_CSD_BATCH = 4


def matmul_rate(device: str, precision: str) -> float:
    """Operations a second in large products: the best of ten."""
    size, best = 2048 if device == "cpu" else 8192, 0.0
    square = torch.randn(size, size, device=device, dtype=DTYPES[precision])
    for _ in range(10):
        began = time.perf_counter()
        (square @ square)[0, 0].item()
        best = max(best, 2 * size**3 / (time.perf_counter() - began))
    return best


class _Learner(Side):
    """Both sides draw the batches that our loop would."""

    def __init__(self, family: str, conditions: Conditions) -> None:
        super().__init__()
        self.family, self.device = family, conditions.device
        self.phase: Phase
        if family == "dcks":
            self.model = blank_models.dcks(conditions)
            self.phase, size = lessons.dcks_phase(conditions, self.model), 16
        else:
            self.phase, size = lessons.csd_phase(conditions, CsdConfig()), _CSD_BATCH
        self.phase.module.to(self.device).train()
        examples = self.phase.train_examples
        order = epoch_batches([self.phase.length(each) for each in examples], size, "0")
        self.batches = [[examples[at] for at in batch] for batch in order]
        # A GPU's step is too short to time alone.
        self.steps = 1 if self.device == "cpu" else 10

    def run(self, number: int) -> float:
        places = range(number * self.steps, (number + 1) * self.steps)
        return sum(self.learn(self.batches[at % len(self.batches)]) for at in places)

    def learn(self, examples: Sequence[Any]) -> int:
        self.step(examples)
        return len(examples if self.family == "dcks" else plain_csd.one_for_each_reply(examples))

    @abstractmethod
    def step(self, examples: Sequence[Any]) -> None:
        """Take one optimiser step."""


class Ours(_Learner):
    def __init__(self, family: str, conditions: Conditions) -> None:
        super().__init__(family, conditions)
        self.precision = "fp32" if conditions.fp32 else native_precision(torch.device(self.device))
        self.stepper = OptimizerStep(self.phase, DistributedContext(self.device), self.precision)

    def step(self, examples: Sequence[Any]) -> None:
        self.stepper.step([self.phase.collate(examples, [], 0.0)], _RATE)

    def facts(self) -> dict[str, Any]:
        """One batch's step is counted, and then timed."""
        with FlopCounterMode(display=False) as counter:
            self.step(self.batches[1])
        operations, began = counter.get_total_flops(), time.perf_counter()
        self.step(self.batches[1])
        seconds, ceiling = time.perf_counter() - began, matmul_rate(self.device, self.precision)
        gradient = sum(each.numel() * each.element_size() for each in self.stepper.parameters)
        on_gpu = (torch.cuda.get_device_name(), seconds) if self.device == "cuda" else None
        return {
            "precision": self.precision,
            "step_seconds": rounded(seconds),
            "step_gflop": rounded(operations / 1e9),
            "matmul_gflops": rounded(ceiling / 1e9),
            "matmul_share": rounded(operations / seconds / ceiling),
            "gradient_mb": rounded(gradient / 1e6),
            "estimated_speed_up": scaling.estimate(operations, gradient, on_gpu),
        }


class Plain(_Learner):
    def __init__(self, family: str, conditions: Conditions) -> None:
        super().__init__(family, conditions)
        self.optimiser = torch.optim.AdamW(self.phase.module.parameters(), _RATE)
        self.losses: Callable[[Sequence[Any]], Iterator[Tensor]] = self._csd_losses
        if family == "dcks":
            plain = PlainDcks(self.model)
            self.losses = lambda examples: map(plain.loss, [examples])

    def step(self, examples: Sequence[Any]) -> None:
        for loss in self.losses(examples):
            loss.backward()
        torch.nn.utils.clip_grad_norm_(self.phase.module.parameters(), 1.0)
        self.optimiser.step()
        self.optimiser.zero_grad()

    def _csd_losses(self, windows: Sequence[Any]) -> Iterator[Tensor]:
        phase: Any = self.phase
        replies = plain_csd.one_for_each_reply(windows)
        Random(0).shuffle(replies)
        for at in range(0, len(replies), _CSD_BATCH):
            batch = phase.layout.collate(replies[at : at + _CSD_BATCH])
            sums = plain_csd.loss_sums(phase, to_device(batch, torch.device(self.device)))
            counts = phase.loss_counts(batch)
            terms = [w * sums[t] / max(1, counts[t]) for t, w in phase.loss_weights.items()]
            yield torch.stack(terms).sum()


def _races(family: str, unit: str, conditions: Conditions) -> list[Race]:
    ours, plain = (partial(side, family, conditions) for side in (Ours, Plain))
    return [Race(family, unit, ours, plain)]


dcks_races = partial(_races, "dcks", "examples/s")
csd_races = partial(_races, "csd", "replies/s")
