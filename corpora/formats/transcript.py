"""Reading transcripts: one utterance per line, and a blank line between conversations.

CSConv text is a transcript whose lines end with ``<CS>…<EMO>…<strategy>…``.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from corpora.formats.front_matter import drop_fields, drop_times
from corpora.formats.line_patterns import (
    ends_sentence,
    is_clock,
    looks_like_title,
    reads_as_speech,
    split_chat_header,
    strip_time,
)
from corpora.formats.transcript_lines import (
    DIVIDER_GAP,
    TranscriptLine,
    find_participants,
    parse_lines,
)
from corpora.options import ReadOptions
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn, join_text
from corpora.read_report import ReadReport, excerpt
from corpora.roles import name_key, named_roles, role_word

RESAVE = "Save it with one 'Name: words' on each line, or as a table with role and text columns."
# Programs write these and people do not say them: times, markup, keys, columns and log levels.
_NOT_SPEECH = re.compile(
    r"-->|\d:\d\d[:.,]\d\d|\d[-/.]\d+[-/.]\d+\W{1,2}\d+:\d\d|^\W?\d+:\d\d\W* (?![a-z])"
    r"|</\w+>|<\|\w+\|>|\w ?= ?\S|[{}]|\S\t+\S|^[@%*>|]|^\W*(?i:speaker|spk)\W?\w?\d"
    r"|\b(?:INFO|DEBUG|WARN|ERROR)\b"
)


def read_transcript(
    raw_lines: Iterable[tuple[int, str]], options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    lines = list(raw_lines)
    conversations = list(_conversations(lines, options, report))
    if options.format not in ("transcript", "csconv"):
        _require_speech([turn for raw in conversations for turn in raw.turns], dict(lines), report)
    return iter(conversations)


def _require_speech(turns: list[RawTurn], lines: dict[int, str], report: ReadReport) -> None:
    """Refuse a file unless labels or role words mark its turns, or they are plain speech."""
    unmarked = [turn for turn in turns if not turn.labels and not role_word(turn.name)]
    odd = [turn for turn in unmarked if _NOT_SPEECH.search(turn.text)]
    for turn in odd:
        report.note("Kept a line that may not be speech", turn.number, excerpt(turn.text))
    unnamed = [turn for turn in unmarked if turn.name in UNNAMED]
    openers = Counter(turn.text.split()[0] for turn in unnamed if " " in turn.text.strip())
    names = [count for word, count in openers.most_common(2) if not reads_as_speech(word)]
    timed = [
        t
        for t in unnamed
        if strip_time(lines[t.number]) != lines[t.number] or is_clock(lines.get(t.number - 1, ""))
    ]
    if len(timed) > len(turns) / 2:
        odd, cause = timed, "lines have times but no names, as a recorder's do"
    elif len(odd) > len(turns) / 4:
        cause = "lines hold times, markup or columns"
    elif sum(names) >= max(4, 0.8 * len(turns)):
        odd, cause = unnamed, "lines open with a name or a code, but no colon"
    elif sum(not reads_as_speech(turn.text) for turn in unnamed) > max(2, 0.75 * len(turns)):
        odd, cause = unnamed, "lines have no names and are not sentences"
    else:
        return
    raise report.error(
        f"this does not look like a transcript: its {cause}, as in {excerpt(odd[0].text)}. "
        f"{RESAVE} --format transcript reads it as it is.",
        odd[0].number,
    )


def _conversations(
    raw_lines: Iterable[tuple[int, str]], options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    named = named_roles(options)
    lines = drop_fields(parse_lines(raw_lines, options.scheme, report), named, report)
    people, phrases = find_participants([(line.name, line.speech) for line in lines], named)
    people |= {name_key(x.name) for x in lines if x.is_bare_name and split_chat_header(x.text)}
    for line in lines:
        if name_key(line.name) in phrases:
            message = "Took words before a colon as speech; --speaker or --listener names a person"
            report.note(message, line.number, line.name)
        if name_key(line.name) not in people:
            line.name = ""
    lines = drop_times(lines, report)
    _join_paragraphs(lines, report)
    roles_are_guessed = not _has_labels(lines) and not named.keys() & UNNAMED
    is_mostly_marked = sum(line.is_marked for line in lines) > len(lines) / 2
    is_punctuated = _is_punctuated(lines)
    blocks = _split_blocks(lines, report)
    for block in blocks:
        is_cover_page = (
            is_punctuated
            and any(looks_like_title(line.text) for line in block)
            and not any(ends_sentence(line.text) for line in block)
        )
        block = _drop_titles(block, blocks, is_mostly_marked or is_cover_page, report)
        if any(line.name for line in block):
            yield RawConversation(report, _named_turns(block, report))
        elif block:
            if roles_are_guessed:
                hint = "--listener first swaps them"
                message = f"No names, so lines alternate and the speaker opens; {hint}"
                report.note(message, block[0].number)
            yield RawConversation(report, _alternating_turns(block, report))


def _join_paragraphs(lines: list[TranscriptLine], report: ReadReport) -> None:
    """Remove the blank lines inside a named turn, which end no conversation."""
    is_punctuated = _is_punctuated([line for line in lines if line.name and line.speech])
    in_turn = False
    for index, line in enumerate(lines):
        if in_turn and not line.name and 0 < line.gap < DIVIDER_GAP:
            may_be_title = is_punctuated or looks_like_title(line.text)
            is_speech = reads_as_speech(line.text) or not may_be_title
            if lines[index - 1].is_bare_name:
                line.gap = 0
            elif is_speech and line.labels is None and not _starts_unnamed_block(lines, index):
                message = "Took a paragraph without a name as more of the turn above"
                report.note(message, line.number, excerpt(line.text))
                line.gap = 0
        in_turn = bool(line.name) or (in_turn and not line.gap)


def _starts_unnamed_block(lines: list[TranscriptLine], start: int) -> bool:
    """Whether the block that starts here has several lines and no name."""
    end = start + 1
    while end < len(lines) and not lines[end].gap:
        end += 1
    return end - start > 1 and not any(line.name for line in lines[start:end])


def _split_blocks(lines: list[TranscriptLine], report: ReadReport) -> list[list[TranscriptLine]]:
    """Split at blank lines, or at the wider gaps when every turn has a blank one after it."""
    gaps, in_turn = [], False
    for index, line in enumerate(lines):
        continues = in_turn and not line.name and not line.gap
        is_under_title = line.name and not in_turn and not line.gap
        if index and not continues and not is_under_title:
            gaps.append(line.gap)
        in_turn = bool(line.name) or continues
    # A low percentile is used instead of the minimum, because a title's lines may have no gaps.
    spacing = sorted(gaps)[len(gaps) // 5] if gaps else 0
    if spacing >= DIVIDER_GAP:
        spacing = 0
    if spacing:
        report.note("Every turn has a blank line after it, so only wider gaps end a conversation")
    blocks: list[list[TranscriptLine]] = []
    for line in lines:
        if not blocks or line.gap > spacing:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _drop_titles(
    block: list[TranscriptLine],
    blocks: list[list[TranscriptLine]],
    speech_is_marked: bool,
    report: ReadReport,
) -> list[TranscriptLine]:
    """Drop a block's titles. If ``speech_is_marked``, turns have names, labels or full stops."""
    has_names, has_labels = any(line.name for line in block), _has_labels(block)
    is_first_block = block is blocks[0]
    for index, line in enumerate(block):
        if line.is_marked:
            return block[index:]
        # A line that would be a conversation by itself is a title, unless it is the whole file.
        is_alone = index == len(block) - 1 and (index > 0 or len(blocks) > 1)
        if has_names or (is_alone and (speech_is_marked or is_first_block or index > 0)):
            is_title = True
        else:
            is_title = not reads_as_speech(line.text) and (
                is_alone
                or (speech_is_marked and (has_labels or is_first_block))
                or (looks_like_title(line.text) and _is_punctuated(block[1:]))
                or (is_first_block and index == 0 and _has_extra_first_line(block))
            )
        if not is_title:
            return block[index:]
        is_certain = has_names or has_labels or is_alone or looks_like_title(line.text)
        hint = "" if is_certain else "; if it is speech, end it with a full stop"
        report.note(f"Skipped a title{hint}", line.number, excerpt(line.text))
    return []


def _has_labels(lines: list[TranscriptLine]) -> bool:
    return any(line.labels is not None for line in lines)


def _is_punctuated(lines: list[TranscriptLine]) -> bool:
    return sum(ends_sentence(line.text) for line in lines) >= len(lines) / 2


def _has_extra_first_line(block: list[TranscriptLine]) -> bool:
    """Whether the lines after the first are all sentences, and pair up into exchanges."""
    rest = block[1:]
    return bool(rest) and len(rest) % 2 == 0 and all(ends_sentence(line.text) for line in rest)


def _named_turns(block: list[TranscriptLine], report: ReadReport) -> list[RawTurn]:
    """Make a turn of each named line. A line without a name continues the one above."""
    turns: list[RawTurn] = []
    pieces: list[list[str]] = []
    for line in block:
        if line.name:
            turns.append(RawTurn(line.number, line.name, "", line.labels or {}))
            pieces.append([line.speech])
        elif not turns or (line.labels and turns[-1].labels):
            cause = "this line has labels but no name, unlike others in its conversation."
            report.problem(f"{cause} Start it with a name and a colon.", line.number)
        else:
            if pieces[-1][-1]:
                report.note("Joined a line without a name to the one above", line.number)
            pieces[-1].append(line.text)
            turns[-1].labels = line.labels or turns[-1].labels
    for turn, speech in zip(turns, pieces, strict=True):
        turn.text = join_text(speech, wrapped=True)
    return turns


def _alternating_turns(block: list[TranscriptLine], report: ReadReport) -> list[RawTurn]:
    """Alternate the roles. A stray line would swap every role after it, so it is reported."""
    for line in block if _has_labels(block) else ():
        if line.labels is None and ends_sentence(line.text):
            report.note("Took a line without labels as a turn of its own", line.number)
        elif line.labels is None:
            report.problem(
                f"{excerpt(line.text)} has no labels, so it may be a turn, a remark or the "
                "start of the next line. Join or remove it, or end it with <CS> to keep it.",
                line.number,
            )
    return [
        RawTurn(line.number, UNNAMED[index % 2], line.text, line.labels or {})
        for index, line in enumerate(block)
    ]
