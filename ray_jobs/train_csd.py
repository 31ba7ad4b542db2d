"""Train CSD: `python ray_jobs/train_csd.py`, with the options of `warmline train csd`."""

import logging
from functools import partial
from pathlib import Path
from typing import Any

from corpora.conversation import LABELS
from corpora.corpus import Corpus
from corpora.health import content_warnings
from models.csd.recipe import CsdRecipe
from ray_jobs.cluster.memory import WORKER_GIB
from ray_jobs.data.corpus import read_corpus, require_replies
from ray_jobs.data.lexicons import jiagu_stage, prepare_lexicons, read_ratings
from ray_jobs.entry import run_as_command
from ray_jobs.options import JobOptions
from ray_jobs.train.course import Course, RecipeMaker, train_and_register
from ray_jobs.train.plan import plan_job

log = logging.getLogger("warmline")


def train_csd(options: JobOptions, emobank: Path | None = None) -> dict[str, Any]:
    return train_and_register(csd_course(options, emobank))


def csd_course(options: JobOptions, emobank: Path | None) -> Course:
    corpus, ratings = read_corpus("csd", options), read_ratings(emobank)
    notes = require_replies(corpus) + absent_labels(corpus, options)
    if ratings is None:
        notes.append("Without --emobank, η_emo comes from Jiagu's sentiment.")
    plan = plan_job("csd", options, corpus, notes)

    init = plan.init.load_model() if plan.init and not options.dry_run else None
    if init:
        # Its vocabulary is fixed, and a tiny model's holds only the characters that it has met.
        known = init.vocabulary.table
        for warning in set(content_warnings(corpus, None, known)) - set(content_warnings(corpus)):
            log.warning("%s", warning)

    def prepare() -> RecipeMaker:
        actors = plan.capacity.within_memory(plan.capacity.cpus, WORKER_GIB)
        prepared = prepare_lexicons(corpus, ratings, actors)
        return partial(
            CsdRecipe,
            train=corpus.train,
            valid=corpus.valid,
            analyses=prepared.analyses,
            lexicon=prepared.lexicon,
            init=init,
            taught=bool(options.teacher),
        )

    return Course(plan, corpus, prepare, {"emobank": jiagu_stage(ratings).key["emobank"]})


def absent_labels(corpus: Corpus, options: JobOptions) -> list[str]:
    present = {name for c in corpus.train for turn in c.turns for name in turn.labels}
    effect = "its classifier, label token and plan are off"
    if options.teacher:
        return []
    if options.init:
        effect += ", unless the --init model has that classifier"
    absent = [f"{'an' if n == 'emotion' else 'a'} {n}" for n in LABELS if n not in present]
    return [f"No training turn has {each} label, so {effect}." for each in absent]


if __name__ == "__main__":
    run_as_command("train", "csd")
