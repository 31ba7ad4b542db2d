"""A transcript's lines, each taken apart into its name, speech and labels."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corpora.formats.markup import (
    is_break,
    is_front_matter,
    split_name,
    split_stamp,
    split_tags,
    strip_time,
)
from corpora.report import Report, excerpt

# A rule or a heading counts as more blank lines than anyone types.
BREAK = 1000


@dataclass(slots=True)
class Typed:
    """One line that is not blank. ``gap`` counts the blank lines above it."""

    number: int
    gap: int
    whole: str
    name: str | None
    said: str
    labels: dict[str, str] | None

    @property
    def is_bare_name(self) -> bool:
        """Whether the speech is still to come, on the next line."""
        return bool(self.name) and not self.said and self.labels is None


def parse_lines(lines: Iterable[tuple[int, str]], report: Report) -> list[Typed]:
    typed = list(_pieces(lines, report))
    if _read_as_chat(typed, report):
        return typed
    for line in typed:
        untimed = strip_time(line.whole)
        if untimed and untimed != line.whole:
            report.note("Left out the time or number before an utterance", line.number)
            line.whole = untimed
            line.name, line.said = split_name(untimed)
    return typed


def _pieces(lines: Iterable[tuple[int, str]], report: Report) -> Iterator[Typed]:
    gap = 0
    for number, raw in lines:
        for piece in re.split("[\u2028\u2029\x85]", raw):
            text = piece.strip().strip("\u200b")
            if not text:
                gap += 1
                continue
            text, labels = split_tags(text, report, number)
            if labels is None and is_break(text):
                if any(map(str.isalnum, text)):
                    report.note("Skipped a title", number, excerpt(text))
                gap += BREAK
                continue
            yield Typed(number, gap, text, *split_name(text), labels)
            gap = 0


def _read_as_chat(typed: list[Typed], report: Report) -> bool:
    """In a chat export a line with a name and a time heads each message."""
    stamps = [split_stamp(line.whole) if line.labels is None else None for line in typed]
    senders = [stamp[0] for at, stamp in enumerate(stamps[:-1]) if stamp and not stamps[at + 1]]
    colons = sum(
        bool(line.name and not stamp and not is_front_matter(line.name))
        for line, stamp in zip(typed, stamps, strict=True)
    )
    recurring = len(set(senders)) < len(senders)
    if len(senders) < max(2, colons, len(typed) / (10 if recurring else 4)):
        return False
    start = next(at for at, stamp in enumerate(stamps) if stamp)
    last_day = ""
    for line, stamp in zip(typed[start:], stamps[start:], strict=True):
        line.name, line.said = (stamp[0], "") if stamp else (None, line.whole)
        if stamp and stamp[1]:
            if last_day and stamp[1] != last_day:
                report.note("Began a conversation where the date changes", line.number)
                line.gap += BREAK
            last_day = stamp[1]
    report.note("Read as a chat export, with a name and a time above each message")
    return True
