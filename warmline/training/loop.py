"""The loop that trains every phase of every model."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import torch

from corpora.errors import InputError
from models.phase import Batch, Phase, Recipe, Tallies, Weights
from models.weights import load_weights, weights_of
from warmline.training.batches import epoch_batches, validation_order
from warmline.training.checkpoint import Position, RunState
from warmline.training.distributed import DistributedContext
from warmline.training.memory import Workload, schedule_key
from warmline.training.optimizer_step import OptimizerStep, to_device
from warmline.training.precision import agreed_precision, autocast, native_precision
from warmline.training.settings import LoopSettings


class Diverged(InputError):
    """The loss is no longer a number, and would not be after a restart."""


@dataclass(frozen=True)
class Progress:
    phase: str
    step: int
    steps: int
    seconds_left: float
    # The weighted loss, each term and the learning rate, for this step.
    train: dict[str, float]
    # Empty unless this step was validated.
    valid: dict[str, float] = field(default_factory=dict)


class LoopCallback:
    """Hears from the loop on every worker, at the same steps."""

    def begin(self, footprint: Workload) -> None:
        """Before a phase's model is built, and again before its first step."""

    def progress(self, progress: Progress) -> None:
        """After each step."""

    def checkpoint(self, state: RunState) -> None:
        """When the state is worth saving. Its tensors are only valid during the call."""


class _RecordedReads(Mapping[str, Weights]):
    """The finished phases, and which of them a recipe has read."""

    def __init__(self, finished: Mapping[str, Weights]) -> None:
        self._finished = finished
        self.read: set[str] = set()

    def __getitem__(self, name: str) -> Weights:
        weights = self._finished[name]
        self.read.add(name)
        return weights

    def __iter__(self) -> Iterator[str]:
        return iter(self._finished)

    def __len__(self) -> int:
        return len(self._finished)


class Loop:
    def __init__(
        self,
        settings: LoopSettings,
        seed: int,
        workers: DistributedContext | None = None,
        observer: LoopCallback | None = None,
    ) -> None:
        self.settings, self.seed = settings, seed
        self.workers = workers or DistributedContext()
        self.observer = observer or LoopCallback()
        self.precision = settings.precision
        if self.precision == "auto":
            natives = self.workers.gather(native_precision(self.workers.device))
            self.precision = agreed_precision(natives)

    def run(
        self, recipe: Recipe, state: RunState | None = None, only: Sequence[str] | None = None
    ) -> RunState:
        """Train the phases that ``state`` has not finished, or those of them in ``only``."""
        state = state or RunState()
        for name in recipe.phase_names:
            if name in state.finished or (only is not None and name not in only):
                continue
            self._seed_torch(name)
            self.observer.begin(Workload(f"building {name}"))
            earlier = _RecordedReads(dict(state.finished))
            phase = recipe.phase(name, earlier, self.workers)
            key = schedule_key(getattr(recipe, "config", None), phase.schedule)
            self._train(name, key, phase, state)
            state.depends_on[name] = sorted(earlier.read)
            del phase  # or its model would still be in memory while the next is built
            self.observer.checkpoint(state)
        return state

    def validate(self, phase: Phase) -> dict[str, float]:
        """Metrics over the validation sample, each example scored once."""
        examples = phase.valid_examples
        order = validation_order([phase.length(e) for e in examples], phase.schedule.max_valid)
        tallies: Tallies = Counter()
        phase.module.eval()
        size = phase.schedule.micro_batch_size or phase.schedule.batch_size
        with torch.no_grad(), autocast(self.workers.device, self.precision):
            for chosen in _chunks(self.workers.share(order), size):
                batch = self._collate(phase, examples, chosen, "valid", 1.0)
                tallies.update(phase.tally(to_device(batch, self.workers.device)))
        whole: Tallies = Counter()
        for part in self.workers.gather(tallies):
            whole.update(part)
        return phase.metrics(whole)

    def _train(self, name: str, key: str, phase: Phase, state: RunState) -> None:
        schedule, position = phase.schedule, state.position
        lengths = [phase.length(example) for example in phase.train_examples]
        size = position.batch_size or max(schedule.batch_size, self.workers.size)
        position.batch_size = size
        per_epoch = math.ceil(len(lengths) / size)
        epochs = schedule.epochs
        if epochs and per_epoch:
            epochs = max(epochs, math.ceil(schedule.min_steps / per_epoch))
        steps = min(epochs * per_epoch, schedule.max_steps or epochs * per_epoch)
        # A corpus that needed extra epochs is validated no more often for that.
        between = math.ceil(steps / max(1, schedule.epochs * schedule.validations_per_epoch))

        stepper = OptimizerStep(phase, self.workers, self.precision)
        best = self._restore(stepper, state)
        self.observer.begin(Workload.of_training(name, key, schedule, self.workers.size))
        began, first_step = time.monotonic(), position.step
        saved = began
        batches: list[list[int]] = []
        while position.step < steps and not 0 < schedule.patience <= position.stale_validations:
            epoch, at = divmod(position.step, per_epoch)
            if at == 0 or not batches:
                batches = epoch_batches(lengths, size, f"{self.seed}/{name}/{epoch}")
            train = self._step(name, stepper, batches[at], epoch, position.step, steps)
            position.step += 1
            if self._diverged(train["loss"], stepper):
                raise Diverged(
                    f"The loss of {name} became {train['loss']} at step {position.step}. "
                    f"Lower {key}.learning_rate, now {schedule.learning_rate:g}."
                )
            valid: dict[str, float] = {}
            if position.step % between == 0 or position.step == steps:
                valid = self.validate(phase)
                if _keep_score(phase, valid, position):
                    best = weights_of(phase.module)
            pace = (time.monotonic() - began) / (position.step - first_step)
            left = pace * (steps - position.step)
            self.observer.progress(Progress(name, position.step, steps, left, train, valid))
            if position.step < steps and self._checkpoint_due(position.step, saved):
                position.scaler = stepper.scaler.state_dict()
                state.current = {
                    "model": weights_of(phase.module),
                    "optimiser": stepper.optimiser_tensors(),
                    "best": best,
                }
                self.observer.checkpoint(state)
                state.current, saved = {}, time.monotonic()

        state.finished[name] = best or weights_of(phase.module)
        state.metrics[name] = position.best_metrics if steps else self.validate(phase)
        state.position = Position()

    def _step(
        self,
        name: str,
        stepper: OptimizerStep,
        chosen: list[int],
        epoch: int,
        step: int,
        steps: int,
    ) -> dict[str, float]:
        phase, schedule = stepper.phase, stepper.phase.schedule
        mine = self.workers.share(chosen)
        batches = [
            self._collate(phase, phase.train_examples, part, f"{name}/{epoch}", step / steps)
            for part in _chunks(mine or chosen[:1], schedule.micro_batch_size or len(chosen))
        ]
        phase.module.train()
        self._seed_torch(name, step, self.workers.rank)
        rate = schedule.learning_rate * schedule.rate_factor(step, steps)
        means = stepper.step(batches, rate, idle=not mine)
        loss = sum(phase.loss_weights[term] * mean for term, mean in means.items())
        return {"loss": loss, **{f"{t}_loss": m for t, m in means.items()}, "learning_rate": rate}

    def _diverged(self, loss: float, stepper: OptimizerStep) -> bool:
        if math.isfinite(loss):
            return False
        # In fp16 an overflow is routine: the scaler skips that step and lowers its scale.
        return self.precision != "fp16" or stepper.scaler.get_scale() < 1

    def _collate(
        self, phase: Phase, examples: Sequence[Any], chosen: Sequence[int], key: str, done: float
    ) -> Batch:
        randoms = [Random(f"{self.seed}/{key}/{at}") for at in chosen]
        return phase.collate([examples[at] for at in chosen], randoms, done)

    def _restore(self, stepper: OptimizerStep, state: RunState) -> dict[str, torch.Tensor]:
        """Take up a phase in its middle, and return its best weights so far."""
        current, state.current = state.current, {}
        if current:
            load_weights(stepper.phase.module, current["model"])
            stepper.restore_optimiser(current["optimiser"])
            if state.position.scaler:
                stepper.scaler.load_state_dict(state.position.scaler)
        return current.get("best", {})

    def _checkpoint_due(self, step: int, saved: float) -> bool:
        every = self.settings.checkpoint_steps
        late = time.monotonic() - saved > 60 * self.settings.checkpoint_minutes
        # Clocks differ, and the workers must save together.
        return bool(every and step % every == 0) or self.workers.add([late])[0] > 0

    def _seed_torch(self, *position: object) -> None:
        torch.manual_seed(Random("/".join(map(str, (self.seed, *position)))).getrandbits(63))


def _keep_score(phase: Phase, valid: dict[str, float], position: Position) -> bool:
    """Record a validation, and say whether these weights are the best so far."""
    if phase.monitor is None or phase.monitor.metric not in valid:
        position.best_metrics = valid
        return False
    score = valid[phase.monitor.metric] * (1 if phase.monitor.higher_is_better else -1)
    if position.best_score is not None and not score > position.best_score:
        position.stale_validations += 1
        return False
    position.best_score, position.best_metrics, position.stale_validations = score, valid, 0
    return True


def _chunks(indices: Sequence[int], size: int) -> list[Sequence[int]]:
    return [indices[start : start + size] for start in range(0, len(indices), size)]
