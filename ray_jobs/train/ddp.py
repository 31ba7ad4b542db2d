"""One Ray Train run over a recipe's phases."""

import logging
import pickle
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass

import ray
from ray.exceptions import RayError
from ray.train import Checkpoint

# `ray.train` exports these very classes, but type checkers see their first versions there.
from ray.train.v2.api.config import FailureConfig, RunConfig, ScalingConfig
from ray.train.v2.api.result import Result
from ray.util.queue import Queue

from models.phase import Recipe
from ray_jobs.train.checkpoints import Checkpointer, read_state
from ray_jobs.train.failures import FAILURES, RestartCallback, explained
from ray_jobs.train.job import Job
from ray_jobs.train.rendezvous import Rendezvous
from ray_jobs.train.trainer import Trainer, on_this_node
from ray_jobs.train.worker import WorkerConfig, train_on_worker
from ray_jobs.train.worker_group import fit
from warmline.progress import Throttle, duration
from warmline.tracking.run import Run
from warmline.training.checkpoint import DamagedCheckpoint, RunState
from warmline.training.loop import Progress
from warmline.training.memory import Workload

log = logging.getLogger("warmline")

# Sees each validation, and says whether training goes on.
ValidationCallback = Callable[[Progress], bool]


@dataclass(frozen=True)
class Trained:
    state: RunState
    checkpoint: Checkpoint


def _queue() -> Queue:
    return Queue(actor_options={"num_cpus": 0, "scheduling_strategy": on_this_node()})


class _Monitor(threading.Thread):
    """Prints and tracks what the workers send, while the driver waits in ``fit``."""

    def __init__(self, run: Run, on_validation: ValidationCallback | None) -> None:
        super().__init__(daemon=True)
        self.events, self.verdicts = _queue(), _queue() if on_validation else None
        self.tracked, self.on_validation, self.throttle = run, on_validation, Throttle()
        self.error: Exception | None = None
        self.footprint: Workload | None = None
        self.has_heard = False

    def run(self) -> None:
        while (message := self._next()) is not None:
            event, self.has_heard = pickle.loads(message), True
            if isinstance(event, Warning):
                log.warning("%s", event)
            elif isinstance(event, Exception):
                self.error = self.error or event
            elif isinstance(event, Workload):
                self.footprint = event
            elif isinstance(event, Progress):
                self._record(event)
                if self.on_validation and self.verdicts is not None and event.valid:
                    self.verdicts.put(self._verdict(self.on_validation, event))
            else:
                log.info("%s", event)

    def close(self) -> None:
        with suppress(RayError):
            self.events.put(None)
        self.join()
        for queue in (self.events, self.verdicts):
            if queue is not None:
                queue.shutdown(force=True)

    def _next(self) -> bytes | None:
        try:
            return self.events.get()
        except RayError:  # the queue is dead, so the workers will fail, and `fit` says why
            return None

    def _verdict(self, on_validation: ValidationCallback, progress: Progress) -> bool:
        try:
            return on_validation(progress)
        except Exception as error:  # the workers are waiting, and must be answered
            self.error = error
            return False

    def _record(self, progress: Progress) -> None:
        phase, step = progress.phase, progress.step
        curves = {f"{phase}/train_{name}": value for name, value in progress.train.items()}
        curves |= {f"{phase}/valid_{name}": value for name, value in progress.valid.items()}
        self.tracked.log_metrics(curves, step)
        line = f"{phase}: step {step:,}/{progress.steps:,}, loss {progress.train['loss']:.3f}"
        if progress.valid:
            scores = ", ".join(f"{name} {value:.4g}" for name, value in progress.valid.items())
            log.info("%s; validation %s", line, scores)
        elif self.throttle.due():
            log.info("%s, %s left in this phase", line, duration(progress.seconds_left))


def train(
    job: Job,
    run: Run,
    recipe: Recipe,
    *,
    name: str = "train",
    only: Sequence[str] | None = None,
    start: Checkpoint | None = None,
    on_validation: ValidationCallback | None = None,
) -> Trained:
    """Train every phase in one ``fit``, which is slow to start. A used ``name`` resumes.

    Raises ``Halted`` if the on_validation says no, and ``Fault`` if the workers cannot go on.
    """
    log.info("Phases of %s: %s", job.name, ", ".join(only or recipe.phase_names))

    def attempt() -> Trained:
        result = _fit(job, _Monitor(run, on_validation), recipe, name, only, start)
        assert result.checkpoint is not None and result.metrics is not None
        run.log_metrics({"peak_worker_memory_gib": result.metrics["peak_memory_gib"]})
        return Trained(read_state(result.checkpoint), result.checkpoint)

    try:
        return attempt()
    except DamagedCheckpoint:
        log.warning("The final checkpoint is damaged, so the workers start again.")
    return attempt()


def _fit(
    job: Job,
    monitor: _Monitor,
    recipe: Recipe,
    name: str,
    only: Sequence[str] | None,
    start: Checkpoint | None,
) -> Result:
    settings, placement = job.plan.settings.run, job.plan.placement
    checkpointer = Checkpointer(job.storage.files, f"{job.storage.checkpoints(job.name)}/{name}")
    assignment = WorkerConfig(
        recipe=ray.put(recipe),
        settings=settings.loop,
        seed=settings.seed,
        threads=placement.cpus_each,
        events=monitor.events,
        private=job.is_private,
        only=only,
        start=start,
        verdicts=monitor.verdicts,
    )
    run_config = RunConfig(
        name=name,
        storage_path=job.storage.checkpoints(job.name),
        storage_filesystem=job.storage.files,
        callbacks=[RestartCallback(assignment.send)],
        failure_config=FailureConfig(
            max_failures=settings.loop.max_restarts, controller_failure_limit=0
        ),
    )

    def trainer_for(scaling: ScalingConfig) -> Trainer:
        checkpointer.delete_rays_manifest()
        return Trainer(
            train_on_worker,
            train_loop_config={"assignment": assignment},
            torch_config=Rendezvous(),
            scaling_config=scaling,
            run_config=run_config,
        )

    monitor.start()
    try:
        with closing(monitor):
            result = fit(trainer_for, placement, lambda: monitor.has_heard)
    except FAILURES as failure:
        fault = explained(failure, monitor.footprint, settings.loop.max_restarts)
        raise monitor.error or fault from failure
    if monitor.error:
        raise monitor.error
    return result
