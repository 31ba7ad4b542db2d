"""Writing conversations in any format that can be read back."""

import csv
import io
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpora.conversation import LABELS
from corpora.corpus import ParsedCorpus
from corpora.errors import InputError, did_you_mean
from corpora.formula_escape import escape_row
from corpora.serialising import as_records, as_rows
from corpora.sheet_writer import workbook_bytes
from corpora.transcript_writer import transcript_bytes


def _json_lines(records: list[dict[str, Any]]) -> bytes:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def _chat_records(parsed: ParsedCorpus, keys: str, roles: str) -> list[dict[str, Any]]:
    turns, role, text = keys.split()
    names = dict(zip(("speaker", "listener"), roles.split(), strict=True))
    return [
        {
            "id": conversation.id,
            turns: [{role: names[turn.role], text: turn.text} for turn in conversation.turns],
        }
        for conversation in parsed.conversations
    ]


def _messages(parsed: ParsedCorpus) -> bytes:
    return _json_lines(_chat_records(parsed, "messages role content", "user assistant"))


def _sharegpt(parsed: ParsedCorpus) -> bytes:
    return _json_document(_chat_records(parsed, "conversations from value", "human gpt"))


def _json_document(records: list[dict[str, Any]]) -> bytes:
    return (json.dumps(records, ensure_ascii=False, indent=1) + "\n").encode()


def _delimited(parsed: ParsedCorpus, separator: str) -> bytes:
    rows = [escape_row(row) for row in as_rows(parsed)]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    # Without the byte-order mark, Excel opens UTF-8 in the machine's own encoding.
    return text.getvalue().encode("utf-8-sig")


def _parquet(parsed: ParsedCorpus) -> bytes:
    import pyarrow as arrow
    from pyarrow.parquet import write_table

    text = arrow.string()
    fields = [(name, text) for name in ("role", "text", *LABELS)]
    turn = arrow.struct([*fields, ("model_labelled", arrow.list_(text))])
    schema = arrow.schema(
        [("id", text), ("emotion", text), ("split", text), ("turns", arrow.list_(turn))]
    )
    file = io.BytesIO()
    write_table(arrow.Table.from_pylist(as_records(parsed), schema), file)
    return file.getvalue()


@dataclass(frozen=True)
class Writer:
    encode: Callable[[ParsedCorpus], bytes]
    loses: tuple[str, ...] = ()
    is_text: bool = True


_CHAT_FORMATS_LOSE = ("labels", "conversation emotions", "splits")
_TRANSCRIPT = Writer(
    transcript_bytes, ("ids", "conversation emotions", "splits", "review marks", "line breaks")
)
WRITERS = {
    "jsonl": Writer(lambda parsed: _json_lines(as_records(parsed))),
    "json": Writer(lambda parsed: _json_document(as_records(parsed))),
    "csv": Writer(lambda parsed: _delimited(parsed, ",")),
    "tsv": Writer(lambda parsed: _delimited(parsed, "\t")),
    "xlsx": Writer(lambda parsed: workbook_bytes(as_rows(parsed, for_review=True)), (), False),
    "parquet": Writer(_parquet, (), False),
    "transcript": _TRANSCRIPT,
    "csconv": _TRANSCRIPT,
    "messages": Writer(_messages, _CHAT_FORMATS_LOSE),
    "sharegpt": Writer(_sharegpt, _CHAT_FORMATS_LOSE),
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
    if not writer.loses:
        return []
    conversations = parsed.conversations
    turns = [turn for conversation in conversations for turn in conversation.turns]
    has = {
        "labels": any(turn.labels for turn in turns),
        "conversation emotions": any(conversation.emotion for conversation in conversations),
        "splits": bool(parsed.splits),
        "ids": any(each.id != str(number) for number, each in enumerate(conversations, 1)),
        "review marks": bool(parsed.model_labelled),
        "line breaks": any(len(turn.text.splitlines()) > 1 for turn in turns),
    }
    lost = [name for name in writer.loses if has[name]]
    return [f"This format cannot hold the {', '.join(lost)}; jsonl can."] if lost else []


def write_conversations(
    parsed: ParsedCorpus, path: Path, format: str | None = None, *, overwrite: bool = False
) -> list[str]:
    """Write a file whole or not at all, and return notes on what its format lost."""
    writer = choose_writer(path, format)
    check_target(path, overwrite=overwrite)
    save(path, writer.encode(parsed))
    return format_warnings(parsed, writer)


def check_target(path: Path, *, overwrite: bool) -> None:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError(f"{path} is a folder. Give a file's name.")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} exists. Give another name, or --force to replace it.")


def save(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device must not be replaced by a file.
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{os.getpid()}.{target.name[:100]}")
        try:
            # Transcripts are private, so a file that is replaced keeps who may read it.
            partial.touch(target.stat().st_mode & 0o777 | 0o200 if target.exists() else 0o666)
            partial.write_bytes(data)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
