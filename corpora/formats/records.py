"""Reading records that each hold a conversation: ours, chat ``messages``, ShareGPT and the like."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from corpora.conversation import LABELS, LabelScheme
from corpora.formats import esconv
from corpora.formats.dailydialog import dailydialog_conversation
from corpora.formats.delimited import Row
from corpora.formats.table import read_table
from corpora.labels import LABEL_NAMES, read_labels
from corpora.options import ReadOptions
from corpora.public import ESCONV
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn, join_text
from corpora.read_report import ReadReport, excerpt
from corpora.split_names import read_split, split_of_name
from corpora.word_matching import fold, spellings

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


def _turns_of(record: Any) -> list[Any] | None:
    """Return the list of turns in a record, if it is a conversation."""
    if isinstance(record, list):
        return record
    if isinstance(record, dict):
        for key, value in record.items():
            if isinstance(value, list) and _CONVERSATION_KEYS.get(fold(key)) == "turns":
                return value
    return None


def read_records(
    records: Iterable[tuple[int, Any]], options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    """Read numbered records. The first shows whether they are conversations or a table's rows."""
    rest = _unwrapped(records, report)
    if (first := next(rest, None)) is None:
        return iter(())
    records = chain([first], rest)
    if isinstance(first[1], dict) and _turns_of(first[1]) is None:
        return read_table(_as_rows(list(records), report), options, report)
    return _conversations(records, options, report)


def _unwrapped(records: Iterable[tuple[int, Any]], report: ReadReport) -> Iterator[tuple[int, Any]]:
    """Open wrappers such as ``{"data": [...]}`` and ``{"train": [...], "test": [...]}``."""
    for number, record in records:
        parts = {
            key: value
            for key, value in (record.items() if isinstance(record, dict) else ())
            if isinstance(value, list) and value and isinstance(value[0], dict)
            if _turns_of(value[0]) is not None
            or (_turns_of(record) is None and fold(key) in ("data", "rows", "records", "items"))
        }
        if not parts:
            yield number, record
        for key, items in parts.items():
            split = split_of_name(key, parts, report)
            for item in items:
                yield number, {"split": split} | item if split and isinstance(item, dict) else item


def _as_rows(records: list[tuple[int, Any]], report: ReadReport) -> Iterator[Row]:
    keys = {key: None for _, record in records if isinstance(record, dict) for key in record}
    yield records[0][0], list(keys)
    for number, record in records:
        if isinstance(record, dict):
            yield number, ["" if record.get(key) is None else str(record[key]) for key in keys]
        else:
            report.problem("expected an object like the others.", number)


def _conversations(
    records: Iterable[tuple[int, Any]], options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    turn_keys = {key: name for key, name in _TURN_KEYS.items() if name not in options.columns}
    turn_keys |= {fold(key): name for name, key in options.columns.items()}
    unused: set[str] = set()
    for number, record in records:
        turns = _turns_of(record)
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
        raw = RawConversation(report, [], id=_scalar(fields, "id", report, number))
        raw.emotion = _scalar(fields, "emotion", report, number)
        raw.split = read_split(_scalar(fields, "split", report, number), report, number)
        scheme = options.scheme
        if esconv.is_esconv(record):
            raw.licence, raw.label_values = ESCONV.licence, {"strategy": esconv.STRATEGIES}
            scheme = options.with_file_labels(raw.label_values).scheme
            turns = list(map(esconv.with_strategy, turns))
        for index, turn in enumerate(turns):
            values = _fields(turn, turn_keys, unused) if isinstance(turn, dict) else {"text": turn}
            if raw_turn := _raw_turn(values, index, scheme, report, number):
                raw.turns.append(raw_turn)
        if len({turn.name in UNNAMED for turn in raw.turns}) > 1:
            report.problem("some turns have a role and others have none.", number)
        if not raw.turns:
            report.note("Skipped a conversation with no turns", number)
        yield raw
    if unused:
        report.note("Left out keys that are not read", example=", ".join(sorted(unused)[:20]))


def _fields(record: dict[str, Any], known: dict[str, str], unused: set[str]) -> dict[str, Any]:
    """Return the values of the ``known`` keys by field, and add the other keys to ``unused``."""
    fields: dict[str, Any] = {}
    for key, value in record.items():
        name = known.get(fold(key))
        if name is not None and fields.get(name) is None:
            fields[name] = value
        elif value is not None:
            unused.add(key)
    return fields


def _scalar(fields: dict[str, Any], name: str, report: ReadReport, number: int) -> str | None:
    value = fields.get(name)
    if isinstance(value, dict | list):
        report.problem(f'"{name}" should be one word or number, not {excerpt(str(value))}.', number)
    elif value is not None:
        # JSON can hold half of a surrogate pair, which could not be written out again.
        return str(value).encode(errors="replace").decode().strip() or None
    return None


def _raw_turn(
    turn: dict[str, Any], index: int, scheme: LabelScheme, report: ReadReport, number: int
) -> RawTurn | None:
    role, text = _scalar(turn, "role", report, number), turn.get("text")
    if isinstance(text, list):
        parts = [part.get("text") if isinstance(part, dict) else part for part in text]
        if not all(isinstance(part, str) for part in parts):
            report.note("Left out a part of a message that is not text", number)
        text = join_text(part.strip() for part in parts if isinstance(part, str))
    may_be_tool_call = fold(role or "") in ("assistant", "tool")
    if isinstance(text, dict | bool) or not ("text" in turn or may_be_tool_call):
        cause = f'turn {index + 1} has no "text", "content" or "value" that is text.'
        report.problem(f"{cause} Name its key with --column text=NAME.", number)
        return None
    if role is None:
        report.note("No role, so turns alternate and the speaker opens", number)
    raw_turn = RawTurn(number, role or UNNAMED[index % 2], "" if text is None else str(text))
    if values := {name: str(turn[name]) for name in LABELS if turn.get(name) is not None}:
        raw_turn.labels = read_labels(values, scheme, report, number)
        marks = turn.get("model_labelled")
        raw_turn.model_labelled = tuple(n for n in LABELS if marks is True or n in str(marks))
    return raw_turn
