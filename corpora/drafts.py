"""Conversations as a file gives them, before roles are settled and lines are joined.

Every reader yields drafts, so that one place treats all formats alike.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType

from corpora.report import Report

# Who says a line that names nobody: the one who opens the conversation, and the one who answers.
UNNAMED = ("first", "second")
NO_LABELS: Mapping[str, str] = MappingProxyType({})


@dataclass(slots=True)
class Line:
    number: int
    who: str
    text: str
    labels: Mapping[str, str] = field(default_factory=lambda: NO_LABELS)
    model_labelled: tuple[str, ...] = ()


@dataclass(slots=True)
class Draft:
    report: Report
    lines: list[Line] = field(default_factory=list)
    id: str | None = None
    emotion: str | None = None
    split: str | None = None
    licence: str | None = None


def is_wide(character: str) -> bool:
    return (
        unicodedata.east_asian_width(character) in "WF" and unicodedata.category(character) != "So"
    )


def join_text(pieces: Sequence[str], *, wrapped: bool = False) -> str:
    """Join what one person said. Chinese needs a space only where no punctuation marks a pause.

    ``wrapped`` pieces are one sentence that ran over the end of a line, so they have no pause.
    """
    joined: list[str] = []
    for piece in filter(None, pieces):
        if joined:
            last = joined[-1][-1]
            chinese = is_wide(last) or (last in "”’…—" and is_wide(piece[0]))
            if not (chinese and (wrapped or not last.isalnum())):
                joined.append(" ")
        joined.append(piece)
    return "".join(joined)
