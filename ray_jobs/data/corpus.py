"""Reads a job's corpus before Ray starts, and keeps private data out of the job's log."""

import logging
from dataclasses import replace

from corpora.corpus import Corpus, ParsedCorpus
from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.quality_warnings import content_warnings
from corpora.samples import sample_path
from ray_jobs.options import DataOptions
from warmline.bundle.families import FAMILIES
from warmline.home import corpora_dir

log = logging.getLogger("warmline")


def read_corpus(family: str, options: DataOptions) -> Corpus:
    corpus = load_corpus(
        sample_path(family) if options.data is None else options.data,
        options.reading,
        limit=options.limit,
        fraction=options.fraction,
        fetched=corpora_dir(),
    )
    log_notes(corpus)
    corpus = redact(corpus)
    # A sample named by its path may be the other family's, so that one keeps its own name.
    if corpus.origin == "sample" and (options.data is None or corpus.name == family):
        name = f"the bundled {family} sample (model-written and model-labelled)"
        corpus = replace(corpus, name=name, licence="Apache-2.0")
    for warning in content_warnings(corpus, FAMILIES[family].language) if options.data else ():
        log.warning("%s", warning)
    log.info("Read %s: %s conversations", corpus.name, split_sizes(corpus))
    return corpus


def log_notes(corpus: Corpus | ParsedCorpus) -> None:
    """Log what reading skipped or guessed. Of private data, only counts are logged."""
    if corpus.origin != "private":
        for note in corpus.notes:
            log.warning("%s", note)
    elif corpus.note_counts:
        for what, count in corpus.note_counts.items():
            log.warning("%s (%s)", what, "once" if count == 1 else f"{count:,} times")
        log.warning("`warmline inspect` on the same data shows the files, lines and names.")


def redact(corpus: Corpus) -> Corpus:
    """Drop private data's notes and its name, which is a file's and so often a resident's."""
    if corpus.origin != "private":
        return corpus
    return replace(corpus, name="private data", notes=())


def check_splits(corpus: Corpus) -> list[str]:
    """Refuse a corpus with nothing to learn, and return notes on what limits its scores."""
    replies = {
        split: any(conversation.reply_positions for conversation in conversations)
        for split, conversations in corpus.splits.items()
    }
    if not replies["train"]:
        raise InputError(
            f"There is no listener's reply to train on. {corpus.name} has {split_sizes(corpus)} "
            "conversations, and none in train has a listener's turn after another turn."
        )
    consequences = {"valid": "training cannot stop early", "test": "the model is not tested"}
    notes = [
        f"The {split} split has no reply ({split_sizes(corpus)} conversations), so {consequence}."
        for split, consequence in consequences.items()
        if not replies[split]
    ]
    if not (corpus.valid or corpus.test):
        notes[-1] += " A file named as the train split is not divided; one with another name is."
    if count := corpus.unreviewed["valid"] + corpus.unreviewed["test"]:
        notes.append(
            f"{count:,} validation and test labels are model-labelled and not reviewed. Scores "
            "against them measure agreement with the model that gave them."
        )
    return notes


def split_sizes(corpus: Corpus) -> str:
    return ", ".join(f"{len(part):,} {split}" for split, part in corpus.splits.items())
