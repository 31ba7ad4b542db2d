"""What each Ray Train worker runs: the loop, with its checkpoints and progress sent to Ray."""

import pickle
import resource
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

import ray.train
import ray.train.torch
import torch
from ray.train import Checkpoint
from ray.train.v2.api.report_config import CheckpointUploadMode
from ray.util.queue import Queue

from corpora.errors import InputError
from ray_jobs.train.checkpoints import Checkpointer, read_state
from warmline.redaction import redacted_errors
from warmline.training.checkpoint import RunState
from warmline.training.distributed import DistributedContext
from warmline.training.loop import Loop, LoopCallback, Progress
from warmline.training.memory import Workload, is_out_of_memory
from warmline.training.settings import LoopSettings

_POINTS_PER_CURVE = 200
_SECONDS_BETWEEN_POINTS = 5
_SECONDS_TO_NOTICE_A_DEATH = 3


@dataclass(frozen=True)
class WorkerConfig:
    recipe: ray.ObjectRef
    settings: LoopSettings
    seed: int
    threads: int
    # Progress, lines of text, and errors that a restart would only repeat. The driver does the
    # printing and the tracking, so workers need no way to MLflow.
    events: Queue
    # Whether an error's message could quote private text.
    private: bool
    only: Sequence[str] | None = None
    # A checkpoint of another run whose finished phases this one builds on.
    start: Checkpoint | None = None
    # If given, each validation waits for the driver to say whether training goes on.
    verdicts: Queue | None = None

    def send(self, event: Progress | Workload | str | Exception) -> None:
        # As bytes, so that the queue's process never has to import torch.
        self.events.put(pickle.dumps(event))


class StoppedEarly(Exception):
    """The driver ended the training early."""


class _Reporter(LoopCallback):
    def __init__(
        self, workers: DistributedContext, task: WorkerConfig, checkpointer: Checkpointer
    ) -> None:
        self.workers, self.task, self.checkpointer = workers, task, checkpointer
        self.unsent: dict[str, list[float]] = defaultdict(list)
        self.sent = time.monotonic()
        self.reported = False

    def begin(self, footprint: Workload) -> None:
        # Sent ahead, because a worker that is killed for its memory has no last words.
        if self.workers.rank == 0:
            self.task.send(footprint)
        self.workers.gather(None)

    def progress(self, progress: Progress) -> None:
        leads = self.workers.rank == 0
        if leads:
            self._send(progress)
        verdicts = self.task.verdicts
        if (
            verdicts is not None
            and progress.valid
            and not self.workers.gather(leads and verdicts.get())[0]
        ):
            raise StoppedEarly

    def _send(self, progress: Progress) -> None:
        """Sends the mean of the steps since the last point."""
        for name, value in progress.train.items():
            self.unsent[name].append(value)
        on_grid = progress.step % max(1, progress.steps // _POINTS_PER_CURVE) == 0
        late = time.monotonic() - self.sent > _SECONDS_BETWEEN_POINTS
        if on_grid or late or progress.valid or progress.step == progress.steps:
            means = {name: fmean(values) for name, values in self.unsent.items()}
            self.task.send(replace(progress, train=means))
            self.unsent.clear()
            self.sent = time.monotonic()

    def checkpoint(self, state: RunState) -> None:
        peak = max(self.workers.gather(_peak_memory_gib()))
        self.reported = True
        ray.train.report(
            {"peak_memory_gib": peak},
            self.checkpointer.save(state) if self.workers.rank == 0 else None,
            checkpoint_upload_mode=CheckpointUploadMode.NO_UPLOAD,
        )


def _peak_memory_gib() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**30


def _last_checkpoint(
    task: WorkerConfig, workers: DistributedContext, checkpointer: Checkpointer
) -> Checkpoint | None:
    """The first worker chooses, so that all resume from the same one."""
    found: Checkpoint | InputError | None = None
    if workers.rank == 0:
        try:
            found = checkpointer.restore(lambda line: task.send(Warning(line)))
        except InputError as error:
            found = error
    if isinstance(found := workers.gather(found)[0], InputError):
        raise found
    return found


def _first_state(checkpoint: Checkpoint | None, start: Checkpoint | None) -> RunState:
    """A repaired checkpoint may have lost phases that came from ``start``."""
    state = read_state(checkpoint) if checkpoint else RunState()
    if start:
        base = read_state(start)
        state.finished = base.finished | state.finished
        state.metrics = base.metrics | state.metrics
        state.depends_on = base.depends_on | state.depends_on
    return state


def _train(task: WorkerConfig, workers: DistributedContext) -> None:
    storage = ray.train.get_context().get_storage()
    checkpointer = Checkpointer(storage.storage_filesystem, storage.experiment_fs_path)
    checkpoint = _last_checkpoint(task, workers, checkpointer)
    state = _first_state(checkpoint, task.start)
    reporter = _Reporter(workers, task, checkpointer)
    loop = Loop(task.settings, task.seed, workers, reporter)
    if workers.rank == 0:
        where = f"after {len(state.finished)} phases and {state.position.step} steps"
        task.send(f"Training in {loop.precision}" + f", resumed {where}" * bool(checkpoint))
    loop.run(ray.get(task.recipe), state, task.only)
    if not reporter.reported:  # nothing was left to train, but `fit` must return a checkpoint
        reporter.checkpoint(state)


def train_on_worker(config: dict[str, Any]) -> None:
    task: WorkerConfig = config["assignment"]
    torch.set_num_threads(task.threads)
    workers = DistributedContext(ray.train.torch.get_device())
    try:
        with redacted_errors(task.private):
            _train(task, workers)
    except (StoppedEarly, InputError) as error:  # every worker raises these at the same step
        task.send(error)
    except RuntimeError as error:
        if workers.size > 1 and not is_out_of_memory(error):
            # Another's death shows here as a broken connection, and Ray reports what it sees first.
            time.sleep(_SECONDS_TO_NOTICE_A_DEATH)
        raise
