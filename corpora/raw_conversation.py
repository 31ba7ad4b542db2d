"""Conversations as a file gives them, before roles are resolved and lines are merged into turns.

Every reader yields these, so that all formats are cleaned up by the same code.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType

from corpora.report import Report

# These stand in for the names of two participants when the file gives none. "first" speaks first.
UNNAMED = ("first", "second")
NO_LABELS: Mapping[str, str] = MappingProxyType({})


@dataclass(slots=True)
class RawTurn:
    number: int
    who: str
    text: str
    labels: Mapping[str, str] = field(default_factory=lambda: NO_LABELS)
    model_labelled: tuple[str, ...] = ()


@dataclass(slots=True)
class RawConversation:
    report: Report
    lines: list[RawTurn] = field(default_factory=list)
    id: str | None = None
    emotion: str | None = None
    split: str | None = None
    licence: str | None = None


def is_full_width(character: str) -> bool:
    return (
        unicodedata.east_asian_width(character) in "WF" and unicodedata.category(character) != "So"
    )


def join_text(pieces: Sequence[str], *, wrapped: bool = False) -> str:
    """Join one person's lines with spaces, except after Chinese punctuation.

    ``wrapped`` pieces are one sentence broken across lines, so Chinese gets no space at all.
    """
    joined: list[str] = []
    for piece in filter(None, pieces):
        if joined:
            last = joined[-1][-1]
            chinese = is_full_width(last) or (last in "”’…—" and is_full_width(piece[0]))
            if not (chinese and (wrapped or not last.isalnum())):
                joined.append(" ")
        joined.append(piece)
    return "".join(joined)
