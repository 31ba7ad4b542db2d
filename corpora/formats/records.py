"""Reading records that each hold a conversation: ours, chat ``messages``, ShareGPT and the like."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from corpora.conversation import LABELS, LabelScheme
from corpora.formats import dataset_layouts, esconv
from corpora.formats.columns import require_no_sender
from corpora.formats.dailydialog import dailydialog_conversation
from corpora.formats.delimited import Row
from corpora.formats.table import read_table
from corpora.labels import LABEL_NAMES, read_labels
from corpora.options import ReadOptions
from corpora.public import ESCONV
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn, join_text
from corpora.read_report import ReadReport, excerpt
from corpora.split_names import read_split, split_of_name, split_word
from corpora.word_matching import fold, spellings

_RECORD_KEYS = spellings(
    {
        "turns": "turns messages conversations conversation dialog dialogue utterances segments "
        "对话",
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
        "thinking": "thinking reasoning reasoning-content",
    }
)
_CHINESE = "[\u3000-\u9fff\uff00-\uffef]"


def _turns_of(record: Any) -> list[Any] | None:
    """Return the list of turns in a record, if it is a conversation."""
    if isinstance(record, list):
        return record
    if isinstance(record, dict):
        for key, value in record.items():
            if isinstance(value, list) and _RECORD_KEYS.get(fold(key)) == "turns":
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
        records = list(records)
        if options.columns or not any(dataset_layouts.is_layout(record) for _, record in records):
            return read_table(_as_rows(records, report), options, report)
        dataset_layouts.mark_system_prompts([record for _, record in records])
    return _conversations(records, options, report)


def _unwrapped(records: Iterable[tuple[int, Any]], report: ReadReport) -> Iterator[tuple[int, Any]]:
    """Open wrappers such as ``{"data": [...]}`` and ``{"train": [...], "test": [...]}``."""
    for number, record in records:
        record = esconv.unquoted(record)
        parts = {
            key: value
            for key, value in (record.items() if isinstance(record, dict) else ())
            if isinstance(value, list) and value
            if isinstance(value[0], dict) or split_word(key) or fold(key) == "data"
            if _turns_of(value[0]) is not None
            or (_turns_of(record) is None and fold(key) in ("data", "rows", "records", "items"))
        }
        if not parts:
            yield number, record
        for key, items in parts.items():
            split = split_of_name(key, parts, report)
            if split and isinstance(items[0], list):
                report.note("Left out the split of bare lists of turns; a file's name can give it")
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
        listed, record = _turns_of(record), record if isinstance(record, dict) else {}
        turns = dataset_layouts.messages_of(record, listed, report, number)
        if turns is None:
            keys = f" Its keys: {', '.join(record)}." if record else ""
            cause = 'expected an object with a list of "turns", "messages" or "conversations".'
            report.problem(cause + keys, number)
            continue
        read = dataset_layouts.KEYS if listed is None else dataset_layouts.PREFERENCE_KEYS
        fields = _fields({k: v for k, v in record.items() if k not in read}, _RECORD_KEYS, unused)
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
            scheme = options.with_file_labels(esconv.LABEL_VALUES).scheme
            raw.licence, turns = ESCONV.licence, list(map(esconv.with_strategy, turns))
            if esconv.needs_its_values(turns) or "strategy" in options.model_labels:
                raw.label_values = esconv.LABEL_VALUES
        for index, turn in enumerate(_without_word_spaces(turns, report, number)):
            values = _fields(turn, turn_keys, unused) if isinstance(turn, dict) else {"text": turn}
            if isinstance(turn, dict) and values.get("role") is None:
                if "start" in turn and raw.turns and raw.turns[-1].name not in UNNAMED:
                    report.note("Gave a segment that names nobody to the person above", number)
                    values["role"] = raw.turns[-1].name
                else:
                    require_no_sender(turn, options, report)
            if raw_turn := _raw_turn(values, index, scheme, report, number):
                raw.turns.append(raw_turn)
        if len({turn.name in UNNAMED for turn in raw.turns}) > 1:
            report.problem("some turns have a role and others have none.", number)
        if listed == []:
            report.note("Skipped a conversation with no turns", number)
        yield raw
    if unused:
        report.note("Left out keys that are not read", example=", ".join(sorted(unused)[:20]))


def _without_word_spaces(turns: list[Any], report: ReadReport, number: int) -> list[Any]:
    """Join up a conversation of bare strings that has a space after each word, as LCCC has."""
    text = "\n".join(turns) if all(isinstance(turn, str) for turn in turns) else ""
    if len(re.findall(f"{_CHINESE} ", text)) <= len(re.findall(_CHINESE, text)) / 3:
        return turns
    report.note("Removed the spaces between Chinese words", number)
    return [re.sub(f"(?<={_CHINESE}) +| +(?={_CHINESE})", "", turn) for turn in turns]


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


def _part_text(part: Any) -> Any:
    if not isinstance(part, dict):
        return part
    return part.get("text") if str(part.get("type", "text")).endswith("text") else None


def _raw_turn(
    turn: dict[str, Any], index: int, scheme: LabelScheme, report: ReadReport, number: int
) -> RawTurn | None:
    role, text = _scalar(turn, "role", report, number), turn.get("text")
    if isinstance(text, list):
        parts = list(map(_part_text, text))
        if not all(isinstance(part, str) for part in parts):
            report.note("Left out a part of a message that is not text", number)
        text = join_text(part.strip() for part in parts if isinstance(part, str))
    if turn.get("thinking"):
        report.note("Left out a model's thinking", number)
    if fold(role or "").startswith(("tool", "function")):
        text = ""
    elif isinstance(text, dict | bool) or not ("text" in turn or fold(role or "") == "assistant"):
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
