"""Warnings about a corpus that is valid but would train or score badly."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator
from itertools import combinations

from corpora.conversation import LABELS, Conversation
from corpora.corpus import Corpus
from corpora.public import is_non_commercial
from corpora.read_report import list_examples
from corpora.splitting import text_digest
from corpora.statistics import HAN, count_characters, label_counts

_LANGUAGE_NAMES = {"zh": "Chinese", "en": "English"}
_MIN_LABEL_COUNT = 10
_HAN = re.compile(f"[{HAN}]")


def corpus_warnings(corpus: Corpus, language: str | None = None) -> list[str]:
    """Return every warning, with examples, for the operator. ``language`` is the model's."""
    conversations = list(corpus.conversations)
    return [
        *_coverage_warnings(corpus, conversations),
        *_label_warnings(corpus, conversations),
        *content_warnings(corpus, language, examples=True),
    ]


def content_warnings(
    corpus: Corpus,
    language: str | None = None,
    vocabulary: Container[str] | None = None,
    *,
    examples: bool = False,
) -> list[str]:
    """Return the warnings about the text itself, which a job logs before it trains.

    Ids are made from file names, so private data's warnings give only counts unless ``examples``.
    """
    characters = count_characters(corpus.conversations)
    findings = dict(_duplicates(corpus))
    findings["Unknown characters, which a model cannot read or write"] = [
        f"U+{ord(character):04X}"
        for character, _ in characters.most_common()
        if _is_unknown(character, vocabulary)
    ]
    examples = examples or corpus.origin != "private"
    warnings = [_counted(subject, items, examples) for subject, items in findings.items() if items]
    if characters["?"] > characters.total() / 4:
        warnings.append("Much of the text is '?'. Was its script missing from its encoding?")
    return [*warnings, *_language_warnings(characters, language)]


def _coverage_warnings(corpus: Corpus, conversations: list[Conversation]) -> Iterator[str]:
    if empty := [name for name, split in corpus.splits.items() if not split]:
        yield f"No conversation falls in {' or '.join(empty)}, so training will do without."
    if ids := [talk.id for talk in conversations if not talk.reply_positions]:
        yield _counted("Conversations with no listener's reply to learn from", ids, examples=True)
    if is_non_commercial(corpus.licence):
        yield f"{corpus.licence} forbids commercial use; treat models trained on this data alike."


def _duplicates(corpus: Corpus) -> Iterator[tuple[str, list[str]]]:
    """Yield each kind of duplicate, with the ids of the conversations of that kind."""
    first_ids: dict[str, dict[bytes, str]] = {}
    for split, conversations in corpus.splits.items():
        first_ids[split], repeats = {}, []
        for talk in conversations:
            if first_ids[split].setdefault(text_digest(talk), talk.id) != talk.id:
                repeats.append(talk.id)
        yield f"Conversations in {split} that repeat an earlier one", repeats
    for one, other in combinations(first_ids, 2):
        shared = [name for digest, name in first_ids[other].items() if digest in first_ids[one]]
        yield f"Conversations in {other} that are also in {one}", shared


def _label_warnings(corpus: Corpus, conversations: list[Conversation]) -> Iterator[str]:
    in_training = label_counts(corpus.train)
    turns = sum(len(conversation.turns) for conversation in conversations)
    for name, values in label_counts(conversations).items():
        counts = {value: in_training.get(name, {}).get(value, 0) for value in values}
        rare = [f"{value} ({count})" for value, count in counts.items() if count < _MIN_LABEL_COUNT]
        title, listed = name.replace("_", " "), ", ".join(rare)
        if rare and corpus.train:
            yield f"These {title} labels have under {_MIN_LABEL_COUNT} training examples: {listed}."
        total, unit = (turns, "turns") if name in LABELS else (len(conversations), "conversations")
        if (labelled := sum(values.values())) < total:
            yield f"Only {labelled:,} of {total:,} {unit} have the {title} label."
    if unreviewed := sum(corpus.unreviewed.values()):
        yield (
            f"{unreviewed:,} labels are model-labelled and not reviewed. Scores against them "
            "measure agreement with that model."
        )


def _is_unknown(character: str, vocabulary: Container[str] | None) -> bool:
    if character == "\ufffd" or unicodedata.category(character) in ("Co", "Cn"):
        return True
    is_missing = character > "\uffff" if vocabulary is None else character not in vocabulary
    return is_missing and _HAN.match(character) is not None


def _language_warnings(characters: Counter[str], language: str | None) -> Iterator[str]:
    # An English word is about four letters, against one or two Chinese characters.
    sizes: Counter[str] = Counter()
    for character, count in characters.items():
        if _HAN.match(character):
            sizes["Chinese"] += 3 * count
        elif character.isalpha():
            sizes["English" if character.isascii() else "another script"] += count
    main = max(sizes, key=sizes.__getitem__, default=None)
    if language is None and main == "another script":
        yield "The text is in neither Chinese nor English, the languages of the base models."
    elif language is not None and main not in (None, expected := _LANGUAGE_NAMES[language]):
        script = "the Latin alphabet" if main == "English" else main
        yield f"The text is mostly in {script}, but the base models are {expected}."


def _counted(subject: str, items: list[str], examples: bool) -> str:
    listed = f" ({list_examples(items)})" if examples else ""
    return f"{subject}: {len(items):,}{listed}."
