"""Parsing each line of a transcript into its name, speech and labels."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corpora.formats.line_patterns import (
    is_break,
    is_front_matter,
    split_chat_header,
    split_name,
    split_tags,
    strip_time,
)
from corpora.report import Report, excerpt

# A rule or a heading counts as this many blank lines, so that it always ends a conversation.
BREAK_GAP = 1000


@dataclass(slots=True)
class TranscriptLine:
    """One line that is not blank. ``gap`` counts the blank lines above it."""

    number: int
    gap: int
    text: str
    name: str | None
    speech: str
    labels: dict[str, str] | None

    @property
    def is_bare_name(self) -> bool:
        """Whether the speech is still to come, on the next line."""
        return bool(self.name) and not self.speech and self.labels is None


def parse_lines(lines: Iterable[tuple[int, str]], report: Report) -> list[TranscriptLine]:
    parsed = list(_non_blank_lines(lines, report))
    if _read_as_chat(parsed, report):
        return parsed
    for line in parsed:
        untimed = strip_time(line.text)
        if untimed and untimed != line.text:
            report.note("Left out the time or number before an utterance", line.number)
            line.text = untimed
            line.name, line.speech = split_name(untimed)
    return parsed


def _non_blank_lines(lines: Iterable[tuple[int, str]], report: Report) -> Iterator[TranscriptLine]:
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
                gap += BREAK_GAP
                continue
            yield TranscriptLine(number, gap, text, *split_name(text), labels)
            gap = 0


def _read_as_chat(parsed: list[TranscriptLine], report: Report) -> bool:
    """If this is a chat export, with a name and a time above each message, set the lines' names."""
    headers = [split_chat_header(line.text) if line.labels is None else None for line in parsed]
    senders = [
        header[0] for at, header in enumerate(headers[:-1]) if header and not headers[at + 1]
    ]
    colons = sum(
        bool(line.name and not header and not is_front_matter(line.name))
        for line, header in zip(parsed, headers, strict=True)
    )
    recurring = len(set(senders)) < len(senders)
    if len(senders) < max(2, colons, len(parsed) / (10 if recurring else 4)):
        return False
    start = next(at for at, header in enumerate(headers) if header)
    last_day = ""
    for line, header in zip(parsed[start:], headers[start:], strict=True):
        line.name, line.speech = (header[0], "") if header else (None, line.text)
        if header and header[1]:
            if last_day and header[1] != last_day:
                report.note("Began a conversation where the date changes", line.number)
                line.gap += BREAK_GAP
            last_day = header[1]
    report.note("Read as a chat export, with a name and a time above each message")
    return True
