"""The layouts of LLaMA-Factory, ms-swift, XTuner and TRL, each turned into a list of messages."""

import re
from collections import Counter
from typing import Any

from corpora.read_report import ReadReport
from corpora.roles import role_word

# A pair's earlier names outrank its later ones. Alpaca's instruction and input are both spoken.
_ASKED = ("instruction", "input", "prompt", "query", "question", "human", "user")
_ANSWERED = ("chosen", "output", "response", "completion", "answer", "assistant")
_NOT_LEARNT = {
    "rejected": "Left out a rejected answer",
    "rejected_response": "Left out a rejected answer",
    "system": "Skipped a system or tool message",
}
# These keys are read beside a list of turns, and ``KEYS`` in a record that has none.
PREFERENCE_KEYS = {*_NOT_LEARNT, "chosen", "kto_tag"}
KEYS = {*PREFERENCE_KEYS, *_ASKED, *_ANSWERED, "history"}
_ROLE_HEADING = re.compile(r"(?:^|\n\n)(Human|Assistant):")


def is_layout(record: Any) -> bool:
    """Whether a record with no list of turns is more than a table's question and answer."""
    keys = record.keys() if isinstance(record, dict) else set()
    is_pair = bool(keys & {*_ANSWERED}) and _is_unwanted(record)
    return is_pair or bool(keys & {"instruction", "history", "chosen", "completion"})


def mark_system_prompts(records: list[Any]) -> None:
    """An instruction that stands above several inputs is addressed to the model: nobody said it."""
    asked = [r for r in records if isinstance(r, dict) and r.get("input") and r.get("instruction")]
    counts = Counter(key for key, _ in {(str(r["instruction"]), str(r["input"])) for r in asked})
    for record in asked:
        if counts[str(record["instruction"])] > 1:
            record["system"] = record.pop("instruction")


def messages_of(
    record: dict[str, Any], turns: list[Any] | None, report: ReadReport, number: int
) -> list[Any] | None:
    """Return all that is said in a record, given its list of ``turns`` if it has one."""
    for part in (record, *(turns or ())):
        for key in filter(part.get, _NOT_LEARNT) if isinstance(part, dict) else ():
            report.note(_NOT_LEARNT[key], number)
    chosen = _as_messages(record.get("chosen"), "assistant")
    if turns is None and not record.keys() & {*_ANSWERED}:
        return None
    if len(chosen) > 1 and _role(chosen[0]) != "listener":
        messages = chosen  # It repeats the prompt.
    elif turns is None:
        messages = _exchange({key: record[key] for key in record.keys() & KEYS})
    else:
        messages = [message for turn in turns for message in _exchange(turn) or [turn]] + chosen
    if _is_unwanted(record) or any(map(_is_unweighted, messages)):
        report.note("Skipped a conversation with an answer marked not to be learnt", number)
        return []
    return messages


def _exchange(record: Any) -> list[Any]:
    """Return the history, the question and the answer, or nothing if the record is one message."""
    if not isinstance(record, dict) or record.keys() & {"role", "from", "text", "content"}:
        return []
    answers = [record[key] for key in _ANSWERED if key in record]
    asked = [record[key] for key in _ASKED if record.get(key)]
    if all(isinstance(part, str) for part in asked):
        asked = ["\n".join(dict.fromkeys(asked))]
    history = record.get("history") or []
    messages = []
    for pair in [*(history if isinstance(history, list) else [history]), [asked[0], *answers[:1]]]:
        if isinstance(pair, list) and len(pair) == 2:
            messages += _as_messages(pair[0], "user") + _as_messages(pair[1], "assistant")
        else:
            messages += _exchange(pair) or [pair if isinstance(pair, dict) else {}]
    return messages if answers else []


def _as_messages(value: Any, role: str) -> list[Any]:
    if isinstance(value, str) and _ROLE_HEADING.match(value):
        parts = _ROLE_HEADING.split(value)[1:]
        return [{"role": a, "text": b} for a, b in zip(parts[::2], parts[1::2], strict=True)]
    if isinstance(value, list | dict):
        return value if isinstance(value, list) else [value]
    return [] if value in (None, "") else [{"role": role, "text": value}]


def _role(message: Any) -> str | None:
    name = message.get("role") or message.get("from") if isinstance(message, dict) else None
    return name and (role_word(str(name)) or str(name))


def _is_unwanted(record: dict[str, Any]) -> bool:
    """KTO marks a bad answer false. Beside ``messages``, a ``label`` of 0 may be a class."""
    tag = str(record.get("kto_tag", record.get("label"))).lower()
    return tag == "false" or (tag == "0" and bool(record.keys() & {"kto_tag", "completion"}))


def _is_unweighted(message: Any) -> bool:
    marks = map(message.get, ("weight", "loss", "train")) if _role(message) == "listener" else ()
    return any(str(mark).lower() in ("0", "0.0", "false") for mark in marks)
