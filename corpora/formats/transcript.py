"""Typed transcripts: an utterance a line and a blank line between conversations.

CSConv text is a transcript whose lines end with ``<CS>…<EMO>…<strategy>…``.
"""

from collections.abc import Iterable, Iterator

from corpora.drafts import UNNAMED, Draft, Line, join_text
from corpora.formats.front_matter import without_front_matter, without_times
from corpora.formats.markup import ends_sentence, looks_like_title, reads_as_speech
from corpora.formats.names import find_people
from corpora.formats.typed_lines import BREAK, Typed, parse_lines
from corpora.options import ReadOptions
from corpora.report import Report, excerpt
from corpora.roles import named_roles, person


def read_transcript(
    lines: Iterable[tuple[int, str]], options: ReadOptions, report: Report
) -> Iterator[Draft]:
    named = named_roles(options)
    typed = without_front_matter(parse_lines(lines, report), named, report)
    people, phrases = find_people([(line.name, line.said) for line in typed], named)
    for line in typed:
        if line.name is not None and person(line.name) not in people:
            if person(line.name) in phrases:
                what = "Took words before a colon as speech; --speaker or --listener makes a name"
                report.note(f"{what} of them", line.number, line.name)
            line.name = None
    typed = without_times(typed, report)
    _close_paragraphs(typed, report)
    labelled = any(line.labels is not None for line in typed)
    marked = sum(line.labels is not None or line.name is not None for line in typed)
    blocks = _blocks(typed, report)
    punctuated = _is_punctuated(typed)
    for at, block in enumerate(blocks):
        plain = not any(ends_sentence(line.whole) for line in block)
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


def _close_paragraphs(typed: list[Typed], report: Report) -> None:
    """Remove the blank lines inside a named turn, which end no conversation."""
    punctuated = _is_punctuated([line for line in typed if line.name and line.said])
    in_turn = False
    for at, line in enumerate(typed):
        if in_turn and not line.name and 0 < line.gap < BREAK:
            spoken = reads_as_speech(line.whole) or not (punctuated or looks_like_title(line.whole))
            if typed[at - 1].is_bare_name:
                line.gap = 0
            elif spoken and line.labels is None and not _opens_unnamed_talk(typed, at):
                what = "Took a paragraph without a name as more of the turn above"
                report.note(what, line.number, excerpt(line.whole))
                line.gap = 0
        in_turn = bool(line.name) or (in_turn and not line.gap)


def _opens_unnamed_talk(typed: list[Typed], start: int) -> bool:
    """Whether the block that starts here has several lines and no name."""
    end = start + 1
    while end < len(typed) and not typed[end].gap:
        if typed[end].name:
            return False
        end += 1
    return end - start > 1


def _blocks(typed: list[Typed], report: Report) -> list[list[Typed]]:
    """Split at blank lines, or at the wider gaps when every turn has a blank one after it."""
    gaps, in_turn = [], False
    for at, line in enumerate(typed):
        goes_on = in_turn and not line.name and not line.gap
        under_title = line.name and not in_turn and not line.gap
        if at and not goes_on and not under_title:
            gaps.append(line.gap)
        in_turn = bool(line.name) or goes_on
    # Not the least, as the lines of a title may lie together.
    spacing = sorted(gaps)[len(gaps) // 5] if gaps else 0
    if spacing >= BREAK:
        spacing = 0
    if spacing:
        report.note("Every turn has a blank line after it, so only wider gaps end a conversation")
    blocks: list[list[Typed]] = []
    for line in typed:
        if not blocks or line.gap > spacing:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _without_titles(
    block: list[Typed], report: Report, stands_out: bool, first: bool, only: bool
) -> list[Typed]:
    """``stands_out`` says that the file's utterances have names, labels or full stops."""
    has_names = any(line.name for line in block)
    has_labels = any(line.labels is not None for line in block)
    start = 0
    for line in block:
        if line.name or line.labels is not None:
            break
        is_sentence = reads_as_speech(line.whole)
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
        ):
            break
        doubt = not (has_names or has_labels or alone or looks_like_title(line.whole))
        what = "Skipped a title" + "; if it is speech, end it with a full stop" * doubt
        report.note(what, line.number, excerpt(line.whole))
        start += 1
    return block[start:]


def _is_punctuated(block: list[Typed]) -> bool:
    return sum(ends_sentence(line.whole) for line in block) >= len(block) / 2


def _is_one_too_many(block: list[Typed]) -> bool:
    """Whether the lines after the first are all sentences, and pair up into exchanges."""
    return len(block) % 2 == 1 and all(ends_sentence(line.whole) for line in block[1:])


def _by_name(block: list[Typed], report: Report) -> list[Line]:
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


def _by_turns(block: list[Typed], report: Report) -> list[Line]:
    """Lines alternate, so one that is not an utterance would swap every role after it."""
    has_labels = any(line.labels is not None for line in block)
    for line in block:
        if has_labels and line.labels is None:
            if ends_sentence(line.whole):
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
