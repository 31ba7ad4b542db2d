"""Trains DCKS. `python ray_jobs/train_dcks.py` takes the options of `warmline train dcks`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from corpora.corpus import Corpus
from models.dcks.exchanges import all_asked, emotions_of, exchanges
from models.dcks.recipe import DcksRecipe
from models.knowledge import Inferences
from ray_jobs.data.corpus import check_splits, read_corpus
from ray_jobs.data.knowledge import write_knowledge
from ray_jobs.data.training_data import for_workers, training_folder
from ray_jobs.evaluate.champion_comparison import compare_with_champion
from ray_jobs.evaluate.scoring import evaluate_bundle
from ray_jobs.options import DcksOptions
from ray_jobs.train.ddp import train
from ray_jobs.train.job import open_job
from ray_jobs.train.knowledge_source import (
    check_knowledge_model,
    choose_knowledge_model,
    tokenizer_exchanges,
    with_knowledge_setting,
)
from ray_jobs.train.plan import Plan, RecipeFactory, plan_job
from ray_jobs.train.register import register, write_bundle
from warmline.command_line import run_script


def train_dcks(options: DcksOptions) -> dict[str, Any]:
    """Prepare, train, evaluate and register DCKS."""
    corpus = read_corpus("dcks", options)
    plan = plan_dcks(options, corpus)
    if options.dry_run:
        return plan.to_dict()
    job = open_job(plan)
    if job.result:  # --resume found that the run has finished
        return job.result

    with (
        job.start() as run,  # Ray, and an MLflow run
        prepare_dcks_data(plan, corpus) as make_recipe,  # Ray Data: COMET
    ):
        recipe = make_recipe(job.plan.settings.model)
        trained = train(job, run, recipe)  # Ray Train: DDP
        model = recipe.assemble(trained.state.finished)
        with write_bundle(job.plan, model, corpus.train) as bundle:
            scores = evaluate_bundle(plan, bundle, corpus)  # Ray Data
            decision = compare_with_champion(plan, run, bundle, corpus, scores)
            return register(job, run, bundle, scores.metrics, scores.samples, decision)  # MLflow


def plan_dcks(options: DcksOptions, corpus: Corpus) -> Plan:
    """Resolve the settings, models and workers. Bad input is refused here, before Ray."""
    notes = check_splits(corpus) + _missing_emotion_notes(corpus, options)
    plan = plan_job("dcks", with_knowledge_setting(options), corpus, notes)
    check_knowledge_model(plan)
    if not options.dry_run:
        plan = choose_knowledge_model(plan, corpus)
    return replace(plan, inputs={"knowledge": plan.knowledge and plan.knowledge.fingerprint})


@contextmanager
def prepare_dcks_data(plan: Plan, corpus: Corpus) -> Iterator[RecipeFactory]:
    """Infer each utterance's knowledge, and yield the function from a config to a recipe."""
    max_valid = plan.settings.model.schedule.max_valid
    with training_folder() as folder:
        training = exchanges(for_workers(corpus.train, folder / "train.arrow"))
        valid = exchanges(for_workers(corpus.valid, folder / "valid.arrow"), max_valid)
        inferences: Mapping[str, Inferences] = {}
        if plan.knowledge:
            utterances, file = all_asked(chain(training, valid)), folder / "knowledge.arrow"
            inferences = write_knowledge(plan.knowledge, utterances, plan.placement, file)
        yield partial(
            DcksRecipe,
            train=training,
            valid=valid,
            inferences=inferences,
            source=plan.knowledge,
            init=plan.init.load_model() if plan.init else None,
            distil=bool(plan.options.teacher),
            vocabulary=tokenizer_exchanges(training, corpus.origin),
        )


def _missing_emotion_notes(corpus: Corpus, options: DcksOptions) -> list[str]:
    if emotions_of(exchanges(corpus.train)):
        return []
    effect = "the emotion head and the selection of knowledge are off"
    if options.init or options.teacher:
        effect += ", unless the model that it starts from has them"
    return [f"The training conversations have fewer than two emotion labels, so {effect}."]


if __name__ == "__main__":
    run_script(train_dcks)
