"""Parsing each line of a transcript into its name, speech and labels."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from corpora.conversation import LabelScheme
from corpora.formats.line_patterns import (
    is_divider,
    is_form_field,
    split_chat_header,
    split_speaker_prefix,
    split_tags,
    strip_time,
)
from corpora.read_report import ReadReport, excerpt
from corpora.roles import bare_name, name_key, role_from_title, role_word
from corpora.word_matching import simplified

# A rule or a heading counts as this many blank lines, so that it always ends a conversation.
DIVIDER_GAP = 1000
_RELATIVE = re.compile(
    r"(\b(daughter|son|wife|husband|sister|brother|friend|visitor|member)"
    r"|女[儿兒]|[儿兒]子|家[属屬]|老伴)$"
)
_CHINESE_PHRASE = re.compile(
    "[一-鿿]{5}|[我你您]|^([还還]有|比如|例如|另外|记住|第[一二三]|[后後]来)"
)


@dataclass(slots=True)
class TranscriptLine:
    """One line that is not blank. ``gap`` counts the blank lines above it.

    ``text`` is the line without its tags, and divides into ``name``, which may be empty, and
    ``speech``. ``labels`` is None when the line has no tags.
    """

    number: int
    gap: int
    text: str
    name: str
    speech: str
    labels: dict[str, str] | None

    @property
    def is_marked(self) -> bool:
        """Whether a name or a tag shows that the line is a turn."""
        return bool(self.name) or self.labels is not None

    @property
    def is_bare_name(self) -> bool:
        """Whether the speech is still to come, on the next line."""
        return bool(self.name) and not self.speech and self.labels is None


def parse_lines(
    raw_lines: Iterable[tuple[int, str]], scheme: LabelScheme, report: ReadReport
) -> list[TranscriptLine]:
    lines = list(_non_blank_lines(raw_lines, scheme, report))
    if _read_as_chat(lines, report):
        return lines
    for line in lines:
        untimed = strip_time(line.text)
        if untimed and untimed != line.text:
            report.note("Left out the time or number before an utterance", line.number)
            line.text = untimed
            line.name, line.speech = split_speaker_prefix(untimed)
    return lines


def _non_blank_lines(
    lines: Iterable[tuple[int, str]], scheme: LabelScheme, report: ReadReport
) -> Iterator[TranscriptLine]:
    gap = 0
    for number, line in lines:
        for piece in re.split("[\u2028\u2029\x85]", line):
            text, labels = split_tags(piece.strip().strip("\u200b"), scheme, report, number)
            if labels is None and not text:
                gap += 1
            elif labels is None and is_divider(text):
                if any(map(str.isalnum, text)):
                    report.note("Skipped a title", number, excerpt(text))
                gap += DIVIDER_GAP
            else:
                yield TranscriptLine(number, gap, text, *split_speaker_prefix(text), labels)
                gap = 0


def _read_as_chat(lines: list[TranscriptLine], report: ReadReport) -> bool:
    """If this is a chat export, with a name and a time above each message, set the lines' names."""
    headers = [split_chat_header(line.text) if line.labels is None else None for line in lines]
    senders = [header[0] for header, below in pairwise(headers) if header and not below]
    named_lines = sum(
        bool(line.name and not header and not is_form_field(line.name))
        for line, header in zip(lines, headers, strict=True)
    )
    lines_per_message = 10 if len(set(senders)) < len(senders) else 4
    if len(senders) < max(2, named_lines, len(lines) / lines_per_message):
        return False
    start = next(index for index, header in enumerate(headers) if header)
    for line in lines[:start]:
        report.note("Skipped a title", line.number, excerpt(line.text))
    del lines[:start]
    last_day = ""
    for line, header in zip(lines, headers[start:], strict=True):
        line.name, day = header or ("", "")
        line.speech = "" if header else line.text
        if day and last_day and day != last_day:
            report.note("Began a conversation where the date changes", line.number)
            line.gap += DIVIDER_GAP
        last_day = day or last_day
    report.note("Read as a chat export, with a name and a time above each message")
    return True


def find_participants(
    lines: list[tuple[str, str]], named: Collection[str]
) -> tuple[set[str], set[str]]:
    """Tell participants' names from other words before a colon, given (prefix, speech) pairs.

    Return the ``name_key`` of the participants, and of the phrases that only look like names.
    """
    turns = [
        (name, speech)
        for name, speech in lines
        if name and (name_key(name) in named or not is_form_field(name))
    ]
    people = {name_key(name) for name, _ in turns}
    counts = Counter(name_key(bare_name(name)) for name, _ in turns)
    certain = {
        name_key(name)
        for name, _ in turns
        if name_key(name) in named or name_key(bare_name(name)) in named or role_word(name)
    }
    names_recur = len(counts) < len(turns) or any(role_from_title(name) for name, _ in turns)
    # A name on a line of its own shares its turn with the next line.
    share = len(turns) / max(1, len(lines) - sum(not speech for _, speech in turns))
    if len(people) < 2 or not (share > 0.6 or (names_recur and (certain or share > 0.3))):
        return certain, set()
    uses_capitals = sum(speech[:1].islower() for _, speech in turns) < len(turns) / 2
    phrases = {
        name_key(name)
        for name, speech in turns
        if speech and _is_phrase(bare_name(name), uses_capitals and speech[0].islower(), counts)
    } - certain
    return (people - phrases, phrases) if len(people - phrases) > 1 else (people, set())


def _is_phrase(name: str, sentence_goes_on: bool, counts: Counter[str]) -> bool:
    """Whether a supposed name is speech. One sign is enough, unless the name recurs."""
    if role_from_title(name) or _RELATIVE.search(name.lower()):
        return False
    is_wordy = any(map(str.islower, name.split()[1:])) or _CHINESE_PHRASE.search(simplified(name))
    signs = [is_wordy, sentence_goes_on]
    return any(signs) if counts[name_key(name)] == 1 else all(signs)
