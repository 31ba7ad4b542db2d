"""Loading what ``--data`` names as a corpus: read it, split it and subsample it."""

from pathlib import Path

from corpora.conversation import Conversation
from corpora.corpus import SPLITS, Corpus
from corpora.errors import InputError
from corpora.options import ReadOptions
from corpora.reading import read_conversations
from corpora.sequences import Spool
from corpora.splitting import split_of_digest, subsample, text_digest


def load_corpus(
    data: str | Path,
    options: ReadOptions | None = None,
    *,
    limit: int | None = None,
    fraction: float = 1.0,
    fetched: Path | None = None,
) -> Corpus:
    """Read a file, a folder, ``hf:NAME`` or the name of a corpus in the ``fetched`` folder.

    ``fraction`` keeps that share of the training conversations, and then ``limit`` keeps that
    many of each split.
    """
    if limit is not None and limit < 1:
        raise InputError(f"--limit must be 1 or more, not {limit}.")
    if not 0 < fraction <= 1:
        raise InputError(f"--fraction must be above 0 and at most 1, not {fraction}.")
    parsed = read_conversations(data, options, fetched=fetched)
    whole = {split: Spool[Conversation]() for split in SPLITS}
    for conversation in parsed.conversations:
        split = parsed.splits.get(conversation.id) or split_of_digest(text_digest(conversation))
        whole[split].append(conversation)
    counts = {split: len(conversations) for split, conversations in whole.items()}
    counts["train"] = max(1, round(fraction * counts["train"]))
    splits = {s: subsample(whole[s], min(count, limit or count)) for s, count in counts.items()}
    return Corpus(
        name=parsed.name,
        train=splits["train"],
        valid=splits["valid"],
        test=splits["test"],
        licence=parsed.licence,
        notes=parsed.notes,
        note_counts=parsed.note_counts,
        model_labelled=frozenset(parsed.model_labelled),
        origin=parsed.origin,
        labels=parsed.labels,
        participants=parsed.participants,
    )
