"""One Ray Train run over a recipe's phases."""

import logging
import signal
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import ray
from ray.train import Checkpoint, CheckpointConfig, FailureConfig, RunConfig, ScalingConfig
from ray.train.torch import TorchTrainer
from ray.util.queue import Queue
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from models.phase import Recipe
from ray_jobs.cluster.environment import variables
from ray_jobs.steps.job import Job
from ray_jobs.steps.progress import Throttle, duration
from ray_jobs.steps.train_worker import Assignment, read_state, train_on_worker
from warmline.tracking.run import Run
from warmline.training.checkpoint import RunState
from warmline.training.loop import Progress

log = logging.getLogger("warmline")


@dataclass(frozen=True)
class Trained:
    state: RunState
    checkpoint: Checkpoint
    peak_memory_gib: float


class _Monitor(threading.Thread):
    """Prints and tracks what the workers send, while the driver waits in ``fit``."""

    def __init__(self, run: Run, on_progress: Callable[[Progress], None] | None) -> None:
        super().__init__(daemon=True)
        # On the driver's node, so that losing a worker's node does not lose the queue.
        here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
        self.events = Queue(actor_options={"num_cpus": 0, "scheduling_strategy": here})
        self.tracked, self.on_progress, self.throttle = run, on_progress, Throttle()
        self.error: Exception | None = None

    def run(self) -> None:
        while (event := self.events.get()) is not None:
            if isinstance(event, Exception):
                self.error = event
            elif isinstance(event, Progress):
                self._record(event)
            else:
                log.info("%s", event)

    def close(self) -> None:
        self.events.put(None)
        self.join()
        self.events.shutdown(force=True)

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
        if self.on_progress:
            self.on_progress(progress)


def train(
    job: Job,
    run: Run,
    recipe: Recipe,
    *,
    only: Sequence[str] | None = None,
    start: Checkpoint | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Trained:
    """Train every phase in one ``fit``, which is slow to start. A job resumes where it stopped."""
    settings, placement = job.plan.settings.run, job.plan.placement
    log.info("Phases of %s: %s", job.name, ", ".join(only or recipe.phase_names))
    monitor = _Monitor(run, on_progress)
    assignment = Assignment(
        ray.put(recipe),
        settings.loop,
        settings.seed,
        placement.cpus_each,
        monitor.events,
        only,
        start,
    )
    trainer = TorchTrainer(
        train_on_worker,
        train_loop_config={"assignment": assignment},
        scaling_config=ScalingConfig(
            num_workers=placement.workers,
            use_gpu=placement.gpu,
            resources_per_worker={"CPU": placement.cpus_each}
            | ({"GPU": 1} if placement.gpu else {}),
        ),
        run_config=RunConfig(
            name="train",
            storage_path=job.storage.checkpoints(job.name),
            storage_filesystem=job.storage.files,
            checkpoint_config=CheckpointConfig(num_to_keep=1),
            failure_config=FailureConfig(max_failures=settings.loop.max_restarts),
        ),
    )
    logging.getLogger("ray.train").setLevel(logging.ERROR)
    on_interrupt = signal.getsignal(signal.SIGINT)
    monitor.start()
    try:
        # Each checkpoint waits for the controller's next poll, which is 2 s away by default.
        with variables({"RAY_TRAIN_HEALTH_CHECK_INTERVAL_S": "0.25"}):
            result = trainer.fit()
    except SystemExit:
        # Ray Train answers Ctrl-C by exiting with 0, as if the job had succeeded.
        raise KeyboardInterrupt from None
    finally:
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, on_interrupt)
        monitor.close()
    if monitor.error:
        raise monitor.error
    assert result.checkpoint is not None and result.metrics is not None
    peak = result.metrics["peak_memory_gib"]
    run.log_metrics({"peak_worker_memory_gib": peak})
    return Trained(read_state(result.checkpoint), result.checkpoint, peak)
