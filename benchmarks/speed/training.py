"""`train-dcks` and `train-csd`: one optimiser step a round, on the same examples."""

import time
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from random import Random
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.flop_counter import FlopCounterMode

from benchmarks.speed import baseline_csd, random_models, scaling
from benchmarks.speed.baseline_dcks import BaselineDcks
from benchmarks.speed.harness import Benchmark, BenchmarkOptions, TimedWorkload, rounded
from benchmarks.speed.paused import PausedTraining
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
    """Operations per second in a large matrix product, as the best of ten."""
    size, best = 2048 if device == "cpu" else 8192, 0.0
    square = torch.randn(size, size, device=device, dtype=DTYPES[precision])
    for _ in range(10):
        began = time.perf_counter()
        (square @ square)[0, 0].item()
        best = max(best, 2 * size**3 / (time.perf_counter() - began))
    return best


def step_operations(optimizer: OptimizerStep, examples: Sequence[Any]) -> int:
    """Take a step, and count the operations of its matrix products."""
    with FlopCounterMode(display=False) as counter:
        optimizer.step([optimizer.phase.collate(examples, [], 0.0)], _RATE)
    return counter.get_total_flops()


class _TrainingWorkload(TimedWorkload):
    """Every side draws the batches that our loop would."""

    def __init__(self, family: str, options: BenchmarkOptions) -> None:
        super().__init__()
        self.family, self.device = family, options.device
        self.phase: Phase
        if family == "dcks":
            self.model = random_models.dcks(options)
            self.phase, size = random_models.dcks_phase(options, self.model), 16
        else:
            self.phase, size = random_models.csd_phase(options, CsdConfig()), _CSD_BATCH
        self.precision = "fp32" if options.fp32 else native_precision(torch.device(self.device))
        self.phase.module.to(self.device).train()
        examples = self.phase.train_examples
        order = epoch_batches(list(map(self.phase.length, examples)), size, "0")
        self.batches = [[examples[i] for i in batch] for batch in order]
        # A GPU's step is too short to time alone.
        self.steps = 1 if self.device == "cpu" else 10
        # A Ray Train worker steps outside the main thread, which is slower, so every side does.
        self._thread = self.enter_context(ThreadPoolExecutor(1))

    def run(self, round_number: int) -> float:
        steps = range(round_number * self.steps, (round_number + 1) * self.steps)
        return sum(self.train_on(self.batches[i % len(self.batches)]) for i in steps)

    def train_on(self, examples: Sequence[Any]) -> int:
        """Take a step, and return how many replies it trained on."""
        self._thread.submit(self.step, examples).result()
        return len(examples if self.family == "dcks" else baseline_csd.one_for_each_reply(examples))

    @abstractmethod
    def step(self, examples: Sequence[Any]) -> None:
        """Take one optimiser step."""


class OurTraining(_TrainingWorkload):
    def __init__(self, family: str, options: BenchmarkOptions) -> None:
        super().__init__(family, options)
        self.optimizer_step = OptimizerStep(
            self.phase, DistributedContext(self.device), self.precision
        )

    def step(self, examples: Sequence[Any]) -> None:
        self.optimizer_step.step([self.phase.collate(examples, [], 0.0)], _RATE)

    def facts(self) -> dict[str, Any]:
        """Count the operations of one step, then time it against the machine's matmul rate."""
        operations = step_operations(self.optimizer_step, self.batches[1])
        began = time.perf_counter()
        self.train_on(self.batches[1])
        seconds, peak_rate = time.perf_counter() - began, matmul_rate(self.device, self.precision)
        gradient = sum(p.nbytes for p in self.optimizer_step.parameters)
        on_gpu = (torch.cuda.get_device_name(), seconds) if self.device == "cuda" else None
        return {
            "precision": self.precision,
            "step_seconds": rounded(seconds),
            "step_gflop": rounded(operations / 1e9),
            "matmul_gflops": rounded(peak_rate / 1e9),
            "matmul_share": rounded(operations / seconds / peak_rate),
            "gradient_mb": rounded(gradient / 1e6),
            "estimated_speed_up": scaling.estimate(operations, gradient, on_gpu),
        }


class _MeanLoss(nn.Module):
    """A phase's own module and losses, as a model that returns its loss."""

    def __init__(self, phase: Phase, device: str) -> None:
        super().__init__()
        self.network, self.phase, self.target = phase.module, phase, torch.device(device)

    def forward(self, examples: SimpleNamespace) -> dict[str, Tensor]:
        batch = self.phase.collate(examples.items, [], 0.0)
        counts = self.phase.loss_counts(batch)
        sums = self.phase.loss_sums(to_device(batch, self.target))
        terms = [w * sums[t] / max(1, counts[t]) for t, w in self.phase.loss_weights.items()]
        return {"loss": torch.stack(terms).sum()}


class TrainerTraining(_TrainingWorkload, PausedTraining):
    """transformers' `Trainer` on our model. It is given our batches, already grouped by length."""

    def __init__(self, family: str, options: BenchmarkOptions) -> None:
        super().__init__(family, options)
        self.folder = options.scratch
        self.start()

    def step(self, examples: Sequence[Any]) -> None:
        self.resume()

    def train(self) -> None:
        from transformers import Trainer, TrainerCallback, TrainingArguments

        pause = self.pause

        class PauseBetweenSteps(TrainerCallback):
            def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
                control.should_training_stop = not pause()

            on_train_begin = on_step_end

        arguments = TrainingArguments(
            str(self.folder),
            per_device_train_batch_size=1,  # an item of the dataset is a whole batch
            train_sampling_strategy="sequential",
            num_train_epochs=1000,
            learning_rate=_RATE,
            optim="adamw_torch_fused",
            bf16=self.precision == "bf16",
            fp16=self.precision == "fp16",
            use_cpu=self.device == "cpu",
            save_strategy="no",
            logging_strategy="no",
            disable_tqdm=True,
            remove_unused_columns=False,
        )
        Trainer(
            _MeanLoss(self.phase, self.device),
            arguments,
            # The namespace keeps `Trainer` from looking for tensors among the examples.
            data_collator=lambda batches: {"examples": SimpleNamespace(items=batches[0])},
            train_dataset=self.batches,
            callbacks=[PauseBetweenSteps()],
        ).train()


class BaselineTraining(_TrainingWorkload):
    def __init__(self, family: str, options: BenchmarkOptions) -> None:
        super().__init__(family, options)
        self.optimiser = torch.optim.AdamW(self.phase.module.parameters(), _RATE)
        self.losses: Callable[[Sequence[Any]], Iterator[Tensor]] = self._csd_losses
        if family == "dcks":
            baseline = BaselineDcks(self.model)
            self.losses = lambda examples: map(baseline.loss, [examples])

    def step(self, examples: Sequence[Any]) -> None:
        for loss in self.losses(examples):
            loss.backward()
        torch.nn.utils.clip_grad_norm_(self.phase.module.parameters(), 1.0)
        self.optimiser.step()
        self.optimiser.zero_grad()

    def _csd_losses(self, windows: Sequence[Any]) -> Iterator[Tensor]:
        phase: Any = self.phase
        replies = baseline_csd.one_for_each_reply(windows)
        Random(0).shuffle(replies)
        for i in range(0, len(replies), _CSD_BATCH):
            batch = phase.layout.collate(replies[i : i + _CSD_BATCH])
            sums = baseline_csd.loss_sums(phase, to_device(batch, torch.device(self.device)))
            counts = phase.loss_counts(batch)
            terms = [w * sums[t] / max(1, counts[t]) for t, w in phase.loss_weights.items()]
            yield torch.stack(terms).sum()


def _benchmarks(family: str, unit: str, options: BenchmarkOptions) -> list[Benchmark]:
    ours, baseline = (partial(side, family, options) for side in (OurTraining, BaselineTraining))
    # `Trainer` needs accelerate, which a bare GPU machine may lack.
    peers = (
        {"Trainer": partial(TrainerTraining, family, options)} if find_spec("accelerate") else {}
    )
    return [Benchmark(family, unit, ours, baseline, peers=peers)]


dcks_benchmarks = partial(_benchmarks, "dcks", "examples/s")
csd_benchmarks = partial(_benchmarks, "csd", "replies/s")
