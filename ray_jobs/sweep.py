"""Searches for better settings. `python ray_jobs/sweep.py csd` is `warmline sweep csd`.

The spaces of λ, γ and the learning rates are in `tune_spaces/FAMILY.yaml`.
"""

from dataclasses import replace
from typing import Any

from ray_jobs.data.corpus import read_corpus
from ray_jobs.deploy import deploy, require_cluster
from ray_jobs.evaluate.champion_comparison import compare_with_champion
from ray_jobs.evaluate.scoring import evaluate_bundle
from ray_jobs.families import STEPS
from ray_jobs.options import CsdOptions, DcksOptions, JobOptions, SweepOptions
from ray_jobs.train.checkpoints import read_state
from ray_jobs.train.job import open_job
from ray_jobs.train.plan import log_once
from ray_jobs.train.register import register, write_bundle
from ray_jobs.tune.plan import plan_sweep
from ray_jobs.tune.stages import run_stages, write_sweep_report
from ray_jobs.tune.trial_log import TrialLog
from warmline.command_line import run_script


def sweep_csd(options: CsdOptions, search: SweepOptions) -> dict[str, Any]:
    """Sweep λ on the encoders, then γ on the decoder."""
    return sweep("csd", options, search)


def sweep_dcks(options: DcksOptions, search: SweepOptions) -> dict[str, Any]:
    """Sweep γ and the learning rate."""
    return sweep("dcks", options, search)


def sweep(family: str, options: JobOptions, search: SweepOptions) -> dict[str, Any]:
    if search.deploy:
        require_cluster()
    steps, corpus = STEPS[family], read_corpus(family, options)
    with log_once():
        # A dry run comes first, so that a bad space is refused before any download.
        sweep_plan = plan_sweep(steps.plan(replace(options, dry_run=True), corpus), corpus, search)
        if options.dry_run:
            return sweep_plan.plan.to_dict() | {
                "space": sweep_plan.for_model(sweep_plan.plan).space
            }
        sweep_plan = plan_sweep(steps.plan(options, corpus), corpus, search)
    job = open_job(sweep_plan.plan, sweep_plan.identity)

    result = job.result  # set if --resume found that the sweep has finished
    if not result:
        with (
            job.start(sweep_plan.placement) as run,  # Ray, and an MLflow run
            steps.prepare_data(job.plan, corpus) as make_recipe,  # Ray Data, once for all trials
        ):
            phases = make_recipe(job.plan.settings.model).phase_names
            sweep_plan = sweep_plan.for_model(job.plan).for_phases(phases)
            with TrialLog(job, run) as trials:  # a child MLflow run for each trial
                checkpoint = run_stages(sweep_plan, make_recipe, trials)  # Ray Tune over Ray Train
            summary = write_sweep_report(sweep_plan, trials)
            recipe = make_recipe(job.plan.settings.model)  # the plan now has the winning values
            winner = recipe.assemble(read_state(checkpoint).finished)
            with write_bundle(job.plan, winner, corpus.train) as bundle:
                scores = evaluate_bundle(job.plan, bundle, corpus)  # Ray Data
                decision = compare_with_champion(job.plan, run, bundle, corpus, scores)
                version = register(job, run, bundle, scores.metrics, scores.samples, decision)
                result = job.finish(summary | version)
    if search.deploy:  # Ray Serve gets the champion, which is the winner only if it earned that
        return result | {"deployed": deploy([family], {"accelerator": options.accelerator})}
    return result


if __name__ == "__main__":
    run_script({"csd": sweep_csd, "dcks": sweep_dcks})
