"""Reads a job's corpus before Ray starts, and keeps private data out of the job's log."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from corpora.conversation import LabelScheme
from corpora.corpus import Corpus, ParsedCorpus
from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.quality_warnings import content_warnings
from corpora.samples import sample_path
from ray_jobs.cluster.storage import Storage
from ray_jobs.options import DataOptions, JobOptions
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES, family_of_sample
from warmline.bundle.provenance import UNMASKED_NOTE
from warmline.deidentification.masking import mask_corpus
from warmline.home import corpora_dir
from warmline.model_lookup import find_bundle

log = logging.getLogger("warmline")
_TINY_LIMIT = 32


def read_corpus(family: str, options: DataOptions, model: Bundle | None = None) -> Corpus:
    """``model`` is the one that will be scored or continued, and supplies its own label values."""
    if isinstance(options, JobOptions) and (name := options.teacher or options.init):
        model = find_bundle(name)
    reading, sample = options.reading, family
    if model and model.family.name == family:
        reading = replace(reading, model_labels=model.labels.custom)
        sample = family_of_sample(model.language)
    if options.data is None and reading.scheme.custom:
        raise InputError("Give --data. The bundled sample does not have these labels' values.")
    corpus = load_corpus(
        sample_path(sample) if options.data is None else options.data,
        reading,
        limit=limit_of(options),
        fraction=options.fraction,
        fetched=corpora_dir(),
    )
    corpus = without_private_details(corpus, options)
    # A sample named by its path may be the other family's, so that one keeps its own name.
    if corpus.origin == "sample" and (options.data is None or corpus.name == sample):
        name = f"the bundled {sample} sample (model-written and model-labelled)"
        corpus = replace(corpus, name=name, licence="Apache-2.0")
    language = model.language if model else FAMILIES[family].language_for(corpus.train)
    for warning in content_warnings(corpus, language) if options.data else ():
        log.warning("%s", warning)
    log.info("Read %s: %s conversations", corpus.name, split_sizes(corpus))
    return corpus


def limit_of(options: DataOptions) -> int | None:
    """`tiny` on the sample only shows that a job runs, so by default it reads little of it."""
    is_tiny = isinstance(options, JobOptions) and options.preset == "tiny"
    is_trial = is_tiny and options.data is None and options.fraction == 1
    return options.limit or (_TINY_LIMIT if is_trial else None)


def require_same_labels(model: Bundle, scheme: LabelScheme, names: Iterable[str]) -> None:
    """Refuse data in which one of these labels has other values than the model's classifier."""
    classifiers_of = model.family.turn_labels_of
    for name in names:
        differs = set(model.labels[name]) != set(scheme[name])
        if differs and classifiers_of and name in classifiers_of(model.model_folder):
            raise InputError(
                f"The data's {name} values are not those of {model.name}, which are: "
                f"{', '.join(model.labels[name])}."
            )


def log_notes(corpus: Corpus | ParsedCorpus) -> None:
    """Log what reading skipped or guessed. Of private data, only counts are logged."""
    if corpus.origin != "private":
        for note in corpus.notes:
            log.warning("%s", note)
    elif corpus.note_counts:
        for what, count in corpus.note_counts.items():
            log.warning("%s (%s)", what, "once" if count == 1 else f"{count:,} times")
        log.warning("`warmline inspect` on the same data shows the files, lines and names.")


def without_private_details(corpus: Corpus, options: DataOptions) -> Corpus:
    """Mask private data's text, log the notes of reading, and drop what names its files."""
    if corpus.origin == "private":
        corpus = replace(corpus, unmasked_fingerprint=corpus.fingerprint)
    masked, details = mask_corpus(corpus, options.names)
    if _resumes_unmasked_run(masked, options):
        corpus = replace(corpus, kept_unmasked=True)
    else:
        counts = {f"Masked a {kind}": found.total() for kind, found in details.items() if found}
        corpus = replace(masked, note_counts=corpus.note_counts | counts)
    log_notes(corpus)
    return redact(corpus)


def _resumes_unmasked_run(masked: Corpus, options: DataOptions) -> bool:
    """Whether `--resume` means a run that release 0.1.0, which did not mask, began on this data."""
    if not isinstance(options, JobOptions) or not options.resume or options.names:
        return False
    if masked.unmasked_fingerprint in ("", masked.fingerprint):
        return False
    storage, runs = Storage(options.storage), []
    for name in [options.name] if options.name else storage.runs():
        with suppress(InputError):  # `open_job` reports a damaged run.
            if (record := storage.read(name)) and (options.name or not record["result"]):
                runs.append(record["identity"]["fingerprint"])
    return masked.unmasked_fingerprint in runs and masked.fingerprint not in runs


def redact(corpus: Corpus) -> Corpus:
    """Drop private data's notes and its name, which is a file's and so often a resident's."""
    if corpus.origin != "private":
        return corpus
    return replace(corpus, name="private data", notes=(), participants=frozenset())


def check_splits(corpus: Corpus) -> list[str]:
    """Refuse a corpus with nothing to learn, and return notes on its gaps and its scores."""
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
    if left_out := [f"{reason} ({count:,})" for reason, count in corpus.left_out.items()]:
        notes.append(f"Not all of the files' text was read. {'. '.join(left_out)}.")
    if corpus.kept_unmasked:
        notes.append(UNMASKED_NOTE)
    return notes


def split_sizes(corpus: Corpus) -> str:
    return ", ".join(f"{len(part):,} {split}" for split, part in corpus.splits.items())
