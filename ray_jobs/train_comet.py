"""Train our COMET: `python ray_jobs/train_comet.py`, with the options of `warmline train comet`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from models.comet.recipe import CometRecipe
from ray_jobs.cluster.connection import ray_session
from ray_jobs.data.triples import read_triples, some_of
from ray_jobs.entry import run_as_command
from ray_jobs.evaluate.comet_scoring import (
    Beams,
    Query,
    ask,
    queries_of,
    read_published,
    tail_scores,
)
from ray_jobs.options import JobOptions
from ray_jobs.train.ddp import train
from ray_jobs.train.job import open_job
from ray_jobs.train.plan import plan_job
from ray_jobs.train.register import bundled, register


def train_comet(options: JobOptions, compare: Path | None = None) -> dict[str, Any]:
    data = read_triples(options)
    compared = some_of(read_published(compare), options.limit) if compare else []
    plan = plan_job("comet", options, data)
    plan = plan.trained_by(plan.placement.workers)
    if options.dry_run:
        return plan.to_dict()
    job = open_job(plan)
    if job.result:
        return job.result
    config, split = plan.settings.model, plan.settings.run.evaluation.split
    held_out = some_of(queries_of(data.splits[split]), config.max_scored)
    start = str(plan.init.model_folder) if plan.init else None
    recipe = CometRecipe(config, data.splits["train"], data.splits["valid"], start)

    with plan.preflight(), job.tracked() as run, ray_session(plan.placement.cpus):
        trained = train(job, run, recipe)
        with bundled(job, recipe.assemble(trained.state.finished)) as bundle:
            answers = ask(bundle.load_model(), held_out + compared, plan.placement)
            metrics = _scores(split, held_out, [answers[query.key] for query in held_out])
            metrics |= _scores("compared", compared, [answers[query.key] for query in compared])
            metrics |= _scores("published", compared, [query.published for query in compared])
            samples = [
                {"query": " ".join(q.key), "reference": list(q.tails), "beams": answers[q.key]}
                for q in some_of(held_out, 10)
            ]
            return register(job, run, bundle, metrics, samples)


def _scores(name: str, queries: Sequence[Query], beams: Sequence[Beams]) -> dict[str, float]:
    scores = {"queries": len(queries), **tail_scores(queries, beams)} if queries else {}
    return {f"{name}/{metric}": value for metric, value in scores.items()}


if __name__ == "__main__":
    run_as_command("train", "comet")
