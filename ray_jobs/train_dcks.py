"""Train DCKS: `python ray_jobs/train_dcks.py`, with the options of `warmline train dcks`."""

from functools import partial
from typing import Any

from corpora.corpus import Corpus
from models.dcks.exchanges import emotions_of, exchanges, utterances_of
from models.dcks.recipe import DcksRecipe
from ray_jobs.data.corpus import read_corpus, require_replies
from ray_jobs.data.knowledge import knowledge_stage, prepare_knowledge
from ray_jobs.entry import run_as_command
from ray_jobs.options import JobOptions
from ray_jobs.train.course import Course, RecipeMaker, train_and_register
from ray_jobs.train.knowledge_source import (
    check_knowledge,
    choose_knowledge,
    naming_knowledge,
    vocabulary_exchanges,
)
from ray_jobs.train.plan import plan_job
from warmline.knowledge.engine import KnowledgeEngine


def train_dcks(options: JobOptions, knowledge: str | None = None) -> dict[str, Any]:
    return train_and_register(dcks_course(options, knowledge))


def dcks_course(options: JobOptions, knowledge: str | None) -> Course:
    corpus = read_corpus("dcks", options)
    notes = require_replies(corpus) + absent_emotions(corpus, options)
    plan = plan_job("dcks", naming_knowledge(options, knowledge), corpus, notes)
    train = exchanges(corpus.train)
    # Only the turns that validation will read are given knowledge.
    valid = exchanges(corpus.valid, plan.settings.model.schedule.max_valid)
    engine: KnowledgeEngine | None = None
    check_knowledge(plan)
    vocabulary = vocabulary_exchanges(corpus)
    if not options.dry_run:
        plan, engine = choose_knowledge(plan, utterances_of(vocabulary))

    def prepare() -> RecipeMaker:
        inferences = {}
        if engine:
            stage = knowledge_stage(engine, plan.placement.device)
            inferences = prepare_knowledge(stage, utterances_of(train + valid), plan.placement)
        init = plan.init.load_model() if plan.init else None
        return partial(
            DcksRecipe,
            train=train,
            valid=valid,
            inferences=inferences,
            source=engine,
            init=init,
            taught=bool(options.teacher),
            vocabulary=vocabulary,
        )

    return Course(plan, corpus, prepare, {"knowledge": engine and engine.fingerprint})


def absent_emotions(corpus: Corpus, options: JobOptions) -> list[str]:
    if emotions_of(exchanges(corpus.train)):
        return []
    unless = (
        ", unless the model that it starts from has them" if options.init or options.teacher else ""
    )
    return [
        "The training conversations have fewer than two emotion labels, so the emotion head and "
        f"the selection of knowledge are off{unless}."
    ]


if __name__ == "__main__":
    run_as_command("train", "dcks")
