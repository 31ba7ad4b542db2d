"""The loop that trains every phase of every model."""

import math
import time
from collections import Counter, UserDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import torch

from corpora.errors import InputError
from corpora.sequences import batched
from models.phase import Batch, MetricSums, Phase, Recipe, Weights
from models.schedule import Schedule
from models.weights import load_weights, weights_of
from warmline.training.batches import epoch_batches, validation_order
from warmline.training.checkpoint import PhaseState, RunState
from warmline.training.distributed import DistributedContext
from warmline.training.memory import Workload, schedule_key
from warmline.training.optimizer_step import OptimizerStep, to_device
from warmline.training.precision import autocast_for, common_precision, native_precision
from warmline.training.settings import LoopSettings
from warmline.training.shares import Shares


class Diverged(InputError):
    """The loss is no longer a number, and a restart would not change that."""


@dataclass(frozen=True)
class Progress:
    phase: str
    step: int
    steps: int
    seconds_left: float
    # This step's weighted loss, each term of that loss, and the learning rate.
    train: dict[str, float]
    # The validation metrics, if this step was validated.
    valid: dict[str, float] = field(default_factory=dict)


class LoopCallback:
    """The loop calls these methods on every worker, at the same steps."""

    def begin(self, workload: Workload) -> None:
        """Called before a phase's model is built, and again before its first step."""

    def balanced(self, speeds: Mapping[str, float]) -> None:
        """Called when the workers of a mixed group have been timed."""

    def progress(self, progress: Progress) -> None:
        """Called after each step."""

    def checkpoint(self, state: RunState) -> None:
        """Called when the state should be saved. Its tensors are valid only during the call."""


class _ReadTracker(UserDict[str, Weights]):
    """The finished phases' weights. It records which of them a recipe reads."""

    def __init__(self, finished: Mapping[str, Weights]) -> None:
        super().__init__(finished)
        self.read: set[str] = set()

    def __getitem__(self, name: str) -> Weights:
        weights = self.data[name]
        self.read.add(name)
        return weights


class Loop:
    def __init__(
        self,
        settings: LoopSettings,
        seed: int,
        workers: DistributedContext | None = None,
        callback: LoopCallback | None = None,
    ) -> None:
        self.settings, self.seed = settings, seed
        self.workers = workers or DistributedContext()
        self.callback = callback or LoopCallback()
        self.precision = settings.precision
        if self.precision == "auto":
            native = native_precision(self.workers.device)
            self.precision = common_precision(self.workers.gather(native))
        self.shares = Shares(self.workers, settings.balance)

    def run(
        self, recipe: Recipe, state: RunState | None = None, only: Sequence[str] | None = None
    ) -> RunState:
        """Train the phases that ``state`` has not finished, or those of them in ``only``."""
        state = state or RunState()
        self.shares.speeds = state.speeds
        for name in recipe.phase_names:
            if name in state.finished or (only is not None and name not in only):
                continue
            self._seed_torch(name)
            self.callback.begin(Workload(f"building {name}"))
            finished = _ReadTracker(state.finished)
            phase = recipe.phase(name, finished, self.workers)
            setting = schedule_key(getattr(recipe, "config", None), phase.schedule)
            self._train_phase(name, phase, setting, state)
            state.depends_on[name] = sorted(finished.read)
            del phase  # Otherwise its model would still be in memory while the next is built.
            self.callback.checkpoint(state)
        return state

    def validate(self, phase: Phase) -> dict[str, float]:
        """Compute the metrics of the validation sample, scoring each example once."""
        examples, schedule = phase.valid_examples, phase.schedule
        order = validation_order([phase.length(e) for e in examples], schedule.max_valid)
        local: MetricSums = Counter()
        phase.module.eval()
        with torch.no_grad(), autocast_for(self.workers.device, self.precision):
            for indices in batched(self.shares.of(order), self._micro_batch_size(schedule)):
                batch = self._collate(phase, examples, indices, "valid", 1.0)
                local.update(phase.validation_sums(to_device(batch, self.workers.device)))
        total: MetricSums = Counter()
        for tallies in self.workers.gather(local):
            total.update(tallies)
        return phase.metrics(total)

    def _train_phase(self, name: str, phase: Phase, setting: str, state: RunState) -> None:
        """``setting`` is the dotted key of the phase's schedule, for advice to the user."""
        schedule, position = self.settings.scaled(phase.schedule), state.position
        lengths = [phase.length(example) for example in phase.train_examples]
        position.batch_size = position.batch_size or schedule.batch_size
        steps_per_epoch = math.ceil(len(lengths) / position.batch_size)
        steps = _total_steps(schedule, steps_per_epoch)
        # The extra epochs of a small corpus add no validations.
        validate_every = math.ceil(steps / max(1, schedule.epochs * schedule.validations_per_epoch))

        optimizer = OptimizerStep(phase, self.workers, self.precision)
        best_weights = _restore(optimizer, state)
        self._begin_training(name, phase, setting, state)
        if steps and self.shares.needs_timing:
            self._balance(phase, state)
            self._begin_training(name, phase, setting, state)
        started = last_saved = time.monotonic()
        first_step = position.step
        batches: Sequence[list[int]] = []
        while position.step < steps and not 0 < schedule.patience <= position.stale_validations:
            epoch, index = divmod(position.step, steps_per_epoch)
            if index == 0 or not batches:
                batches = epoch_batches(lengths, position.batch_size, f"{self.seed}/{name}/{epoch}")
            train = self._step(name, optimizer, batches[index], epoch, position.step, steps)
            position.step += 1
            if not math.isfinite(train["loss"]) and not optimizer.can_skip_overflow:
                raise Diverged(
                    f"The loss of {name} became {train['loss']} at step {position.step}. "
                    f"Lower {setting}.learning_rate, now {phase.schedule.learning_rate:g}."
                )
            valid: dict[str, float] = {}
            if position.step % validate_every == 0 or position.step == steps:
                valid = self.validate(phase)
                if _record_validation(phase, valid, position):
                    best_weights = weights_of(phase.module)
            seconds_per_step = (time.monotonic() - started) / (position.step - first_step)
            seconds_left = seconds_per_step * (steps - position.step)
            self.callback.progress(Progress(name, position.step, steps, seconds_left, train, valid))
            if position.step < steps and self._checkpoint_due(position.step, last_saved):
                self._checkpoint(optimizer, best_weights, state)
                last_saved = time.monotonic()

        state.finished[name] = best_weights or weights_of(phase.module)
        state.metrics[name] = position.best_metrics if steps else self.validate(phase)
        state.position = PhaseState()

    def _begin_training(self, name: str, phase: Phase, setting: str, state: RunState) -> None:
        most = max(self.workers.gather(self._examples_at_once(phase, state)))
        self.callback.begin(Workload.of_training(name, setting, most))

    def _balance(self, phase: Phase, state: RunState) -> None:
        """A run is timed only once, since other shares would draw other dropout masks."""
        size = min(self.workers.gather(self._examples_at_once(phase, state)))
        indices = range(len(phase.train_examples))[: max(1, size)]
        batch = self._collate(phase, phase.train_examples, indices, "timing", 0.0)
        self.shares.speeds = state.speeds = self.shares.measure(phase, batch, self.precision)
        self.callback.balanced(state.speeds)

    def _examples_at_once(self, phase: Phase, state: RunState) -> int:
        share = self.shares.of(range(state.position.batch_size))
        return min(len(share), self._micro_batch_size(phase.schedule))

    def _micro_batch_size(self, schedule: Schedule) -> int:
        """A faster card's share may exceed ``batch_size``, as may any once workers are lost.

        If the smallest card holds that many examples, a larger one holds more in proportion.
        """
        return schedule.micro_batch_size or int(schedule.batch_size * self.shares.memory_multiple)

    def _step(
        self,
        name: str,
        optimizer: OptimizerStep,
        batch: list[int],
        epoch: int,
        step: int,
        steps: int,
    ) -> dict[str, float]:
        """Train on this worker's share of the global ``batch`` of indices."""
        phase, schedule = optimizer.phase, self.settings.scaled(optimizer.phase.schedule)
        share = self.shares.of(batch)
        micro_batches = [
            self._collate(phase, phase.train_examples, indices, f"{name}/{epoch}", step / steps)
            for indices in batched(share or batch[:1], self._micro_batch_size(phase.schedule))
        ]
        phase.module.train()
        self._seed_torch(name, step, self.shares.place)
        rate = schedule.learning_rate * schedule.rate_factor(step, steps)
        means = optimizer.step(micro_batches, rate, idle=not share)
        loss = sum(phase.loss_weights[term] * mean for term, mean in means.items())
        return {"loss": loss, **{f"{t}_loss": m for t, m in means.items()}, "learning_rate": rate}

    def _collate(
        self, phase: Phase, examples: Sequence[Any], indices: Sequence[int], key: str, done: float
    ) -> Batch:
        """Each example gets its own generator, so its masks do not depend on the sharding."""
        randoms = [Random(f"{self.seed}/{key}/{index}") for index in indices]
        return phase.collate([examples[index] for index in indices], randoms, done)

    def _checkpoint_due(self, step: int, last_saved: float) -> bool:
        every = self.settings.checkpoint_steps
        if every and step % every == 0:
            return True
        is_late = time.monotonic() - last_saved > 60 * self.settings.checkpoint_minutes
        # The workers' clocks differ, and they must all save at the same step.
        return self.workers.all_reduce([is_late])[0] > 0

    def _checkpoint(self, optimizer: OptimizerStep, best_weights: Weights, state: RunState) -> None:
        state.position.scaler = optimizer.scaler.state_dict()
        state.current = {
            "model": weights_of(optimizer.phase.module),
            "optimiser": optimizer.state_tensors(),
            "best": best_weights,
        }
        self.callback.checkpoint(state)
        state.current = {}

    def _seed_torch(self, *keys: object) -> None:
        torch.manual_seed(Random("/".join(map(str, (self.seed, *keys)))).getrandbits(63))


def _total_steps(schedule: Schedule, steps_per_epoch: int) -> int:
    if not (schedule.epochs and steps_per_epoch):
        return 0
    steps = steps_per_epoch * max(schedule.epochs, math.ceil(schedule.min_steps / steps_per_epoch))
    return min(steps, schedule.max_steps or steps)


def _restore(optimizer: OptimizerStep, state: RunState) -> Weights:
    """Load a checkpoint from within a phase, if there is one, and return its best weights."""
    current, state.current = state.current, {}
    if current:
        load_weights(optimizer.phase.module, current["model"])
        optimizer.load_state_tensors(current["optimiser"])
        if state.position.scaler:
            optimizer.scaler.load_state_dict(state.position.scaler)
    return current.get("best", {})


def _record_validation(phase: Phase, valid: dict[str, float], position: PhaseState) -> bool:
    """Update the early-stopping state, and return whether these weights are the best so far."""
    if phase.monitor is None or phase.monitor.metric not in valid:
        position.best_metrics = valid
        return False
    score = valid[phase.monitor.metric] * (1 if phase.monitor.higher_is_better else -1)
    if position.best_score is None or score > position.best_score:
        position.best_score, position.best_metrics, position.stale_validations = score, valid, 0
        return True
    position.stale_validations += 1
    return False
