"""Train DCKS: `python ray_jobs/train_dcks.py`, with the options of `warmline train dcks`."""

from typing import Any

from corpora.corpus import Corpus
from models.dcks.exchanges import emotions_of, exchanges, utterances_of
from models.dcks.recipe import DcksRecipe
from ray_jobs.cluster.connection import ray_session
from ray_jobs.entry import run_as_command
from ray_jobs.options import JobOptions
from ray_jobs.steps.job import open_job
from ray_jobs.steps.knowledge import knowledge_stage, prepare_knowledge
from ray_jobs.steps.knowledge_choice import choose_knowledge, naming_knowledge
from ray_jobs.steps.planning import plan_job
from ray_jobs.steps.publishing import bundled, evaluate_and_register
from ray_jobs.steps.reading import read_corpus, require_replies
from ray_jobs.steps.training import train


def train_dcks(options: JobOptions, knowledge: str | None = None) -> dict[str, Any]:
    corpus = read_corpus("dcks", options)
    notes = require_replies(corpus) + absent_emotions(corpus, options)
    plan = plan_job("dcks", naming_knowledge(options, knowledge), corpus, notes)
    if options.dry_run:
        return plan.to_dict()
    config = plan.settings.model
    lessons, checks = exchanges(corpus.train), exchanges(corpus.valid, config.schedule.max_valid)
    plan, engine = choose_knowledge(plan, utterances_of(lessons))
    job = open_job(plan, {"knowledge": engine and engine.fingerprint})
    if job.result:
        return job.result

    with job.tracked() as run, ray_session(plan.placement.cpus):
        inferences = {}
        if engine:
            stage = knowledge_stage(engine, plan.placement.device)
            inferences = prepare_knowledge(stage, utterances_of(lessons + checks), plan.placement)
        init = plan.init.load_model() if plan.init else None
        recipe = DcksRecipe(config, lessons, checks, inferences, engine, init)
        trained = train(job, run, recipe)
        with bundled(job, recipe.assemble(trained.state.finished)) as bundle:
            return evaluate_and_register(job, run, bundle, corpus)


def absent_emotions(corpus: Corpus, options: JobOptions) -> list[str]:
    if emotions_of(exchanges(corpus.train)):
        return []
    unless = ", unless the --init model has them" if options.init else ""
    return [
        "The training conversations have fewer than two emotion labels, so the emotion head and "
        f"the selection of knowledge are off{unless}."
    ]


if __name__ == "__main__":
    run_as_command("train", "dcks")
