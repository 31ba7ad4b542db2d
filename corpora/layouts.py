"""Conversations laid out for writing: a record a conversation, or a row a turn."""

from typing import Any

from corpora.assembly import Reading
from corpora.conversation import LABELS


def as_records(reading: Reading) -> list[dict[str, Any]]:
    """A sole ``split`` that came from a file's name is left to the new file's name."""
    splits = {reading.splits.get(conversation.id) for conversation in reading.conversations}
    copied = len(splits) > 1 or not reading.split_by_name
    records = []
    for conversation in reading.conversations:
        record = conversation.to_dict()
        if copied and conversation.id in reading.splits:
            record["split"] = reading.splits[conversation.id]
        for at, turn in enumerate(record["turns"] if reading.model_labelled else ()):
            marks = [n for n in LABELS if (conversation.id, at, n) in reading.model_labelled]
            if marks:
                turn["model_labelled"] = marks
        records.append(record)
    return records


def as_rows(reading: Reading, *, for_review: bool = False) -> list[dict[str, Any]]:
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
        for record in as_records(reading)
        for number, turn in enumerate(record["turns"], 1)
    ]
    empty = {name for name in rows[0] if not any(row[name] for row in rows)}
    empty -= {*(LABELS if for_review else ()), *(["reviewed"] if reading.model_labelled else ())}
    for row in rows:
        for name in empty:
            del row[name]
    return rows
