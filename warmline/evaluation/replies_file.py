"""A system's replies as JSON Lines, a listener's turn a line, with no text of the corpus:

    {"conv_id": "hit:0_conv:0", "utterance_idx": 2, "reply": "...", "emotion": "guilty"}

``utterance_idx`` counts a conversation's turns from 1, as EmpatheticDialogues does. ``emotion`` is
what the system heard, and may be null or absent. Other keys are ignored.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpora.conversation import Conversation
from corpora.corpus import Origin
from corpora.errors import InputError
from corpora.report import Report, excerpt
from corpora.text_file import TextFile

# A line with no `format_version` is of version 1, so that other systems need write only four keys.
FORMAT_VERSION = 1

# A conversation's id, and the turn's position in ``Conversation.turns``, counted from 0.
TurnKey = tuple[str, int]


@dataclass(frozen=True)
class WrittenReply:
    text: str
    emotion: str | None = None


def reply_turns(conversations: Iterable[Conversation]) -> list[TurnKey]:
    return [(each.id, at) for each in conversations for at in each.reply_positions]


def reply_record(turn: TurnKey, reply: str | None, emotion: str | None) -> dict[str, Any]:
    return {"conv_id": turn[0], "utterance_idx": turn[1] + 1, "reply": reply, "emotion": emotion}


def write_replies(file: Path, replies: Mapping[TurnKey, WrittenReply]) -> None:
    records = (reply_record(turn, each.text, each.emotion) for turn, each in replies.items())
    file.write_text("".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records), "utf-8")


def read_replies(
    file: Path,
    conversations: Sequence[Conversation],
    needed: Sequence[Conversation] | None = None,
    origin: Origin = "public",
) -> dict[TurnKey, WrittenReply]:
    """The file's replies, in the corpus's order. Each must answer a turn of ``conversations``.

    Every listener's turn of ``needed``, by default all of ``conversations``, must have a reply.
    If their ``origin`` is private, errors give no id, since one may be made of a resident's name.
    """
    report, known = Report(str(file)), reply_turns(conversations)
    places = {each.id: f"conversation {at:,}" for at, each in enumerate(conversations, 1)}

    def name(turn: TurnKey) -> str:
        if origin == "private":
            return f"utterance {turn[1] + 1} of {places.get(turn[0], 'this conversation')}"
        return f"utterance {turn[1] + 1} of {excerpt(turn[0])}"

    found: dict[TurnKey, tuple[int, WrittenReply]] = {}
    for number, line in TextFile.open(file, report).lines():
        if not line.strip():
            continue
        turn, reply = _parse(line, report, number)
        if turn in found:
            raise report.error(f"{name(turn)} is on line {found[turn][0]} too.", number)
        found[turn] = number, reply
    if not found:
        raise report.error("the file holds no replies.")
    _refuse_unknown(found, set(known), conversations, report, name)
    wanted = known if needed is None else reply_turns(needed)
    if missing := [turn for turn in wanted if turn not in found]:
        raise report.error(
            f"{len(missing):,} of {len(wanted):,} turns have no reply, such as "
            f"{name(missing[0])}. If the file was written with --limit, give the same."
        )
    return {turn: found[turn][1] for turn in known if turn in found}


def _parse(line: str, report: Report, number: int) -> tuple[TurnKey, WrittenReply]:
    def refusal(cause: str) -> InputError:
        return report.error(cause, number)

    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise refusal("expected one JSON object on each line.")
    if record.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise refusal("a newer Warmline wrote this. Upgrade to read it.")
    if absent := [key for key in ("conv_id", "utterance_idx", "reply") if key not in record]:
        raise refusal(f"it has no {' or '.join(absent)}.")
    for key, kinds, wanted in (
        ("conv_id", (str, int), "text"),
        ("utterance_idx", (int,), "a whole number"),
        ("reply", (str,), 'text ("" for no reply)'),
        ("emotion", (str, type(None)), "text or null"),
    ):
        if type(value := record.get(key)) not in kinds:
            raise refusal(f"{key} must be {wanted}, not {json.dumps(value)[:40]}.")
    turn = _storable(str(record["conv_id"])), record["utterance_idx"] - 1
    emotion = _storable(record.get("emotion") or "").strip()
    return turn, WrittenReply(_storable(record["reply"]), emotion or None)


def _storable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _refuse_unknown(
    found: Mapping[TurnKey, tuple[int, WrittenReply]],
    known: set[TurnKey],
    conversations: Sequence[Conversation],
    report: Report,
    name: Callable[[TurnKey], str],
) -> None:
    if not (unknown := [turn for turn in found if turn not in known]):
        return
    first = unknown[0]
    owner = next((each for each in conversations if each.id == first[0]), None)
    if owner is None:
        cause = f"{name(first)} is not in the split. Check --data and --split."
    else:
        listed = ", ".join(str(at + 1) for at in owner.reply_positions[:10]) or "none"
        cause = f"{name(first)} is not a listener's turn. Counted from 1, those are: {listed}."
    if len(unknown) > 1:
        cause += f" {len(unknown):,} of the file's {len(found):,} turns are unknown."
    raise report.error(cause, found[first][0])
