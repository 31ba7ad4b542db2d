"""Writing conversations in any format that can be read back."""

import csv
import io
import json
import os
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from corpora.conversation import LABELS
from corpora.corpus import ParsedCorpus
from corpora.errors import InputError, did_you_mean
from corpora.files import atomic_file
from corpora.formats.delimited import escape_formulas
from corpora.sheet_writer import workbook_bytes
from corpora.transcript_writer import transcript_bytes

Record = dict[str, Any]


def as_records(parsed: ParsedCorpus) -> list[Record]:
    """Return one record per conversation."""
    # A single split that came from a file's name is left out, so that the new file's name decides.
    splits = {parsed.splits.get(conversation.id) for conversation in parsed.conversations}
    keeps_splits = len(splits) > 1 or not parsed.split_by_name
    records = [conversation.to_dict() for conversation in parsed.conversations]
    for record in records:
        if keeps_splits and record["id"] in parsed.splits:
            record["split"] = parsed.splits[record["id"]]
        for index, turn in enumerate(record["turns"]):
            names = [name for name in turn if (record["id"], index, name) in parsed.model_labelled]
            if names:
                turn["model_labelled"] = names
    return records


def as_rows(parsed: ParsedCorpus) -> list[Record]:
    """Return one row per turn."""
    return [
        {
            "conversation": record["id"],
            "turn": number,
            **{name: turn.get(name) for name in ("role", "text", *LABELS, "reviewed")},
            "model_labelled": " ".join(turn.get("model_labelled", ())) or None,
            "conversation_emotion": record.get("emotion"),
            "split": record.get("split"),
        }
        for record in as_records(parsed)
        for number, turn in enumerate(record["turns"], 1)
    ]


def drop_empty_columns(rows: list[Record], keep: Collection[str] = ()) -> list[Record]:
    """Drop the empty columns, except ``keep``, and ``reviewed`` if there are labels to review."""
    filled = {name for name in rows[0] if name in keep or any(row[name] for row in rows)}
    if "model_labelled" in filled:
        filled.add("reviewed")
    return [{name: cell for name, cell in row.items() if name in filled} for row in rows]


def _chat_records(
    parsed: ParsedCorpus, turns_key: str, role_key: str, text_key: str, **roles: str
) -> list[Record]:
    records = []
    for conversation in parsed.conversations:
        turns = [{role_key: roles[turn.role], text_key: turn.text} for turn in conversation.turns]
        records.append({"id": conversation.id, turns_key: turns})
    return records


def _messages(parsed: ParsedCorpus) -> bytes:
    roles = {"speaker": "user", "listener": "assistant"}
    return _json_lines(_chat_records(parsed, "messages", "role", "content", **roles))


def _sharegpt(parsed: ParsedCorpus) -> bytes:
    roles = {"speaker": "human", "listener": "gpt"}
    return _json_document(_chat_records(parsed, "conversations", "from", "value", **roles))


def _json_lines(records: list[Record]) -> bytes:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def _json_document(records: list[Record]) -> bytes:
    return (json.dumps(records, ensure_ascii=False, indent=1) + "\n").encode()


def _delimited(parsed: ParsedCorpus, separator: str) -> bytes:
    rows = [escape_formulas(row) for row in drop_empty_columns(as_rows(parsed))]
    text = io.StringIO()
    # An escaped row has one more column than the others.
    writer = csv.DictWriter(text, list(max(rows, key=lambda row: len(row))), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    # Without the byte-order mark, Excel opens UTF-8 in the machine's own encoding.
    return text.getvalue().encode("utf-8-sig")


def _xlsx(parsed: ParsedCorpus) -> bytes:
    return workbook_bytes(drop_empty_columns(as_rows(parsed), keep=LABELS), parsed.labels)


def _parquet(parsed: ParsedCorpus) -> bytes:
    import pyarrow as arrow
    from pyarrow.parquet import write_table

    text = arrow.string()
    turn = {**dict.fromkeys(["role", "text", *LABELS], text), "model_labelled": arrow.list_(text)}
    turns = arrow.list_(arrow.struct(turn))
    schema = arrow.schema({"id": text, "emotion": text, "split": text, "turns": turns})
    file = io.BytesIO()
    write_table(arrow.Table.from_pylist(as_records(parsed), schema), file)
    return file.getvalue()


@dataclass(frozen=True)
class Writer:
    """An output format. ``loses`` names what it cannot hold."""

    encode: Callable[[ParsedCorpus], bytes]
    loses: tuple[str, ...] = ()
    is_text: bool = True


_CHAT_LOSES = ("labels", "conversation emotions", "splits")
_TRANSCRIPT_LOSES = ("ids", "conversation emotions", "splits", "review marks", "line breaks")
WRITERS = {
    "jsonl": Writer(lambda parsed: _json_lines(as_records(parsed))),
    "json": Writer(lambda parsed: _json_document(as_records(parsed))),
    "csv": Writer(partial(_delimited, separator=",")),
    "tsv": Writer(partial(_delimited, separator="\t")),
    "xlsx": Writer(_xlsx, is_text=False),
    "parquet": Writer(_parquet, is_text=False),
    "transcript": Writer(transcript_bytes, _TRANSCRIPT_LOSES),
    "csconv": Writer(transcript_bytes, _TRANSCRIPT_LOSES),
    "messages": Writer(_messages, _CHAT_LOSES),
    "sharegpt": Writer(_sharegpt, _CHAT_LOSES),
}


def choose_writer(path: Path | None, format: str | None) -> Writer:
    """Choose by ``format``, or else by the file's suffix. No ``path`` means standard output."""
    suffix = "jsonl" if path is None else path.suffix.lower().removeprefix(".")
    name = (format or {"txt": "transcript"}.get(suffix, suffix)).lower()
    if name not in WRITERS:
        cause = f"--to {format} is not written." if format else f"{path}: the suffix is not known."
        formats = ", ".join(WRITERS)
        raise InputError(f"{cause}{did_you_mean(name, WRITERS)} --to takes one of: {formats}.")
    if path is None and not WRITERS[name].is_text:
        raise InputError(f"{name} cannot be printed. Give a file's name.")
    return WRITERS[name]


def format_warnings(parsed: ParsedCorpus, writer: Writer) -> list[str]:
    """Say what the conversations have that this format cannot hold."""
    conversations = parsed.conversations
    turns = [turn for conversation in conversations for turn in conversation.turns]
    has = {
        "labels": any(turn.labels for turn in turns),
        "conversation emotions": any(conversation.emotion for conversation in conversations),
        "splits": bool(parsed.splits),
        "ids": any(talk.id != str(number) for number, talk in enumerate(conversations, 1)),
        "review marks": bool(parsed.model_labelled),
        "line breaks": any(len(turn.text.splitlines()) > 1 for turn in turns),
    }
    lost = [name for name in writer.loses if has[name]]
    warnings = [f"This format cannot hold the {', '.join(lost)}; jsonl can."] if lost else []
    if parsed.labels.custom and "labels" not in writer.loses and writer is not WRITERS["xlsx"]:
        values = json.dumps(parsed.labels.custom, ensure_ascii=False)
        warnings.append(f"To read the copy, give --labels a file that holds: {values}")
    return warnings


def write_conversations(
    parsed: ParsedCorpus, path: Path, format: str | None = None, *, overwrite: bool = False
) -> list[str]:
    """Write a file whole or not at all, and return warnings of what its format lost."""
    writer = choose_writer(path, format)
    check_target(path, overwrite=overwrite)
    write_user_file(path, writer.encode(parsed))
    return format_warnings(parsed, writer)


def check_target(path: Path, *, overwrite: bool) -> None:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError(f"{path} is a folder. Give a file's name.")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} exists. Give another name, or --force to replace it.")


def write_user_file(path: Path, data: bytes) -> None:
    """Write a file that the user named, and report a failure as bad input."""
    try:
        with atomic_file(path) as file:
            file.write_bytes(data)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
