"""Writing conversations as a transcript, with CSConv's tags for labels."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corpora.building import build_conversations
from corpora.conversation import Turn
from corpora.corpus import ParsedCorpus
from corpora.errors import InputError
from corpora.formats.detection import read_text_file
from corpora.options import ReadOptions
from corpora.report import Report
from corpora.text_file import TextFile

_TAGS = {"therapy": "<CS>", "emotion": "<EMO>", "strategy": "<strategy>"}


def transcript_bytes(parsed: ParsedCorpus) -> bytes:
    """Names are left out, as in CSConv, if every turn is labelled and the roles read back right.

    A transcript has no escapes, so the output is checked by reading it back.
    """
    conversations = [
        tuple(replace(turn, text=" ".join(turn.text.splitlines())) for turn in conversation.turns)
        for conversation in parsed.conversations
    ]
    labelled = all(turn.labels for turns in conversations for turn in turns)
    for named in (False, True) if labelled else (True,):
        data = _encode(conversations, named=named)
        if _read_back(data) == conversations:
            return data
    misread = (
        f"Conversation {conversation.id}"
        for conversation, turns in zip(parsed.conversations, conversations, strict=True)
        if _read_back(_encode([turns], named=True)) != [turns]
    )
    raise InputError(
        f"{next(misread, 'A conversation')} holds text that a transcript would read as a tag. "
        "Write jsonl, csv or xlsx instead."
    )


def _encode(conversations: Sequence[tuple[Turn, ...]], *, named: bool) -> bytes:
    def line(turn: Turn) -> str:
        tags = "".join(_TAGS[name] + value for name, value in turn.labels.items())
        return f"{turn.role}: " * named + f"{turn.text}{tags}\n"

    # Single lines with a blank after each would read as one double-spaced conversation.
    between = "\n" if all(len(turns) > 1 for turns in conversations) else "---\n"
    return between.join("".join(map(line, turns)) for turns in conversations).encode()


def _read_back(data: bytes) -> list[tuple[Turn, ...]] | None:
    report, options = Report(), ReadOptions()
    try:
        raw_conversations = list(read_text_file(TextFile(data, "utf-8", report), Path(), options))
        parsed = build_conversations("", raw_conversations, options)
        report.raise_problems()
    except InputError:
        return None
    return [conversation.turns for conversation in parsed.conversations]
