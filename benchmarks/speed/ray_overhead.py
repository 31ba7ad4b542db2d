"""`ray-overhead`: the training loop inside a job's Ray Train run, and by itself.

It trains the `cpu` preset's CSD decoder, whose steps are short and so show an overhead most. A
round is the steps from one validation to the next, where the loop is paused.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from benchmarks.speed import random_models
from benchmarks.speed.harness import (
    Benchmark,
    BenchmarkOptions,
    isolated_environment,
)
from benchmarks.speed.paused import PausedTraining
from corpora.loading import load_corpus
from corpora.samples import sample_path
from models.phase import Phase, Recipe, Weights, Workers
from warmline.bundle.families import FAMILIES
from warmline.settings import resolve
from warmline.training.loop import Loop, LoopCallback, Progress
from warmline.training.settings import LoopSettings

_STEPS, _MAX_ROUNDS = 12, 200


class _DecoderRecipe(Recipe):
    def __init__(self, options: BenchmarkOptions) -> None:
        self.options = options

    @property
    def phase_names(self) -> list[str]:
        return ["decoder"]

    def phase(self, name: str, finished: Mapping[str, Weights], workers: Workers) -> Phase:
        steps = _STEPS * _MAX_ROUNDS
        schedule = {"min_steps": steps, "max_steps": steps, "validations_per_epoch": _MAX_ROUNDS}
        changes = {f"decoder.schedule.{k}": v for k, v in (schedule | {"max_valid": 1}).items()}
        config = resolve(FAMILIES["csd"], "cpu", changes | {"decoder.layers": 3}).model
        phase = random_models.csd_phase(self.options, config)
        phase.monitor = None  # type: ignore[assignment]
        return phase

    def assemble(self, finished: Mapping[str, Weights]) -> Any:
        raise AssertionError("The benchmark stops the run long before its end.")


class _Stopped(Exception):
    pass


class _PausedLoop(PausedTraining, LoopCallback):
    def __init__(self, options: BenchmarkOptions) -> None:
        super().__init__()
        self.recipe, self.options = _DecoderRecipe(options), options
        self.precision = "fp32" if options.fp32 else "auto"
        self.start()

    def run(self, round_number: int) -> float:
        self.resume()
        return _STEPS


class LoopInRay(_PausedLoop):
    def train(self) -> None:
        os.environ.update(isolated_environment(self.options))
        from ray_jobs.cluster.connection import ray_session
        from ray_jobs.options import JobOptions
        from ray_jobs.train.ddp import train
        from ray_jobs.train.job import open_job
        from ray_jobs.train.plan import plan_job
        from ray_jobs.train.worker import StoppedEarly

        job_options = JobOptions(
            preset="tiny",
            workers=1,
            accelerator=self.options.accelerator,
            assignments=("loop.checkpoint_minutes=60", f"loop.precision={self.precision}"),
        )
        job = open_job(plan_job("csd", job_options, load_corpus(sample_path("csd"))))
        with job.tracked() as run, ray_session(job.plan.placement.cpus), suppress(StoppedEarly):
            train(job, run, self.recipe, on_validation=lambda _: self.pause())


class LoopAlone(_PausedLoop):
    def train(self) -> None:
        from warmline.training.distributed import DistributedContext

        settings = LoopSettings(self.precision, checkpoint_minutes=60)
        with suppress(_Stopped):
            Loop(settings, 0, DistributedContext(self.options.device), self).run(self.recipe)

    def progress(self, progress: Progress) -> None:
        if progress.valid and not self.pause():
            raise _Stopped


def benchmarks(options: BenchmarkOptions) -> list[Benchmark]:
    in_ray, alone = partial(LoopInRay, options), partial(LoopAlone, options)
    return [Benchmark("csd", "steps/s", in_ray, alone, peers={"no Ray": alone})]
