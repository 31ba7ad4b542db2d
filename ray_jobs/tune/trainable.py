"""One trial: a Ray Train run that reports its score to Ray Tune at each validation."""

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

from corpora.errors import InputError
from ray_jobs.train.ddp import train
from ray_jobs.train.job import Job
from ray_jobs.train.plan import RecipeFactory
from ray_jobs.train.worker import StoppedEarly
from tune_spaces.space import SearchStage
from warmline.errors import Fault, redacted_errors
from warmline.tracking.run import Run
from warmline.tracking.store import MlflowUnavailable
from warmline.training.loop import Diverged, Progress


@dataclass(frozen=True)
class StageConfig:
    """What all of a stage's trials share."""

    job: Job
    stage: SearchStage
    make_recipe: RecipeFactory
    # The checkpoint of the previous stage's winner.
    start: Checkpoint | None
    # By time.time(). Past it, no trial begins and all but the paper's are stopped.
    deadline: float


class TrialValidationCallback:
    """Reports each validation to Tune, and returns whether the trial should go on."""

    def __init__(self, stage: SearchStage, stop_file: Path, deadline: float) -> None:
        self.objective, self.stop_file, self.deadline = stage.objective, stop_file, deadline
        self.scored_phases = [phase for phase in stage.phases if not phase.endswith("_encoder")]
        self.best: dict[str, Mapping[str, float]] = {}

    def __call__(self, progress: Progress) -> bool:
        objective, phase = self.objective, progress.phase
        score = objective.of_phase(progress.valid)
        if score is not None and math.isfinite(score):
            best = objective.of_phase(self.best.get(phase, {}))
            if best is None or objective.signed_score(score) > objective.signed_score(best):
                self.best[phase] = progress.valid
            phases_done = self.scored_phases.index(phase) + progress.step / progress.steps
            done = phases_done / len(self.scored_phases)
            if done == 1:
                return True
            # This returns once the scheduler has seen the result.
            tune.report({objective.name: objective.score(self.best), "done_percent": 100 * done})
        return not self.stop_file.exists() and time.time() < self.deadline


def run_trial(
    config: dict[str, Any], shared: StageConfig, stop_folder: Path, environment: Mapping[str, str]
) -> None:
    """Runs on the driver's node. A file with the trial's name in ``stop_folder`` stops it."""
    stage, name = shared.stage, config["trial"]
    plan = shared.job.plan.with_settings({key: config[key] for key in stage.parameters})
    job = replace(shared.job, plan=plan)
    os.environ.update(environment)
    run = Run(name, run_id=config["run_id"])
    has_papers_settings = name == f"{stage.name}-0"
    deadline = math.inf if has_papers_settings else shared.deadline
    try:
        with redacted_errors(job.is_private):
            trained = train(
                job,
                run,
                shared.make_recipe(plan.settings.model),
                name=name,
                only=stage.phases,
                start=shared.start,
                on_validation=TrialValidationCallback(stage, stop_folder / name, deadline),
            )
    except StoppedEarly:
        return
    except Exception as error:
        if not job.is_private or isinstance(error, InputError | Fault):
            raise
        # The message goes into the log and the report, and a library's may quote the data.
        raise Fault(f"{type(error).__name__}. Its message may quote private text.") from None
    finally:
        with suppress(MlflowUnavailable):  # losing the curves must not fail the trial
            run.flush()
    result: dict[str, Any] = {"done_percent": 100, "checkpoint_path": trained.checkpoint.path}
    metrics = {phase: trained.state.metrics[phase] for phase in stage.phases}
    if (score := stage.objective.score(metrics)) is not None:
        if not math.isfinite(score):
            raise Diverged(f"The validation {stage.objective.name} is {score}.")
        result[stage.objective.name] = score
    tune.report(result)
