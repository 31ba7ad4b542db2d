"""Writing conversations as a transcript, with CSConv's tags for labels."""

from dataclasses import replace
from pathlib import Path

from corpora.building import build_conversations
from corpora.conversation import Turn
from corpora.corpus import ParsedCorpus
from corpora.errors import InputError
from corpora.formats.detection import read_text_file
from corpora.options import ReadOptions
from corpora.read_report import ReadReport
from corpora.text_file import TextFile

_TAGS = {"therapy": "<CS>", "emotion": "<EMO>", "strategy": "<strategy>"}


def transcript_bytes(parsed: ParsedCorpus) -> bytes:
    """Encode a transcript. The format has no escapes, so the output is checked by reading it back.

    Names are left out, as in CSConv, if every turn is labelled and the roles read back right.
    """
    conversations = [
        tuple(replace(turn, text=" ".join(turn.text.splitlines())) for turn in conversation.turns)
        for conversation in parsed.conversations
    ]
    options = ReadOptions(labels=parsed.labels.custom)
    is_labelled = all(turn.labels for turns in conversations for turn in turns)
    for with_names in (False, True) if is_labelled else (True,):
        data = _encode(conversations, with_names)
        if _read_back(data, options) == conversations:
            return data
    misread = (
        f"Conversation {conversation.id}"
        for conversation, turns in zip(parsed.conversations, conversations, strict=True)
        if _read_back(_encode([turns], with_names=True), options) != [turns]
    )
    cause = "holds text that a transcript would read as a tag. Write jsonl, csv or xlsx instead."
    raise InputError(f"{next(misread, 'A conversation')} {cause}")


def _encode(conversations: list[tuple[Turn, ...]], with_names: bool) -> bytes:
    def line(turn: Turn) -> str:
        name = f"{turn.role}: " if with_names else ""
        tags = "".join(_TAGS[label] + value for label, value in turn.labels.items())
        return f"{name}{turn.text}{tags}\n"

    # Single lines with a blank after each would read as one double-spaced conversation.
    divider = "\n" if all(len(turns) > 1 for turns in conversations) else "---\n"
    return divider.join("".join(map(line, turns)) for turns in conversations).encode()


def _read_back(data: bytes, options: ReadOptions) -> list[tuple[Turn, ...]] | None:
    report = ReadReport()
    try:
        raw_conversations = read_text_file(TextFile(data, "utf-8", report), Path(), options)
        parsed = build_conversations("", raw_conversations, options)
        report.raise_problems()
    except InputError:
        return None
    return [conversation.turns for conversation in parsed.conversations]
