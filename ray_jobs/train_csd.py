"""Trains CSD. `python ray_jobs/train_csd.py` takes the options of `warmline train csd`."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from corpora.conversation import LABELS
from corpora.corpus import Corpus
from corpora.errors import InputError
from corpora.quality_warnings import content_warnings
from models.csd.recipe import CsdRecipe
from ray_jobs.data.corpus import check_splits, read_corpus
from ray_jobs.data.lexicons import build_lexicons, ratings_digest, read_ratings
from ray_jobs.data.training_data import for_workers, training_folder
from ray_jobs.evaluate.champion_comparison import compare_with_champion
from ray_jobs.evaluate.scoring import evaluate_bundle
from ray_jobs.options import CsdOptions
from ray_jobs.train.ddp import train
from ray_jobs.train.job import open_job
from ray_jobs.train.plan import Plan, RecipeFactory, plan_job
from ray_jobs.train.register import register, write_bundle
from warmline.bundle.families import FAMILIES
from warmline.command_line import run_script
from warmline.settings import flatten

log = logging.getLogger("warmline")


def train_csd(options: CsdOptions) -> dict[str, Any]:
    """Prepare, train, evaluate and register CSD."""
    corpus = read_corpus("csd", options)
    plan = plan_csd(options, corpus)
    if options.dry_run:
        return plan.to_dict()
    job = open_job(plan)
    if job.result:  # --resume found that the run has finished
        return job.result

    with (
        job.start() as run,  # Ray, and an MLflow run
        prepare_csd_data(plan, corpus) as make_recipe,  # Ray Data: Jiagu
    ):
        recipe = make_recipe(job.plan.settings.model)
        trained = train(job, run, recipe)  # Ray Train: DDP
        model = recipe.assemble(trained.state.finished)
        with write_bundle(job.plan, model, corpus.train) as bundle:
            scores = evaluate_bundle(plan, bundle, corpus)  # Ray Data
            decision = compare_with_champion(plan, run, bundle, corpus, scores)
            return register(job, run, bundle, scores.metrics, scores.samples, decision)  # MLflow


def plan_csd(options: CsdOptions, corpus: Corpus) -> Plan:
    """Resolve the settings, base models and workers. Bad input is refused here, before Ray."""
    if options.base:  # It comes first, so that a row of `reproduce` keeps its own model.
        base = f"decoder.model={json.dumps(options.base)}"
        options = replace(options, assignments=(base, *options.assignments))
    ratings = read_ratings(options.emobank)
    notes = check_splits(corpus) + _missing_label_notes(corpus, options)
    data_settings = dict(flatten(asdict(corpus.labels), "labels."))
    if not (options.init or options.teacher):  # a model that is continued keeps its language
        data_settings["language"] = FAMILIES["csd"].language_for(corpus.train)
    if ratings is None and data_settings.get("language") != "en":
        notes.append("Without --emobank, η_emo comes from Jiagu's sentiment.")
    plan = plan_job("csd", options, corpus, notes, data_settings)
    if data_settings.get("language", plan.language) != plan.language:
        log.warning(
            "The text is mostly %s, but language is %s.", data_settings["language"], plan.language
        )
    if plan.settings.model.labels != corpus.labels:
        raise InputError("The labels' values are needed to read the data. Give them in --labels.")
    return replace(plan, knowledge=ratings, inputs={"emobank": ratings_digest(ratings)})


@contextmanager
def prepare_csd_data(plan: Plan, corpus: Corpus) -> Iterator[RecipeFactory]:
    """Analyse the corpus with Jiagu, and yield the function from a config to a recipe."""
    init = plan.init.load_model() if plan.init else None
    if init:
        # Its vocabulary is fixed, and a tiny model's holds only the characters that it has met.
        warnings = content_warnings(corpus, None, init.vocabulary.table)
        for warning in set(warnings) - set(content_warnings(corpus)):
            log.warning("%s", warning)
    with training_folder() as folder:
        analyses, lexicon = build_lexicons(
            corpus, plan.knowledge, plan.capacity, folder / "jiagu.arrow"
        )
        yield partial(
            CsdRecipe,
            train=for_workers(corpus.train, folder / "train.arrow"),
            valid=for_workers(corpus.valid, folder / "valid.arrow"),
            analyses=analyses,
            lexicon=lexicon,
            init=init,
            distil=bool(plan.options.teacher),
        )


def _missing_label_notes(corpus: Corpus, options: CsdOptions) -> list[str]:
    if options.teacher:  # a student takes its teacher's classifiers
        return []
    present = {name for each in corpus.train for turn in each.turns for name in turn.labels}
    effect = "its classifier, label token and plan are off"
    if options.init:
        effect += ", unless the --init model has that classifier"
    missing = [name for name in LABELS if name not in present]
    return [f"The training split has no {name} label, so {effect}." for name in missing]


if __name__ == "__main__":
    run_script(train_csd)
