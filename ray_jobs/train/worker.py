"""What each Ray Train worker runs: the training loop, and the reports of its progress."""

import resource
import sys
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

import ray.train
import ray.train.torch
import torch
from ray.train import Checkpoint, CheckpointUploadMode

from corpora.errors import InputError
from models.phase import Recipe
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.train.checkpoints import Checkpointer, read_state
from ray_jobs.train.monitor import DriverQueue
from ray_jobs.train.rendezvous import process_group
from ray_jobs.train.scaling import NEXT_GROUP_SIZE, Vacancies
from warmline.errors import redacted_errors
from warmline.training.checkpoint import RunState
from warmline.training.distributed import DistributedContext
from warmline.training.loop import Loop, LoopCallback, Progress
from warmline.training.memory import Workload, is_out_of_memory
from warmline.training.settings import LoopSettings

_POINTS_PER_CURVE = 200
_MAX_SECONDS_BETWEEN_POINTS = 5
_SECONDS_TO_NOTICE_A_DEAD_WORKER = 3


@dataclass(frozen=True)
class WorkerConfig:
    recipe: Recipe
    settings: LoopSettings
    seed: int
    placement: WorkerPlacement
    checkpointer: Checkpointer
    # This sends the driver progress, log lines, and errors that a restart cannot fix.
    events: DriverQueue
    # If this is set, each validation waits for the driver to say whether training goes on.
    decisions: DriverQueue | None
    # Whether an error's message could quote private text.
    private: bool
    only: Sequence[str] | None
    start: Checkpoint | None


class StoppedEarly(Exception):
    """The driver ended the training early."""


class _Regroup(Exception):
    """The state is saved, and a larger group will go on from it."""


def train_on_worker(train_loop_config: dict[str, Any]) -> None:
    config: WorkerConfig = ray.get(train_loop_config["worker_config"])
    torch.set_num_threads(config.placement.cpus_each)
    device = ray.train.torch.get_device()
    try:
        with redacted_errors(config.private), process_group(device):
            _train(config, DistributedContext(device))
    except (StoppedEarly, InputError) as error:  # Every worker raises these at the same step.
        config.events.put(error)
    except RuntimeError as error:
        if config.placement.workers > 1 and not is_out_of_memory(error):
            # Another worker's death shows here as a broken connection. Ray reports the first
            # failure that it sees, so give it time to see the real one.
            time.sleep(_SECONDS_TO_NOTICE_A_DEAD_WORKER)
        raise


def _train(config: WorkerConfig, workers: DistributedContext) -> None:
    checkpoint = _checkpoint_to_resume(config, workers)
    state = read_state(checkpoint) if checkpoint else RunState()
    if config.start:  # A repaired checkpoint may have lost phases that came from `start`.
        base = read_state(config.start)
        state.finished = base.finished | state.finished
        state.metrics = base.metrics | state.metrics
        state.depends_on = base.depends_on | state.depends_on
    callback = _ReportCallback(config, workers)
    loop = Loop(config.settings, config.seed, workers, callback)
    if workers.rank == 0:
        line = f"Training in {loop.precision}"
        if checkpoint:
            line += f", resumed after {len(state.finished)} phases and {state.position.step} steps"
        config.events.put(line)
    with suppress(_Regroup):
        loop.run(config.recipe, state, config.only)
    if not callback.has_saved:  # Nothing was left to train, but `fit` must return a checkpoint.
        callback.checkpoint(state)


def _checkpoint_to_resume(config: WorkerConfig, workers: DistributedContext) -> Checkpoint | None:
    """Rank 0 chooses, so that all workers resume from the same checkpoint or all raise."""
    outcome: Checkpoint | InputError | None = None
    if workers.rank == 0:
        try:
            outcome = config.checkpointer.restore(lambda line: config.events.put(Warning(line)))
        except InputError as error:
            outcome = error
    outcome = workers.gather(outcome)[0]
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


class _ReportCallback(LoopCallback):
    """Reports validations and checkpoints to Ray Train, and finer progress to the driver.

    Every rank must call ``ray.train.report`` equally often, or they all hang.
    """

    def __init__(self, config: WorkerConfig, workers: DistributedContext) -> None:
        self.config, self.workers = config, workers
        self.has_saved = False
        self._metrics: dict[str, Any] = {}
        self._unsent: dict[str, list[float]] = defaultdict(list)
        self._last_sent = time.monotonic()
        missing = config.placement.workers - workers.size
        self._vacancies = Vacancies(config.placement, missing if workers.rank == 0 else 0)

    def begin(self, workload: Workload) -> None:
        self._metrics = {}
        # This is sent before any rank goes on, because a worker that is killed can send nothing.
        if self.workers.rank == 0:
            self.config.events.put(workload)
        self.workers.gather(None)

    def balanced(self, speeds: Mapping[str, float]) -> None:
        if self.workers.rank == 0:
            listed = ", ".join(f"{kind} {speed:.2f}" for kind, speed in speeds.items())
            self.config.events.put(f"Each worker's share of a step follows its speed: {listed}")

    def progress(self, progress: Progress) -> None:
        if self.workers.rank == 0:
            self._send_to_driver(progress)
        self._metrics = {"phase": progress.phase, "step": progress.step}
        self._metrics |= {f"train_{name}": float(value) for name, value in progress.train.items()}
        self._metrics |= {f"valid_{name}": float(value) for name, value in progress.valid.items()}
        if not progress.valid:
            return
        ray.train.report(self._metrics)
        if self.config.decisions:
            go_on = self.config.decisions.get() if self.workers.rank == 0 else None
            if not self.workers.gather(go_on)[0]:
                raise StoppedEarly

    def checkpoint(self, state: RunState) -> None:
        peak_memory_gib = max(self.workers.gather(_peak_memory_gib()))
        metrics = self._metrics | {"peak_memory_gib": peak_memory_gib}
        is_last = state.finished.keys() >= set(self.config.only or self.config.recipe.phase_names)
        if not is_last and (more := sum(self.workers.gather(self._vacancies.with_room()))):
            metrics[NEXT_GROUP_SIZE] = self.workers.size + more
        self.has_saved = True
        ray.train.report(
            metrics,
            checkpoint=self.config.checkpointer.save(state) if self.workers.rank == 0 else None,
            checkpoint_upload_mode=CheckpointUploadMode.NO_UPLOAD,
        )
        if NEXT_GROUP_SIZE in metrics:
            raise _Regroup

    def _send_to_driver(self, progress: Progress) -> None:
        """Send a point of the training curves now and then: the mean since the previous point."""
        for name, value in progress.train.items():
            self._unsent[name].append(value)
        is_due = progress.step % max(1, progress.steps // _POINTS_PER_CURVE) == 0
        is_late = time.monotonic() - self._last_sent > _MAX_SECONDS_BETWEEN_POINTS
        if is_due or is_late or progress.valid or progress.step == progress.steps:
            means = {name: fmean(values) for name, values in self._unsent.items()}
            self.config.events.put(replace(progress, train=means))
            self._unsent.clear()
            self._last_sent = time.monotonic()


def _peak_memory_gib() -> float:
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 2**30
