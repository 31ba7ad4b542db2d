"""Conversations as a file gives them, before roles are resolved and lines are merged into turns.

Every reader yields these, so that all formats are cleaned up by the same code.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any

from corpora.read_report import ReadReport
from corpora.sequences import Spool

# These stand in for the names of two participants when the file gives none. "first" speaks first.
UNNAMED = ("first", "second")


@dataclass(slots=True)
class RawTurn:
    """What the participant called ``name`` said, on the file's line or row ``number``."""

    number: int
    name: str
    text: str
    labels: dict[str, str] = field(default_factory=dict)
    model_labelled: tuple[str, ...] = ()


@dataclass(slots=True)
class RawConversation:
    report: ReadReport
    turns: list[RawTurn]
    id: str | None = None
    emotion: str | None = None
    split: str | None = None
    licence: str | None = None
    # The values of any label that the file itself defines.
    label_values: Mapping[str, list[str]] | None = None


class RawSpool:
    """Raw conversations, kept on disk until everyone in the corpus is known and has a role."""

    def __init__(self) -> None:
        self._rows = Spool[tuple[Any, ...]]()
        # Reports share their notes and problems, which a pickled copy would not.
        self._reports: dict[tuple[str, str], ReadReport] = {}

    def append(self, raw: RawConversation) -> None:
        place = raw.report.place, raw.report.unit
        self._reports.setdefault(place, raw.report)
        turns = [(t.number, t.name, t.text, t.labels, t.model_labelled) for t in raw.turns]
        self._rows.append((place, turns, raw.id, raw.emotion, raw.split))

    def __iter__(self) -> Iterator[RawConversation]:
        for place, turns, *rest in self._rows:
            yield RawConversation(self._reports[place], list(starmap(RawTurn, turns)), *rest)


def prefix_id(raw: RawConversation, prefix: str, number: int) -> None:
    """Keep ids apart across files or sheets, each of which may count its conversations from 1."""
    if raw.id is None or raw.id.isdigit():
        raw.id = f"{prefix}:{raw.id or number}"


def join_text(pieces: Iterable[str], *, wrapped: bool = False) -> str:
    """Join one person's lines with spaces, except after Chinese punctuation.

    ``wrapped`` pieces are one sentence broken across lines, so Chinese gets no space at all.
    """
    joined: list[str] = []
    for piece in filter(None, pieces):
        if joined:
            last = joined[-1][-1]
            is_chinese = _is_full_width(last) or (last in "”’…—" and _is_full_width(piece[0]))
            if not is_chinese or (last.isalnum() and not wrapped):
                joined.append(" ")
        joined.append(piece)
    return "".join(joined)


def _is_full_width(character: str) -> bool:
    is_emoji = unicodedata.category(character) == "So"
    return unicodedata.east_asian_width(character) in "WF" and not is_emoji
