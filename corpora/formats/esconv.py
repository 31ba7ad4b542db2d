"""ESConv, whose records are chat records with a licence and eight strategies of their own."""

import json
from contextlib import suppress
from typing import Any

LABEL_VALUES = {
    "strategy": [
        *("Question", "Restatement or Paraphrasing", "Reflection of feelings", "Self-disclosure"),
        *("Affirmation and Reassurance", "Providing Suggestions", "Information", "Others"),
    ]
}


def is_esconv(record: dict[str, Any]) -> bool:
    return {"dialog", "problem_type", "situation"} <= record.keys()


def unquoted(record: Any) -> Any:
    """The hub's copy holds each record as JSON, in a column named ``text``."""
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        if '"dialog":' in record["text"]:
            return json.loads(record["text"])
    return record


def needs_its_values(turns: list[Any]) -> bool:
    """Whether a turn has one of the two strategies that CSConv lacks."""
    strategies = (str(turn.get("strategy")) for turn in turns if isinstance(turn, dict))
    return any(name.lower().startswith(("restatement", "affirmation")) for name in strategies)


def with_strategy(turn: Any) -> Any:
    """The unsplit ESConv.json keeps a turn's strategy under ``annotation``."""
    if isinstance(turn, dict) and isinstance(turn.get("annotation"), dict):
        return turn["annotation"] | {key: turn[key] for key in turn if key != "annotation"}
    return turn
