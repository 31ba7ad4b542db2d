"""Reading records that each hold a conversation: ours, chat ``messages``, ShareGPT and the like."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from corpora.conversation import LABELS
from corpora.formats.dailydialog import dailydialog_conversation
from corpora.formats.delimited import Row
from corpora.formats.table import read_table
from corpora.labels import LABEL_NAMES, read_labels
from corpora.options import ReadOptions
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn, join_text
from corpora.report import Report, excerpt
from corpora.spelling import fold, spellings
from corpora.split_names import read_split, split_of_name

_CONVERSATION_KEYS = spellings(
    {
        "turns": "turns messages conversations conversation dialog dialogue utterances 对话",
        "id": "id conversation-id conv-id dialog-id dialogue-id 编号 对话编号",
        "emotion": "emotion emotion-type conversation-emotion 情绪",
        "split": "split",
        "act": "act acts",
    }
)
_TURN_KEYS = LABEL_NAMES | spellings(
    {
        "role": "role from speaker author 角色 说话人",
        "text": "text content value utterance message 内容 文本",
        "model_labelled": "model-labelled",
    }
)
_MAY_CALL_TOOLS = ("assistant", "tool")


def turns_of(record: Any) -> list[Any] | None:
    """The list of turns in a record, if it is a conversation."""
    if isinstance(record, list):
        return record
    if isinstance(record, dict):
        for key, value in record.items():
            if isinstance(value, list) and _CONVERSATION_KEYS.get(fold(key)) == "turns":
                return value
    return None


def read_records(
    records: Iterable[tuple[int, Any]], options: ReadOptions, report: Report
) -> Iterator[RawConversation]:
    """The first record shows whether each is a conversation or a row of a table."""
    rest = _unwrapped(records, report)
    if (first := next(rest, None)) is None:
        return iter(())
    every = chain([first], rest)
    if isinstance(first[1], dict) and turns_of(first[1]) is None:
        return read_table(_as_rows(list(every), report), options, report)
    return _conversations(every, options, report)


def _unwrapped(records: Iterable[tuple[int, Any]], report: Report) -> Iterator[tuple[int, Any]]:
    """Open wrappers such as ``{"data": [...]}`` and ``{"train": [...], "test": [...]}``."""
    for number, record in records:
        parts = {
            key: value
            for key, value in (record.items() if isinstance(record, dict) else ())
            if isinstance(value, list) and value and isinstance(value[0], dict)
            if turns_of(value[0]) is not None
            or (turns_of(record) is None and fold(key) in ("data", "rows", "records", "items"))
        }
        if not parts:
            yield number, record
        for key, items in parts.items():
            named = split_of_name(key, parts, report)
            split = {"split": named} if named else {}
            yield from ((number, split | it if isinstance(it, dict) else it) for it in items)


def _as_rows(records: list[tuple[int, Any]], report: Report) -> Iterator[Row]:
    keys = {key: None for _, record in records if isinstance(record, dict) for key in record}
    yield records[0][0], list(keys)
    for number, record in records:
        if isinstance(record, dict):
            yield number, ["" if record.get(key) is None else str(record[key]) for key in keys]
        else:
            report.problem("expected an object like the others.", number)


def _conversations(
    records: Iterable[tuple[int, Any]], options: ReadOptions, report: Report
) -> Iterator[RawConversation]:
    turn_keys = {key: name for key, name in _TURN_KEYS.items() if name not in options.columns}
    turn_keys |= {fold(key): name for name, key in options.columns.items()}
    unused: dict[str, None] = {}
    for number, record in records:
        turns = turns_of(record)
        if turns is None:
            keys = f" Its keys: {', '.join(record)}." if isinstance(record, dict) else ""
            cause = 'expected an object with a list of "turns", "messages" or "conversations".'
            report.problem(cause + keys, number)
            continue
        fields = _fields(record, _CONVERSATION_KEYS, unused) if isinstance(record, dict) else {}
        if isinstance(fields.get("act"), list) and all(isinstance(turn, str) for turn in turns):
            acts, emotions = (
                list(map(str, codes)) if isinstance(codes, list) else []
                for codes in (fields["act"], fields.get("emotion"))
            )
            yield dailydialog_conversation(turns, acts, emotions, report, number)
            continue
        raw = RawConversation(report)
        raw.id, raw.emotion, split = (
            _scalar(fields, name, report, number) for name in ("id", "emotion", "split")
        )
        raw.split = read_split(split, report, number)
        for at, turn in enumerate(turns):
            given = _fields(turn, turn_keys, unused) if isinstance(turn, dict) else {"text": turn}
            if line := _raw_turn(given, at, report, number):
                raw.lines.append(line)
        unnamed = [line.who in UNNAMED for line in raw.lines]
        if any(unnamed) and not all(unnamed):
            report.problem("some turns have a role and others have none.", number)
        if not raw.lines:
            report.note("Skipped a conversation with no turns", number)
        yield raw
    if unused:
        report.note("Left out keys that are not read", example=", ".join(list(unused)[:20]))


def _fields(
    record: dict[str, Any], known: Mapping[str, str], unused: dict[str, None]
) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in record.items():
        name = known.get(fold(key))
        if name is not None and fields.get(name) is None:
            fields[name] = value
        elif value is not None:
            unused[key] = None
    return fields


def _scalar(fields: dict[str, Any], name: str, report: Report, number: int) -> str | None:
    value = fields.get(name)
    if isinstance(value, dict | list):
        report.problem(f'"{name}" should be one word or number, not {excerpt(str(value))}.', number)
        return None
    if value is None:
        return None
    return str(value).encode(errors="replace").decode().strip() or None


def _raw_turn(turn: dict[str, Any], at: int, report: Report, number: int) -> RawTurn | None:
    who = _scalar(turn, "role", report, number)
    text = turn.get("text")
    if isinstance(text, list):
        text = _text_of_parts(text, report, number)
    if ("text" not in turn and fold(who or "") not in _MAY_CALL_TOOLS) or isinstance(
        text, dict | bool
    ):
        cause = f'turn {at + 1} has no "text", "content" or "value" that is text.'
        report.problem(f"{cause} Name its key with --column text=NAME.", number)
        return None
    if who is None:
        report.note("No role, so turns alternate and the speaker opens", number)
    written = {name: str(turn[name]) for name in LABELS if turn.get(name) is not None}
    marks = turn.get("model_labelled")
    line = RawTurn(number, who or UNNAMED[at % 2], "" if text is None else str(text))
    if written:
        line.labels = read_labels(written, report, number)
        line.model_labelled = tuple(name for name in LABELS if marks is True or name in str(marks))
    return line


def _text_of_parts(parts: list[Any], report: Report, number: int) -> str:
    texts = [part.get("text") if isinstance(part, dict) else part for part in parts]
    if not all(isinstance(text, str) for text in texts):
        report.note("Left out a part of a message that is not text", number)
    return join_text([text.strip() for text in texts if isinstance(text, str)])
