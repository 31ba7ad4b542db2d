"""`ray-overhead`: the one loop inside a job's Ray Train run, and by itself.

It trains the `cpu` preset's CSD decoder, whose steps are short and so show an overhead most. A
round is the steps from one validation to the next, where the loop is held.
"""

import os
from abc import abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from queue import Queue
from threading import Thread
from typing import Any

from benchmarks.speed import lessons
from benchmarks.speed.private import private_home
from benchmarks.speed.race import Conditions, Race, Side
from corpora.loading import load_corpus
from corpora.samples import sample_path
from models.phase import Phase, Recipe, Weights, Workers
from warmline.bundle.families import FAMILIES
from warmline.settings import resolve
from warmline.training.loop import Loop, LoopCallback, Progress
from warmline.training.settings import LoopSettings

_STEPS, _MOST_ROUNDS = 12, 200


class _Decoder(Recipe):
    def __init__(self, conditions: Conditions) -> None:
        self.conditions = conditions

    @property
    def phase_names(self) -> list[str]:
        return ["decoder"]

    def phase(self, name: str, finished: Mapping[str, Weights], team: Workers) -> Phase:
        steps = _STEPS * _MOST_ROUNDS
        schedule = {"min_steps": steps, "max_steps": steps, "validations_per_epoch": _MOST_ROUNDS}
        changes = {f"decoder.schedule.{k}": v for k, v in (schedule | {"max_valid": 1}).items()}
        config = resolve(FAMILIES["csd"], "cpu", changes | {"decoder.layers": 3}).model
        phase = lessons.csd_phase(self.conditions, config)
        phase.monitor = None  # type: ignore[assignment]
        return phase

    def assemble(self, finished: Mapping[str, Weights]) -> Any:
        raise AssertionError("The benchmark stops the run long before its end.")


class _Stopped(Exception):
    pass


class _HeldLoop(Side, LoopCallback):
    def __init__(self, conditions: Conditions) -> None:
        super().__init__()
        self.recipe, self.conditions = _Decoder(conditions), conditions
        self.precision = "fp32" if conditions.fp32 else "auto"
        self._held, self._go_on = Queue[bool](), Queue[bool]()
        thread = Thread(target=self._train_until_stopped)
        thread.start()
        self.callback(thread.join)
        self.callback(self._go_on.put, False)
        try:
            self._wait()
        except BaseException:  # or the loop would be held for ever
            self.close()
            raise

    def run(self, number: int) -> float:
        self._go_on.put(True)
        self._wait()
        return _STEPS

    def hold(self, progress: Progress) -> bool:
        self._held.put(True)
        return self._go_on.get()

    @abstractmethod
    def train(self) -> None:
        """Run the loop, calling ``hold`` at each validation."""

    def _wait(self) -> None:
        if not self._held.get():
            raise RuntimeError("The training ended; its error is above.")

    def _train_until_stopped(self) -> None:
        try:
            self.train()
        finally:
            self._held.put(False)


class InRay(_HeldLoop):
    def train(self) -> None:
        os.environ.update(private_home(self.conditions))
        from ray_jobs.cluster.connection import ray_session
        from ray_jobs.options import JobOptions
        from ray_jobs.train.ddp import train
        from ray_jobs.train.job import open_job
        from ray_jobs.train.plan import plan_job
        from ray_jobs.train.worker import StoppedEarly

        options = JobOptions(
            preset="tiny",
            workers=1,
            accelerator="cpu" if self.conditions.device == "cpu" else "any",
            assignments=("loop.checkpoint_minutes=60", f"loop.precision={self.precision}"),
        )
        job = open_job(plan_job("csd", options, load_corpus(sample_path("csd"))))
        with job.tracked() as run, ray_session(job.plan.placement.cpus), suppress(StoppedEarly):
            train(job, run, self.recipe, on_validation=self.hold)


class Alone(_HeldLoop):
    def train(self) -> None:
        from warmline.training.distributed import DistributedContext

        settings = LoopSettings(self.precision, checkpoint_minutes=60)
        with suppress(_Stopped):
            Loop(settings, 0, DistributedContext(self.conditions.device), self).run(self.recipe)

    def progress(self, progress: Progress) -> None:
        if progress.valid and not self.hold(progress):
            raise _Stopped


def races(conditions: Conditions) -> list[Race]:
    return [Race("csd", "steps/s", partial(InRay, conditions), partial(Alone, conditions))]
