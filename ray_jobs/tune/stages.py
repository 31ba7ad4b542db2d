"""Runs a sweep's stages in order, each on top of the last one's winner, and reports on them."""

import logging
import time
from collections import Counter
from dataclasses import replace
from typing import Any

from ray.train import Checkpoint

from corpora.errors import InputError
from ray_jobs.train.checkpoints import is_intact
from ray_jobs.train.ddp import train
from ray_jobs.train.plan import RecipeFactory
from ray_jobs.tune.plan import SweepPlan, place_trials
from ray_jobs.tune.search import search
from ray_jobs.tune.trainable import StageConfig
from ray_jobs.tune.trial_log import TrialLog
from tune_spaces.report import render_sweep_report, stage_summary
from tune_spaces.trial import best_trial
from warmline.home import ensure_private_home

log = logging.getLogger("warmline")


def run_stages(sweep: SweepPlan, make_recipe: RecipeFactory, trial_log: TrialLog) -> Checkpoint:
    """Return the last winner's checkpoint. The job's plan ends with all the winning values."""
    job, checkpoint = trial_log.job, None
    end = time.time() + sweep.options.time_budget
    for index, stage in enumerate(sweep.stages):
        later_stages = sweep.stages[index + 1 :]
        # Once a later stage has built on this one's winner, a resumed sweep must not change it.
        if not any(map(trial_log.of_stage, later_stages)):
            trials = sweep.stage_trials[stage.name]
            placement, concurrency = place_trials(job.plan, trials, sweep.options.concurrency)
            log.info("Stage %s: %s trials, for %s", stage.name, trials, stage.objective.description)
            log.info("Trials run %s at a time, each on %s", concurrency, placement)
            deadline = time.time() + (end - time.time()) / (1 + len(later_stages))
            trial_job = replace(job, plan=replace(job.plan, placement=placement))
            config = StageConfig(trial_job, stage, make_recipe, checkpoint, deadline)
            search(config, trial_log, trials, concurrency)

        if (winner := best_trial(stage, trial_log.trials)) is None:
            error = trial_log.of_stage(stage)[0].error
            raise InputError(f"Every trial of the {stage.name} stage failed. The first: {error}")
        job.plan = job.plan.with_settings(winner.values)
        start, checkpoint = checkpoint, Checkpoint(winner.checkpoint, job.storage.files)
        if not is_intact(checkpoint):
            log.warning("The checkpoint of %s is damaged, so that trial is resumed.", winner.name)
            recipe = make_recipe(job.plan.settings.model)
            checkpoint = train(
                job, trial_log.run, recipe, name=winner.name, only=stage.phases, start=start
            ).checkpoint
            winner.checkpoint = checkpoint.path
            trial_log.save()
    assert checkpoint is not None
    return checkpoint


def write_sweep_report(sweep: SweepPlan, trial_log: TrialLog) -> dict[str, Any]:
    """Write the HTML report, log it and the winning values to MLflow, and return a summary."""
    job, run, trials = trial_log.job, trial_log.run, trial_log.trials
    provenance = job.plan.provenance
    sizes = ", ".join(f"{count:,} {split}" for split, count in provenance.sizes.items())
    subtitle = (
        f"{job.plan.family.name}, {provenance.preset} preset, on {provenance.data}: "
        f"{sizes} conversations."
    )
    file = ensure_private_home() / "reports" / f"{job.name}.html"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(
        render_sweep_report(f"Sweep {job.name}", subtitle, sweep.stages, trials), encoding="utf-8"
    )
    run.log_file(file)
    run.log_json(provenance.settings, "settings.yaml")
    winners = [trial for stage in sweep.stages if (trial := best_trial(stage, trials))]
    values = {key: value for trial in winners for key, value in trial.values.items()}
    run.log_parameters({f"winner.{key}": value for key, value in values.items()})
    return {
        "trials": dict(Counter(trial.status for trial in trials)),
        "stages": {stage.name: stage_summary(stage, trials) for stage in sweep.stages},
        "winner": values,
        "report": str(file),
        "tensorboard": f"{job.storage.uri}/{job.name}/tensorboard",
    }
