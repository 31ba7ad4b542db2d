"""Trains COMET. `python ray_jobs/train_comet.py` takes the options of `warmline train comet`."""

from typing import Any

from models.comet.recipe import CometRecipe
from ray_jobs.data.triples import read_triples, stable_sample
from ray_jobs.evaluate.comet_scoring import evaluate_comet, group_queries, read_published
from ray_jobs.options import CometOptions
from ray_jobs.train.ddp import train
from ray_jobs.train.job import open_job
from ray_jobs.train.plan import plan_job
from ray_jobs.train.register import register, write_bundle
from warmline.command_line import run_script


def train_comet(options: CometOptions) -> dict[str, Any]:
    """Train, evaluate and register a knowledge model on ATOMIC's triples."""
    triples = read_triples(options)
    published = read_published(options.compare) if options.compare else []
    plan = plan_job("comet", options, triples)
    if options.dry_run:
        return plan.to_dict()
    job = open_job(plan)
    if job.result:  # --resume found that the run has finished
        return job.result

    config, split = plan.settings.model, plan.settings.run.evaluation.split
    init_folder = str(plan.init.model_folder) if plan.init else None
    recipe = CometRecipe(config, triples.splits["train"], triples.splits["valid"], init_folder)
    held_out = stable_sample(group_queries(triples.splits[split]), config.max_scored)
    published = stable_sample(published, options.limit)
    with job.start() as run:  # Ray, and an MLflow run
        trained = train(job, run, recipe)  # Ray Train: DDP
        with write_bundle(job.plan, recipe.assemble(trained.state.finished)) as bundle:
            scores = evaluate_comet(bundle, split, held_out, published, plan.placement)  # Ray Data
            return register(job, run, bundle, scores.metrics, scores.samples)  # MLflow


if __name__ == "__main__":
    run_script(train_comet)
