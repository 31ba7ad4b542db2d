"""Train CSD: `python ray_jobs/train_csd.py`, with the options of `warmline train csd`."""

from pathlib import Path
from typing import Any

from corpora.conversation import LABELS
from corpora.corpus import Corpus
from corpora.emobank import read_emobank
from models.csd.recipe import CsdRecipe
from ray_jobs.cluster.connection import ray_session
from ray_jobs.entry import run_as_command
from ray_jobs.options import JobOptions
from ray_jobs.steps.job import open_job
from ray_jobs.steps.lexicons import jiagu_stage, prepare_lexicons
from ray_jobs.steps.planning import plan_job
from ray_jobs.steps.publishing import bundled, evaluate_and_register
from ray_jobs.steps.reading import read_corpus, require_replies
from ray_jobs.steps.training import train


def train_csd(options: JobOptions, emobank: Path | None = None) -> dict[str, Any]:
    corpus = read_corpus("csd", options)
    ratings = read_emobank(emobank) if emobank else None
    notes = require_replies(corpus) + absent_labels(corpus, options)
    if ratings is None:
        notes.append("Without --emobank, η_emo comes from Jiagu's sentiment.")
    plan = plan_job("csd", options, corpus, notes)
    if options.dry_run:
        return plan.to_dict()
    job = open_job(plan, {"emobank": jiagu_stage(ratings).key["emobank"]})
    if job.result:
        return job.result

    with job.tracked() as run, ray_session(plan.placement.cpus):
        prepared = prepare_lexicons(corpus, ratings, plan.capacity.cpus)
        recipe = CsdRecipe(
            plan.settings.model,
            corpus.train,
            corpus.valid,
            prepared.analyses,
            prepared.lexicon,
            init=plan.init.load_model() if plan.init else None,
        )
        trained = train(job, run, recipe)
        with bundled(job, recipe.assemble(trained.state.finished), corpus.train) as bundle:
            return evaluate_and_register(job, run, bundle, corpus)


def absent_labels(corpus: Corpus, options: JobOptions) -> list[str]:
    present = {name for c in corpus.train for turn in c.turns for name in turn.labels}
    effect = "its classifier, label token and plan are off"
    if options.init:
        effect += ", unless the --init model has that classifier"
    return [f"No training turn has a {n} label, so {effect}." for n in LABELS if n not in present]


if __name__ == "__main__":
    run_as_command("train", "csd")
