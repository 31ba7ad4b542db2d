"""Conversations as plain data for the writers: one record per conversation, or one row per turn."""

from typing import Any

from corpora.conversation import LABELS
from corpora.corpus import ParsedCorpus


def as_records(parsed: ParsedCorpus) -> list[dict[str, Any]]:
    """A single split that came from a file's name is left out, so the new file's name decides."""
    splits = {parsed.splits.get(conversation.id) for conversation in parsed.conversations}
    copied = len(splits) > 1 or not parsed.split_by_name
    records = []
    for conversation in parsed.conversations:
        record = conversation.to_dict()
        if copied and conversation.id in parsed.splits:
            record["split"] = parsed.splits[conversation.id]
        for at, turn in enumerate(record["turns"] if parsed.model_labelled else ()):
            marks = [n for n in LABELS if (conversation.id, at, n) in parsed.model_labelled]
            if marks:
                turn["model_labelled"] = marks
        records.append(record)
    return records


def as_rows(parsed: ParsedCorpus, *, for_review: bool = False) -> list[dict[str, Any]]:
    """Empty columns are left out, except the labels of a sheet that people will fill in."""
    rows = [
        {
            "conversation": record["id"],
            "turn": number,
            "role": turn["role"],
            "text": turn["text"],
            **{name: turn.get(name) for name in LABELS},
            "reviewed": None,
            "model_labelled": " ".join(turn.get("model_labelled", ())) or None,
            "conversation_emotion": record.get("emotion"),
            "split": record.get("split"),
        }
        for record in as_records(parsed)
        for number, turn in enumerate(record["turns"], 1)
    ]
    empty = {name for name in rows[0] if not any(row[name] for row in rows)}
    empty -= {*(LABELS if for_review else ()), *(["reviewed"] if parsed.model_labelled else ())}
    for row in rows:
        for name in empty:
            del row[name]
    return rows
