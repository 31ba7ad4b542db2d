"""A system's replies as JSON Lines, one line for each listener's turn:

    {"conv_id": "hit:0_conv:0", "utterance_idx": 2, "reply": "...", "emotion": "guilty"}

``utterance_idx`` counts a conversation's turns from 1, as EmpatheticDialogues does. ``emotion`` is
the system's prediction, and may be null or absent. Other keys are ignored.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpora.conversation import Conversation
from corpora.corpus import Origin
from corpora.read_report import ReadReport, excerpt
from corpora.text_file import TextFile

# A line with no `format_version` is of version 1, so that other systems need write only four keys.
FORMAT_VERSION = 1
# Each key's allowed types, and the words for them in an error.
_KEY_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "conv_id": ((str, int), "text"),
    "utterance_idx": ((int,), "a whole number"),
    "reply": ((str,), 'text ("" for no reply)'),
    "emotion": ((str, type(None)), "text or null"),
}

# A conversation's id, and the turn's position in ``Conversation.turns``, counted from 0.
TurnKey = tuple[str, int]


@dataclass(frozen=True)
class FileReply:
    text: str
    emotion: str | None = None


def reply_turns(conversations: Iterable[Conversation]) -> list[TurnKey]:
    return [(c.id, position) for c in conversations for position in c.reply_positions]


def reply_record(turn: TurnKey, reply: str | None, emotion: str | None) -> dict[str, Any]:
    return {"conv_id": turn[0], "utterance_idx": turn[1] + 1, "reply": reply, "emotion": emotion}


def json_lines(records: Iterable[Mapping[str, Any]]) -> str:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def read_replies(
    file: Path,
    conversations: Sequence[Conversation],
    needed: Sequence[Conversation] | None = None,
    origin: Origin = "public",
) -> dict[TurnKey, FileReply]:
    """Return the file's replies in the corpus's order. Each must answer one of ``conversations``.

    Every listener's turn of ``needed``, by default all of ``conversations``, must have a reply.
    If their ``origin`` is private, errors give no id, since an id may hold a resident's name.
    """
    report = ReadReport(str(file))
    numbered = {c.id: f"conversation {number:,}" for number, c in enumerate(conversations, 1)}

    def describe(turn: TurnKey) -> str:
        if origin == "private":
            return f"utterance {turn[1] + 1} of {numbered.get(turn[0], 'this conversation')}"
        return f"utterance {turn[1] + 1} of {excerpt(turn[0])}"

    replies: dict[TurnKey, FileReply] = {}
    line_of: dict[TurnKey, int] = {}
    for number, line in TextFile.open(file, report).lines():
        if not line.strip():
            continue
        turn, reply = _parse_line(line, report, number)
        if turn in replies:
            raise report.error(f"{describe(turn)} is on line {line_of[turn]} too.", number)
        replies[turn], line_of[turn] = reply, number
    if not replies:
        raise report.error("the file holds no replies.")

    turns = reply_turns(conversations)
    if unknown := sorted(replies.keys() - turns, key=line_of.__getitem__):
        cause = f"{describe(unknown[0])} {_why_unknown(unknown[0], conversations)}"
        if len(unknown) > 1:
            cause += f" {len(unknown):,} of the file's {len(replies):,} turns are unknown."
        raise report.error(cause, line_of[unknown[0]])
    required = turns if needed is None else reply_turns(needed)
    if missing := [turn for turn in required if turn not in replies]:
        raise report.error(
            f"{len(missing):,} of {len(required):,} turns have no reply, such as "
            f"{describe(missing[0])}. If the file was written with --limit, give the same."
        )
    return {turn: replies[turn] for turn in turns if turn in replies}


def _parse_line(line: str, report: ReadReport, number: int) -> tuple[TurnKey, FileReply]:
    """Errors never quote the line, because they go into a job's log and it may be private."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise report.error("expected one JSON object on each line.", number)
    if record.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise report.error("a newer Warmline wrote this. Upgrade to read it.", number)
    if absent := [key for key in ("conv_id", "utterance_idx", "reply") if key not in record]:
        raise report.error(f"it has no {' or '.join(absent)}.", number)
    for key, (types, expected) in _KEY_TYPES.items():
        if type(record.get(key)) not in types:
            raise report.error(f"{key} must be {expected}.", number)
    turn = _valid_utf8(str(record["conv_id"])), record["utterance_idx"] - 1
    emotion = _valid_utf8(record.get("emotion") or "").strip()
    return turn, FileReply(_valid_utf8(record["reply"]), emotion or None)


def _valid_utf8(text: str) -> str:
    """Replace lone surrogates, which JSON can hold and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _why_unknown(turn: TurnKey, conversations: Sequence[Conversation]) -> str:
    for conversation in conversations:
        if conversation.id == turn[0]:
            numbers = ", ".join(str(i + 1) for i in conversation.reply_positions[:10])
            return f"is not a listener's turn. Counted from 1, those are: {numbers or 'none'}."
    return "is not in the split. Check --data and --split."
