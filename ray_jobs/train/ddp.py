"""Training a recipe with Ray Train: one ``TorchTrainer`` run over all of its phases.

This file is the driver's side. Each worker runs ``train_on_worker``, which joins the process group
and runs the training loop. `warmline/training/optimizer_step.py` wraps each phase's model in
``DistributedDataParallel``.
"""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import ray
from ray.exceptions import RayError
from ray.train import (
    Checkpoint,
    FailureConfig,
    Result,
    RunConfig,
    ScalingConfig,
    TrainingFailedError,
)
from ray.train.torch import TorchTrainer

from models.phase import Recipe
from ray_jobs.cluster.ray_internals import kill_controller_afterwards
from ray_jobs.train.checkpoints import Checkpointer, read_state
from ray_jobs.train.failures import RestartCallback, describe_failure
from ray_jobs.train.job import Job
from ray_jobs.train.monitor import ProgressMonitor, ValidationCallback
from ray_jobs.train.rendezvous import torch_config
from ray_jobs.train.scaling import fit_elastically
from ray_jobs.train.worker import WorkerConfig, train_on_worker
from warmline.bundle.card import describe_batches
from warmline.tracking.run import Run
from warmline.training.checkpoint import DamagedCheckpoint, RunState

log = logging.getLogger("warmline")


@dataclass(frozen=True)
class TrainResult:
    state: RunState
    checkpoint: Checkpoint


def train(
    job: Job,
    run: Run,
    recipe: Recipe,
    *,
    name: str = "train",
    only: Sequence[str] | None = None,
    start: Checkpoint | None = None,
    on_validation: ValidationCallback | None = None,
) -> TrainResult:
    """Train the recipe's phases, or ``only`` some, and resume if ``name`` has checkpoints.

    ``start`` is another run's checkpoint, whose finished phases this run builds on. Raises
    ``StoppedEarly`` if ``on_validation`` returns False, and ``Fault`` if the workers cannot go on.
    """
    log.info("Phases of %s: %s", job.name, ", ".join(only or recipe.phase_names))
    log.info("Examples in a step: %s", describe_batches(job.plan.provenance))

    def train_and_load() -> TrainResult:
        with ProgressMonitor(run, on_validation) as monitor:
            result = _fit(job, recipe, monitor, name=name, only=only, start=start)
        assert result.checkpoint is not None and result.metrics is not None
        run.log_metrics({"peak_worker_memory_gib": result.metrics["peak_memory_gib"]})
        return TrainResult(read_state(result.checkpoint), result.checkpoint)

    try:
        return train_and_load()
    except DamagedCheckpoint:
        log.warning("The final checkpoint is damaged, so the workers start again.")
    return train_and_load()


def _fit(
    job: Job,
    recipe: Recipe,
    monitor: ProgressMonitor,
    *,
    name: str,
    only: Sequence[str] | None,
    start: Checkpoint | None,
) -> Result:
    settings, placement = job.plan.settings.run, job.plan.placement
    storage_path, max_restarts = job.storage.checkpoints_path(job.name), settings.loop.max_restarts
    checkpointer = Checkpointer(job.storage.files, f"{storage_path}/{name}")
    worker_config = WorkerConfig(
        recipe=recipe,
        settings=settings.loop,
        seed=settings.seed,
        placement=placement,
        checkpointer=checkpointer,
        events=monitor.events,
        decisions=monitor.decisions,
        private=job.is_private,
        only=only,
        start=start,
    )
    # Ray Train's controller loads this dict, and the dashboard shows it. The recipe needs torch and
    # holds the training text, so it is passed by reference. The other entries are only for display.
    train_loop_config = {
        "worker_config": ray.put(worker_config),
        "job": job.name,
        "phases": list(only or recipe.phase_names),
        "loop": asdict(settings.loop),
    }

    def fit(scaling_config: ScalingConfig) -> Result:
        checkpointer.delete_ray_manifest()
        trainer = TorchTrainer(
            train_on_worker,
            train_loop_config=train_loop_config,
            torch_config=torch_config(),
            scaling_config=scaling_config,
            run_config=RunConfig(
                name=name,
                storage_path=storage_path,
                storage_filesystem=job.storage.files,
                callbacks=[RestartCallback(monitor.events.put)],
                # `fit_elastically` retries a group that cannot start, with fewer workers.
                failure_config=FailureConfig(max_failures=max_restarts, controller_failure_limit=0),
            ),
        )
        with kill_controller_afterwards(trainer):
            return trainer.fit()

    try:
        return fit_elastically(fit, placement, has_started=lambda: monitor.has_started)
    except (TrainingFailedError, RayError) as failure:
        monitor.close()  # The workers' last events say what they were doing.
        raise describe_failure(failure, monitor.workload, max_restarts) from failure
