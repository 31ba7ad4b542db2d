"""Typed transcripts: an utterance a line and a blank line between conversations.

CSConv text is a transcript whose lines end with ``<CS>…<EMO>…<strategy>…``.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corpora.drafts import UNNAMED, Draft, Line, join_text
from corpora.formats.markup import (
    is_break,
    is_front_matter,
    looks_like_title,
    split_name,
    split_tags,
    strip_time,
)
from corpora.options import ReadOptions
from corpora.report import Report, excerpt
from corpora.roles import named_roles, person, role_word, titled_role

_SENTENCE_END = re.compile(r"[。！？!?.…～~][\"'”’」』）)]{0,3}$")
# A rule or a heading counts as more blank lines than anyone types.
_BREAK = 1000


@dataclass(slots=True)
class _Typed:
    """One line that is not blank. ``gap`` counts the blank lines above it."""

    number: int
    gap: int
    whole: str
    name: str | None
    said: str
    labels: dict[str, str] | None


def read_transcript(
    lines: Iterable[tuple[int, str]], options: ReadOptions, report: Report
) -> Iterator[Draft]:
    named = named_roles(options)
    typed = list(_parse(lines, report))
    names = _names(typed, set(named))
    for line in typed:
        if line.name is not None and person(line.name) not in names:
            line.name = None
    labelled = any(line.labels is not None for line in typed)
    marked = sum(line.labels is not None or line.name is not None for line in typed)
    blocks = _blocks(typed, report)
    punctuated = _is_punctuated(typed)
    for at, block in enumerate(blocks):
        plain = not any(_SENTENCE_END.search(line.whole) for line in block)
        cover = punctuated and plain and any(looks_like_title(line.whole) for line in block)
        stands_out = cover or marked > len(typed) / 2
        block = _without_titles(block, report, stands_out, at == 0, len(blocks) == 1)
        if not block:
            continue
        if any(line.name for line in block):
            yield Draft(report, _by_name(block, report))
            continue
        if not labelled and not named.keys() & UNNAMED:
            report.note(
                "No names, so lines alternate and the speaker opens; --listener first swaps them",
                block[0].number,
            )
        yield Draft(report, _by_turns(block, report))


def _parse(lines: Iterable[tuple[int, str]], report: Report) -> Iterator[_Typed]:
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
                gap += _BREAK
                continue
            untimed = strip_time(text)
            if untimed != text:
                report.note("Left out the time or number before an utterance", number)
            name, said = split_name(untimed)
            yield _Typed(number, gap, untimed, name, said, labels)
            gap = 0


def _names(typed: list[_Typed], named: set[str]) -> set[str]:
    """The words before a colon that are people, as against the start of a sentence."""
    candidates = [line.name for line in typed if line.name and not is_front_matter(line.name)]
    sure = [name for name in candidates if person(name) in named or role_word(name)]
    people = set(map(person, candidates))
    recurring = len(people) < len(candidates) or any(map(titled_role, candidates))
    share = len(candidates) / max(1, len(typed))
    if len(people) > 1 and (share > 0.6 or (recurring and (sure or share > 0.3))):
        return people
    return set(map(person, sure))


def _blocks(typed: list[_Typed], report: Report) -> list[list[_Typed]]:
    """Split at blank lines, or at the wider gaps when every line has a blank one after it."""
    gaps = sorted(line.gap for line in typed[1:]) or [0]
    spacing = gaps[len(gaps) // 5]  # Not the least, as the lines of a title may lie together.
    if spacing >= _BREAK:
        spacing = 0
    if spacing:
        report.note("Every line has a blank one after it, so only wider gaps end a conversation")
    blocks: list[list[_Typed]] = []
    for line in typed:
        if not blocks or line.gap > spacing:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _without_titles(
    block: list[_Typed], report: Report, stands_out: bool, first: bool, only: bool
) -> list[_Typed]:
    """``stands_out`` says that the file's utterances have names, labels or full stops."""
    has_names = any(line.name for line in block)
    has_labels = any(line.labels is not None for line in block)
    start = 0
    for line in block:
        if line.name or line.labels is not None:
            break
        is_sentence = _SENTENCE_END.search(line.whole) is not None
        alone = len(block) - start == 1 and not (only and not start)
        if not (
            has_names
            or (alone and (stands_out or first or start or not is_sentence))
            or (not is_sentence and stands_out and (has_labels or first))
            or (not is_sentence and looks_like_title(line.whole) and _is_punctuated(block[1:]))
            or (
                not is_sentence
                and first
                and not start
                and len(block) > 2
                and _is_one_too_many(block)
            )
            or is_front_matter(split_name(line.whole)[0] or "")
        ):
            break
        report.note("Skipped a title", line.number, excerpt(line.whole))
        start += 1
    return block[start:]


def _is_punctuated(block: list[_Typed]) -> bool:
    return sum(bool(_SENTENCE_END.search(line.whole)) for line in block) >= len(block) / 2


def _is_one_too_many(block: list[_Typed]) -> bool:
    """Whether the lines after the first are all sentences, and pair up into exchanges."""
    return len(block) % 2 == 1 and all(_SENTENCE_END.search(line.whole) for line in block[1:])


def _by_name(block: list[_Typed], report: Report) -> list[Line]:
    """A line without a name goes on from the one above."""
    lines: list[Line] = []
    pieces: list[list[str]] = []
    for line in block:
        labels = line.labels or {}
        if line.name:
            lines.append(Line(line.number, line.name, "", labels))
            pieces.append([line.said])
        elif not lines or (labels and lines[-1].labels):
            cause = "this line has labels but no name, unlike others in its conversation."
            report.problem(f"{cause} Start it with a name and a colon.", line.number)
        else:
            if pieces[-1][-1]:
                report.note("Joined a line without a name to the one above", line.number)
            pieces[-1].append(line.whole)
            lines[-1].labels = labels or lines[-1].labels
    for joined, said in zip(lines, pieces, strict=True):
        joined.text = join_text(said, wrapped=True)
    return lines


def _by_turns(block: list[_Typed], report: Report) -> list[Line]:
    """Lines alternate, so one that is not an utterance would swap every role after it."""
    has_labels = any(line.labels is not None for line in block)
    for line in block:
        if has_labels and line.labels is None:
            if _SENTENCE_END.search(line.whole):
                report.note("Took a line without labels as a turn of its own", line.number)
            else:
                report.problem(
                    f"{excerpt(line.whole)} has no labels, so it may be a turn, a remark or the "
                    "start of the next line. Join or remove it, or end it with <CS> to keep it.",
                    line.number,
                )
    return [
        Line(line.number, UNNAMED[at % 2], line.whole, line.labels or {})
        for at, line in enumerate(block)
    ]
