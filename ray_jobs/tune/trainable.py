"""One trial: a Ray Train run that tells Tune its score at each validation."""

import math
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ray import tune
from ray.train import Checkpoint

from ray_jobs.train.course import RecipeMaker
from ray_jobs.train.ddp import train
from ray_jobs.train.job import Job
from ray_jobs.train.worker import StoppedEarly
from tune_spaces.space import Stage
from warmline.redaction import redacted_errors
from warmline.tracking.outage import Outage
from warmline.tracking.run import Run
from warmline.training.loop import Diverged, Progress


@dataclass(frozen=True)
class Brief:
    """What all of a stage's trials share."""

    job: Job
    stage: Stage
    make_recipe: RecipeMaker
    start: Checkpoint | None
    # A file named after a trial appears here when it is to stop. Trials run on the driver's node.
    stops: Path
    deadline: float
    # Where the driver's MLflow is.
    environment: Mapping[str, str]


class _Referee:
    def __init__(self, stage: Stage, stop: Path, deadline: float) -> None:
        self.objective, self.stop, self.deadline = stage.objective, stop, deadline
        self.scored = [phase for phase in stage.phases if not phase.endswith("_encoder")]
        self.best: dict[str, Mapping[str, float]] = {}

    def __call__(self, progress: Progress) -> bool:
        objective, phase = self.objective, progress.phase
        now, before = (
            objective.of_phase(progress.valid),
            objective.of_phase(self.best.get(phase, {})),
        )
        if now is not None and math.isfinite(now):
            if before is None or objective.merit(now) > objective.merit(before):
                self.best[phase] = progress.valid
            done = (self.scored.index(phase) + progress.step / progress.steps) / len(self.scored)
            if done == 1:
                return True
            # This returns once the scheduler has seen the result.
            tune.report({objective.name: objective.score(self.best), "done_percent": 100 * done})
        return not self.stop.exists() and time.time() < self.deadline


def run_trial(config: dict[str, Any], brief: Brief) -> None:
    stage, name = brief.stage, config["trial"]
    values = {key: config[key] for key in stage.parameters}
    job = replace(brief.job, plan=brief.job.plan.changed(values))
    os.environ.update(brief.environment)
    run = Run(name, run_id=config["run_id"])
    deadline = math.inf if name == f"{stage.name}-0" else brief.deadline
    try:
        with redacted_errors(job.is_private):
            trained = train(
                job,
                run,
                brief.make_recipe(job.plan.settings.model),
                name=name,
                only=stage.phases,
                start=brief.start,
                on_validation=_Referee(stage, brief.stops / name, deadline),
            )
    except StoppedEarly:
        return
    finally:
        with suppress(Outage):  # the curves are not worth the trial
            run.flush()
    result: dict[str, Any] = {"done_percent": 100, "checkpoint_path": trained.checkpoint.path}
    metrics = {phase: trained.state.metrics[phase] for phase in stage.phases}
    if (score := stage.objective.score(metrics)) is not None:
        if not math.isfinite(score):
            raise Diverged(f"The validation {stage.objective.name} is {score}.")
        result[stage.objective.name] = score
    tune.report(result)
