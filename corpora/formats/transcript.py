"""Reading transcripts: one utterance per line, and a blank line between conversations.

CSConv text is a transcript whose lines end with ``<CS>…<EMO>…<strategy>…``.
"""

from collections.abc import Iterable, Iterator

from corpora.formats.front_matter import without_front_matter, without_times
from corpora.formats.line_patterns import ends_sentence, looks_like_title, reads_as_speech
from corpora.formats.participants import find_participants
from corpora.formats.transcript_lines import BREAK_GAP, TranscriptLine, parse_lines
from corpora.options import ReadOptions
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn, join_text
from corpora.report import Report, excerpt
from corpora.roles import name_key, named_roles


def read_transcript(
    lines: Iterable[tuple[int, str]], options: ReadOptions, report: Report
) -> Iterator[RawConversation]:
    named = named_roles(options)
    parsed = without_front_matter(parse_lines(lines, report), named, report)
    people, phrases = find_participants([(line.name, line.speech) for line in parsed], named)
    for line in parsed:
        if line.name is not None and name_key(line.name) not in people:
            if name_key(line.name) in phrases:
                what = "Took words before a colon as speech; --speaker or --listener makes a name"
                report.note(f"{what} of them", line.number, line.name)
            line.name = None
    parsed = without_times(parsed, report)
    _join_paragraphs(parsed, report)
    labelled = any(line.labels is not None for line in parsed)
    marked = sum(line.labels is not None or line.name is not None for line in parsed)
    blocks = _blocks(parsed, report)
    punctuated = _is_punctuated(parsed)
    for at, block in enumerate(blocks):
        plain = not any(ends_sentence(line.text) for line in block)
        is_cover_page = punctuated and plain and any(looks_like_title(line.text) for line in block)
        speech_is_marked = is_cover_page or marked > len(parsed) / 2
        block = _without_titles(block, report, speech_is_marked, at == 0, len(blocks) == 1)
        if not block:
            continue
        if any(line.name for line in block):
            yield RawConversation(report, _named_turns(block, report))
            continue
        if not labelled and not named.keys() & UNNAMED:
            report.note(
                "No names, so lines alternate and the speaker opens; --listener first swaps them",
                block[0].number,
            )
        yield RawConversation(report, _alternating_turns(block, report))


def _join_paragraphs(parsed: list[TranscriptLine], report: Report) -> None:
    """Remove the blank lines inside a named turn, which end no conversation."""
    punctuated = _is_punctuated([line for line in parsed if line.name and line.speech])
    in_turn = False
    for at, line in enumerate(parsed):
        if in_turn and not line.name and 0 < line.gap < BREAK_GAP:
            spoken = reads_as_speech(line.text) or not (punctuated or looks_like_title(line.text))
            if parsed[at - 1].is_bare_name:
                line.gap = 0
            elif spoken and line.labels is None and not _starts_unnamed_block(parsed, at):
                what = "Took a paragraph without a name as more of the turn above"
                report.note(what, line.number, excerpt(line.text))
                line.gap = 0
        in_turn = bool(line.name) or (in_turn and not line.gap)


def _starts_unnamed_block(parsed: list[TranscriptLine], start: int) -> bool:
    """Whether the block that starts here has several lines and no name."""
    end = start + 1
    while end < len(parsed) and not parsed[end].gap:
        if parsed[end].name:
            return False
        end += 1
    return end - start > 1


def _blocks(parsed: list[TranscriptLine], report: Report) -> list[list[TranscriptLine]]:
    """Split at blank lines, or at the wider gaps when every turn has a blank one after it."""
    gaps, in_turn = [], False
    for at, line in enumerate(parsed):
        continues = in_turn and not line.name and not line.gap
        under_title = line.name and not in_turn and not line.gap
        if at and not continues and not under_title:
            gaps.append(line.gap)
        in_turn = bool(line.name) or continues
    # A low percentile is used instead of the minimum, because a title's lines may have no gaps.
    spacing = sorted(gaps)[len(gaps) // 5] if gaps else 0
    if spacing >= BREAK_GAP:
        spacing = 0
    if spacing:
        report.note("Every turn has a blank line after it, so only wider gaps end a conversation")
    blocks: list[list[TranscriptLine]] = []
    for line in parsed:
        if not blocks or line.gap > spacing:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _without_titles(
    block: list[TranscriptLine], report: Report, speech_is_marked: bool, first: bool, only: bool
) -> list[TranscriptLine]:
    """``speech_is_marked`` is set when the file's utterances have names, labels or full stops."""
    has_names = any(line.name for line in block)
    has_labels = any(line.labels is not None for line in block)
    start = 0
    for line in block:
        if line.name or line.labels is not None:
            break
        is_sentence = reads_as_speech(line.text)
        alone = len(block) - start == 1 and not (only and not start)
        if not (
            has_names
            or (alone and (speech_is_marked or first or start or not is_sentence))
            or (not is_sentence and speech_is_marked and (has_labels or first))
            or (not is_sentence and looks_like_title(line.text) and _is_punctuated(block[1:]))
            or (
                not is_sentence
                and first
                and not start
                and len(block) > 2
                and _has_extra_first_line(block)
            )
        ):
            break
        doubt = not (has_names or has_labels or alone or looks_like_title(line.text))
        what = "Skipped a title" + "; if it is speech, end it with a full stop" * doubt
        report.note(what, line.number, excerpt(line.text))
        start += 1
    return block[start:]


def _is_punctuated(block: list[TranscriptLine]) -> bool:
    return sum(ends_sentence(line.text) for line in block) >= len(block) / 2


def _has_extra_first_line(block: list[TranscriptLine]) -> bool:
    """Whether the lines after the first are all sentences, and pair up into exchanges."""
    return len(block) % 2 == 1 and all(ends_sentence(line.text) for line in block[1:])


def _named_turns(block: list[TranscriptLine], report: Report) -> list[RawTurn]:
    """Make a turn of each named line. A line without a name continues the one above."""
    lines: list[RawTurn] = []
    pieces: list[list[str]] = []
    for line in block:
        labels = line.labels or {}
        if line.name:
            lines.append(RawTurn(line.number, line.name, "", labels))
            pieces.append([line.speech])
        elif not lines or (labels and lines[-1].labels):
            cause = "this line has labels but no name, unlike others in its conversation."
            report.problem(f"{cause} Start it with a name and a colon.", line.number)
        else:
            if pieces[-1][-1]:
                report.note("Joined a line without a name to the one above", line.number)
            pieces[-1].append(line.text)
            lines[-1].labels = labels or lines[-1].labels
    for joined, speech in zip(lines, pieces, strict=True):
        joined.text = join_text(speech, wrapped=True)
    return lines


def _alternating_turns(block: list[TranscriptLine], report: Report) -> list[RawTurn]:
    """Alternate the roles. A stray line would swap every role after it, so it is reported."""
    has_labels = any(line.labels is not None for line in block)
    for line in block:
        if has_labels and line.labels is None:
            if ends_sentence(line.text):
                report.note("Took a line without labels as a turn of its own", line.number)
            else:
                report.problem(
                    f"{excerpt(line.text)} has no labels, so it may be a turn, a remark or the "
                    "start of the next line. Join or remove it, or end it with <CS> to keep it.",
                    line.number,
                )
    return [
        RawTurn(line.number, UNNAMED[at % 2], line.text, line.labels or {})
        for at, line in enumerate(block)
    ]
