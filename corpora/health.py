"""Warnings about a corpus that is valid but would train or score badly."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterator
from itertools import combinations

from corpora.conversation import LABELS, Conversation
from corpora.corpus import Corpus
from corpora.errors import InputError, did_you_mean
from corpora.public import is_non_commercial
from corpora.splitting import text_digest
from corpora.statistics import HAN, label_counts

# The language of each family's preset base models.
LANGUAGES = {"csd": "Chinese", "dcks": "English"}
RARE = 10


def corpus_warnings(corpus: Corpus, family: str | None = None) -> list[str]:
    """Every warning, with examples, for the operator. ``family`` adds a check of the language."""
    if family is not None and family not in LANGUAGES:
        hint = did_you_mean(family, LANGUAGES)
        raise InputError(f"{family!r} is not a model family.{hint} Give {' or '.join(LANGUAGES)}.")
    conversations = [each for split in corpus.splits.values() for each in split]
    return [
        *_coverage_warnings(corpus, conversations),
        *_label_warnings(corpus, conversations),
        *content_warnings(corpus, family, examples=True),
    ]


def content_warnings(
    corpus: Corpus,
    family: str | None = None,
    vocabulary: Container[str] | None = None,
    *,
    examples: bool = False,
) -> list[str]:
    """The warnings about the text itself, which a job logs before it trains.

    Ids are made from file names, so private data's warnings give only counts unless ``examples``.
    """
    show = _with_examples if examples or corpus.origin != "private" else _count
    characters: Counter[str] = Counter()
    for split in corpus.splits.values():
        for conversation in split:
            characters.update("".join(turn.text for turn in conversation.turns))
    unknown = _character_warnings(characters, vocabulary, show)
    return [*_duplicate_warnings(corpus, show), *unknown, *_language_warnings(characters, family)]


def _coverage_warnings(corpus: Corpus, conversations: list[Conversation]) -> Iterator[str]:
    if empty := [split for split, found in corpus.splits.items() if not found]:
        yield f"No conversation falls in {' or '.join(empty)}, so training will do without."
    if no_reply := [each.id for each in conversations if not each.reply_positions]:
        yield f"Conversations with no listener's reply to learn from: {_with_examples(no_reply)}."
    if is_non_commercial(corpus.licence):
        yield f"{corpus.licence} forbids commercial use; treat models trained on this data alike."


def _duplicate_warnings(corpus: Corpus, show: Callable[[list[str]], str]) -> Iterator[str]:
    seen: dict[str, dict[bytes, str]] = {}
    for split, conversations in corpus.splits.items():
        seen[split], repeats = {}, []
        for each in conversations:
            if seen[split].setdefault(text_digest(each), each.id) != each.id:
                repeats.append(each.id)
        if repeats:
            yield f"Conversations in {split} that repeat an earlier one: {show(repeats)}."
    for one, other in combinations(seen, 2):
        if shared := [name for digest, name in seen[other].items() if digest in seen[one]]:
            yield f"Conversations in {other} that are also in {one}: {show(shared)}."


def _label_warnings(corpus: Corpus, conversations: list[Conversation]) -> Iterator[str]:
    in_training = label_counts(corpus.train)
    turns = sum(len(each.turns) for each in conversations)
    for name, values in label_counts(conversations).items():
        counts = {value: in_training.get(name, {}).get(value, 0) for value in values}
        rare = [f"{value} ({count})" for value, count in counts.items() if count < RARE]
        title = name.replace("_", " ")
        if rare and corpus.train:
            yield f"Under {RARE} training examples of the {title} labels {', '.join(rare)}."
        total, unit = (turns, "turns") if name in LABELS else (len(conversations), "conversations")
        if (labelled := sum(values.values())) < total:
            yield f"Only {labelled:,} of {total:,} {unit} have the {title} label."
    if unreviewed := sum(corpus.unreviewed.values()):
        yield (
            f"Model-labelled and not reviewed: {unreviewed:,} labels. Scores against them measure "
            "agreement with that model."
        )


def _character_warnings(
    characters: Counter[str], vocabulary: Container[str] | None, show: Callable[[list[str]], str]
) -> Iterator[str]:
    def is_unknown(character: str) -> bool:
        if character == "\ufffd" or unicodedata.category(character) in ("Co", "Cn"):
            return True
        is_han = re.match(f"[{HAN}]", character) is not None
        return is_han and (
            character > "\uffff" if vocabulary is None else character not in vocabulary
        )

    if unknown := [character for character, _ in characters.most_common() if is_unknown(character)]:
        listed = show([f"U+{ord(character):04X}" for character in unknown])
        yield f"Unknown characters, which a model cannot read or write: {listed}."
    if characters["?"] > characters.total() / 4:
        yield "Much of the text is '?'. Was it saved in an encoding that lacks its script?"


def _language_warnings(characters: Counter[str], family: str | None) -> Iterator[str]:
    # An English word is about four letters, against one or two Chinese characters.
    sizes: Counter[str] = Counter()
    for character, count in characters.items():
        if re.match(f"[{HAN}]", character):
            sizes["Chinese"] += 3 * count
        elif character.isalpha():
            sizes["English" if character.isascii() else "another script"] += count
    language = max(sizes, key=sizes.__getitem__, default=None)
    if language is None or language == LANGUAGES.get(family or ""):
        return
    found = "the Latin alphabet" if language == "English" else language
    if family is not None:
        yield f"The text is mostly in {found}, but {family}'s base models are {LANGUAGES[family]}."
    elif language not in LANGUAGES.values():
        yield "The text is in neither Chinese nor English, the languages of the base models."


def _count(names: list[str]) -> str:
    return f"{len(names):,}"


def _with_examples(names: list[str]) -> str:
    return f"{len(names):,} ({', '.join(names[:3])}{', …' * (len(names) > 3)})"
