"""Replacing the names, rooms and numbers in conversations with placeholders."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, groupby
from pathlib import Path

from corpora.conversation import Conversation, Turn
from corpora.corpus import Corpus
from corpora.errors import InputError
from corpora.sequences import Spool
from corpora.text_file import read_text
from warmline.deidentification.chinese_names import TITLE, Span, chinese_names
from warmline.deidentification.english_names import TITLES, english_names
from warmline.deidentification.known_names import KnownNames
from warmline.deidentification.numbers import numbers
from warmline.language import HAN, normalize

_LOWER_CASE = re.compile(r"\b[a-z]+\b")
_ADDRESSED = re.compile(
    rf"(?:^|(?<=[，。！？]))[老小阿]?某某(?:{TITLE.pattern}|[姐哥叔伯婶姨嫂老])?[啊呀]?[，,！]"
    rf"|^(?i:(?:{TITLES})\.? )?\[name], (?P<next>.)|, (?i:(?:{TITLES})\.? )?\[name](?=[,.!?])"
)


class Masker:
    """Masks conversations. ``masked`` counts what it has replaced, by kind and then by text."""

    def __init__(self, conversations: Iterable[Conversation], names: Iterable[str] = ()) -> None:
        texts = (turn.text for conversation in conversations for turn in conversation.turns)
        self._lower_case_words = frozenset(chain.from_iterable(map(_LOWER_CASE.findall, texts)))
        self._known = KnownNames(map(_plain, names))
        self.masked: dict[str, Counter[str]] = {"name": Counter(), "number": Counter()}

    def __call__(self, conversation: Conversation) -> Conversation:
        spans = self.find([turn.text for turn in conversation.turns])
        return replace(conversation, turns=tuple(map(self._mask, conversation.turns, spans)))

    def find(self, texts: Sequence[str]) -> list[dict[Span, str]]:
        """Return the kind of each span to mask, in each turn of one conversation."""
        plain = list(map(_plain, texts))
        found = [
            [*chinese_names(text), *english_names(text, self._lower_case_words)] for text in plain
        ]
        # A name that one turn gives away by its context is the same name in the others.
        repeated = KnownNames(
            text[start:end]
            for text, spans in zip(plain, found, strict=True)
            for start, end in spans
            if end - start > 1
        )
        return [
            dict.fromkeys([*spans, *self._known.find(text), *repeated.find(text)], "name")
            | dict.fromkeys(numbers(text), "number")
            for text, spans in zip(plain, found, strict=True)
        ]

    def _mask(self, turn: Turn, spans: dict[Span, str]) -> Turn:
        if not spans:
            return turn
        kinds = {index: kind for span, kind in spans.items() for index in range(*span)}
        # 某某 is how Chinese itself withholds a name or a number, so it needs no new token.
        is_chinese, pieces = HAN.search(turn.text), []
        for kind, run in groupby(enumerate(turn.text), key=lambda item: kinds.get(item[0])):
            piece = "".join(character for _, character in run)
            if kind:
                self.masked[kind][piece] += 1
            pieces.append(piece if not kind else "某某" if is_chinese else f"[{kind}]")
        text = re.sub(r"\[name](?:[ -]\[name])+", "[name]", "".join(pieces))
        if turn.role == "listener":
            # A model that learnt to address people as 某某 would have its replies refused.
            text = _ADDRESSED.sub(lambda match: (match["next"] or "").upper(), text) or text
        return replace(turn, text=text)


def mask_corpus(corpus: Corpus, names_file: Path | None) -> tuple[Corpus, dict[str, Counter[str]]]:
    """Mask private data. It is already split, so no list of names moves a conversation."""
    names = read_names(names_file)
    if corpus.origin != "private":
        return corpus, {}
    mask = Masker(corpus.conversations, [*corpus.participants, *names])
    train, valid, test = (Spool(map(mask, split)) for split in corpus.splits.values())
    return replace(corpus, train=train, valid=valid, test=test), mask.masked


def read_names(file: Path | None) -> list[str]:
    """Read the names of ``--names``: one on each line, or in each cell of a CSV file."""
    if file is None:
        return []
    cells = re.split(r"[\n\t,;，；、/()（）]", read_text(file.expanduser()))
    if not (names := [name for cell in cells if (name := cell.strip(' "\u3000'))]):
        raise InputError(f"{file}: there are no names in it. Write one on each line.")
    return names


def _plain(text: str) -> str:
    """Simplify the script and the punctuation, with every character left in its place."""
    return text if text.isascii() else "".join(map(_plain_character, text))


@cache
def _plain_character(character: str) -> str:
    plain = normalize(character)
    plain = plain.upper() if character.isupper() else plain
    return plain if len(plain) == 1 else character
