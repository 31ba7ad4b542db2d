"""Search for better settings: `python ray_jobs/sweep.py csd`, as `warmline sweep csd`."""

import logging
import math
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ray.train import Checkpoint

from corpora.errors import InputError
from ray_jobs.cluster.connection import ray_session
from ray_jobs.deploy import deploy, require_cluster
from ray_jobs.entry import run_as_command
from ray_jobs.options import JobOptions
from ray_jobs.train.checkpoints import is_whole, read_state
from ray_jobs.train.course import Course, RecipeMaker
from ray_jobs.train.ddp import train
from ray_jobs.train.job import Job, open_job
from ray_jobs.train.register import bundled, evaluate_and_register
from ray_jobs.tune.plan import (
    more_validations,
    share_out,
    side_by_side,
    worth_sweeping,
)
from ray_jobs.tune.search import Allowance, search
from ray_jobs.tune.trial_log import TrialLog
from tune_spaces.report import report, stage_summary
from tune_spaces.space import Stage, load_space
from tune_spaces.trial import Trial, best_of
from warmline.home import private_home
from warmline.settings import flatten
from warmline.tracking.run import Run

log = logging.getLogger("warmline")


@dataclass(frozen=True)
class SweepOptions:
    trials: int = 16
    seconds: float = math.inf
    concurrency: int | None = None
    space: Path | None = None
    deploy: bool = False


def check_and_sweep(
    course_for: Callable[[JobOptions], Course], job: JobOptions, options: SweepOptions
) -> dict[str, Any]:
    """A silent dry run comes first, so that a bad space is refused before any download."""
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        sweep(course_for(replace(job, dry_run=True)), options)
    finally:
        log.setLevel(level)
    return sweep(course_for(job), options)


def sweep(course: Course, options: SweepOptions) -> dict[str, Any]:
    plan, corpus = course.plan, course.corpus
    if options.deploy:
        require_cluster()
    if not any(conversation.reply_positions for conversation in corpus.valid):
        raise InputError("A sweep compares trials on the validation split, which has no reply.")
    settings = dict(flatten(plan.settings.to_dict()))
    stages = load_space(plan.family.name, options.space, settings, plan.changed)
    stages = worth_sweeping(stages, plan, corpus)
    placement, at_once = side_by_side(plan, options.trials, options.concurrency)
    plan = plan.changed(more_validations(stages, plan))
    plan = plan.trained_by(placement.workers)
    space = {stage.name: {k: str(d) for k, d in stage.distributions.items()} for stage in stages}
    if plan.options.dry_run:
        return plan.to_dict() | {"space": space}
    ranges = dict(flatten(space, "space."))
    ranges["swept"] = ", ".join(key for each in space.values() for key in each)
    job = open_job(plan, {**course.inputs, "job": "sweep", **ranges})

    if not job.result:
        together = replace(placement, workers=at_once * placement.workers)
        with plan.preflight(together), job.tracked() as run, ray_session(plan.placement.cpus):
            make_recipe = course.prepare()
            shares = share_out(stages, make_recipe(plan.settings.model).phase_names, options.trials)
            with TrialLog(job, run) as ledger:
                checkpoint = _search(ledger, shares, make_recipe, options)
            summary = _report(job, run, [stage for stage, _ in shares], ledger)
            winner = make_recipe(job.plan.settings.model).assemble(read_state(checkpoint).finished)
            with bundled(job, winner, corpus.train) as bundle:
                job.finish(summary | evaluate_and_register(job, run, bundle, corpus))
    assert job.result is not None
    if not options.deploy:
        return job.result
    cards = {"accelerator": plan.options.accelerator} if plan.options.accelerator else {}
    # The champion is served, and the winner is champion only if it earned that.
    return job.result | {"deployed": deploy([plan.family.name], cards)}


def _search(
    ledger: TrialLog,
    shares: list[tuple[Stage, int]],
    make_recipe: RecipeMaker,
    options: SweepOptions,
) -> Checkpoint:
    """Each stage builds on the last one's winner. The job's plan ends with all winning values."""
    job, checkpoint, end = ledger.job, None, time.time() + options.seconds
    for at, (stage, trials) in enumerate(shares):
        # Once a later stage has built on this one's winner, a resumed sweep must not change it.
        if not any(ledger.of(later) for later, _ in shares[at + 1 :]):
            placement, at_once = side_by_side(job.plan, trials, options.concurrency)
            log.info("Stage %s: %s trials, for %s", stage.name, trials, stage.objective.description)
            log.info("Trials run %s at a time, each on %s", at_once, placement)
            deadline = time.time() + (end - time.time()) / (len(shares) - at)
            each = replace(job, plan=replace(job.plan, placement=placement))
            allowance = Allowance(trials, at_once, deadline)
            search(each, stage, make_recipe, checkpoint, ledger, allowance)
        if (winner := best_of(stage, ledger.trials)) is None:
            error = ledger.of(stage)[0].error
            raise InputError(f"Every trial of the {stage.name} stage failed. The first: {error}")
        job.plan = job.plan.changed(winner.values)
        checkpoint = _whole_checkpoint(ledger, stage, winner, make_recipe, checkpoint)
    assert checkpoint is not None
    return checkpoint


def _whole_checkpoint(
    ledger: TrialLog,
    stage: Stage,
    winner: Trial,
    make_recipe: RecipeMaker,
    start: Checkpoint | None,
) -> Checkpoint:
    """The winner's checkpoint. If that is damaged, the winner trains again what was lost."""
    job = ledger.job
    checkpoint = Checkpoint(winner.checkpoint, job.storage.files)
    if is_whole(checkpoint):
        return checkpoint
    log.warning("The checkpoint of %s is damaged, so that trial is resumed.", winner.name)
    recipe = make_recipe(job.plan.settings.model)
    trained = train(job, ledger.run, recipe, name=winner.name, only=stage.phases, start=start)
    winner.checkpoint = trained.checkpoint.path
    ledger.store()
    return trained.checkpoint


def _report(job: Job, run: Run, stages: list[Stage], ledger: TrialLog) -> dict[str, Any]:
    origin, file = job.plan.provenance, private_home() / "reports" / f"{job.name}.html"
    sizes = ", ".join(f"{count:,} {split}" for split, count in origin.sizes.items())
    facts = (
        f"{job.plan.family.name}, {origin.preset} preset, on {origin.data}: {sizes} conversations."
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(report(f"Sweep {job.name}", facts, stages, ledger.trials), encoding="utf-8")
    run.log_file(file)
    run.log_json(origin.settings, "settings.yaml")
    winners = [trial for stage in stages if (trial := best_of(stage, ledger.trials))]
    values = {key: value for trial in winners for key, value in trial.values.items()}
    run.log_parameters({f"winner.{key}": value for key, value in values.items()})
    return {
        "trials": dict(Counter(trial.status for trial in ledger.trials)),
        "stages": {stage.name: stage_summary(stage, ledger.trials) for stage in stages},
        "winner": values,
        "report": str(file),
        "tensorboard": f"{job.storage.uri}/{job.name}/tensorboard",
    }


if __name__ == "__main__":
    run_as_command("sweep")
