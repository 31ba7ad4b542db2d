"""Every system's metrics with their intervals, and its paired differences from the others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from warmline.evaluation.bootstrap import (
    FEWEST_CONVERSATIONS,
    LEVEL,
    RESAMPLES,
    Bootstrap,
    Estimate,
)
from warmline.evaluation.definitions import LOWER_IS_BETTER, PER_TOKEN, define
from warmline.evaluation.metrics import confusions, distinct_metrics, empty_replies, tallies
from warmline.evaluation.systems import System

_ENOUGH_CONVERSATIONS = 50


def compare(systems: Sequence[System], language: str, seed: int) -> dict[str, Any]:
    """Each model or file is set against its floors, and the first against each of the others."""
    bootstrap = Bootstrap(len(systems[0].scored), seed)
    estimates = {each.name: _estimates(each, language, bootstrap) for each in systems}
    floors = [each for each in systems if each.kind == "floor"]
    first, *others = contenders = [each for each in systems if each.kind != "floor"]
    pairs = [(first, other) for other in others]
    pairs += [
        (c, floor) for c in contenders for floor in floors if floor.shuffles in (None, c.name)
    ]
    comparisons = [
        {"system": one.name, "against": other.name, "metrics": differences}
        for one, other in pairs
        if (differences := _differences(one, other, estimates))
    ]
    return {
        "bootstrap": {"resamples": RESAMPLES, "level": LEVEL, "unit": "conversation"},
        "definitions": {m: define(m, language) for each in estimates.values() for m in each},
        "systems": {
            each.name: {
                "kind": each.kind,
                "description": each.description,
                **({"shuffles": each.shuffles} if each.shuffles else {}),
                **empty_replies(each.scored),
                "metrics": {m: found.to_dict() for m, found in estimates[each.name].items()},
                "labels": {n: _by_value(found) for n, found in confusions(each.scored).items()},
            }
            for each in systems
        },
        "comparisons": comparisons,
    }


def interval_notes(conversations: int) -> list[str]:
    if conversations < FEWEST_CONVERSATIONS:
        return [f"Intervals and verdicts need at least {FEWEST_CONVERSATIONS} conversations."]
    if conversations < _ENOUGH_CONVERSATIONS:
        return [f"With only {conversations} conversations, the intervals are likely too narrow."]
    return []


def _estimates(system: System, language: str, bootstrap: Bootstrap) -> dict[str, Estimate]:
    found: dict[str, Estimate] = {}
    for tally in tallies(system.scored, language):
        found |= bootstrap.estimates(tally)
    # A resample repeats conversations, and so their n-grams: its Distinct-n is always too low.
    return found | {m: Estimate(v) for m, v in distinct_metrics(system.scored, language).items()}


def _tokens(system: System) -> list[int]:
    return [each.likelihood.tokens for each in system.replies.values() if each.likelihood]


def _differences(
    one: System, other: System, estimates: Mapping[str, Mapping[str, Estimate]]
) -> dict[str, dict[str, Any]]:
    ours, theirs = estimates[one.name], estimates[other.name]
    unlike = PER_TOKEN if _tokens(one) != _tokens(other) else ()
    differences = {}
    for metric in (m for m in ours if m in theirs and m not in unlike):
        found: dict[str, Any] = (ours[metric] - theirs[metric]).to_dict()
        if "low" in found:
            found["verdict"] = _verdict(metric, found["low"], found["high"])
        differences[metric] = found
    return differences


def _verdict(metric: str, low: float, high: float) -> str:
    # Two systems that differ only by rounding are level.
    if round(low, 6) <= 0 <= round(high, 6):
        return "unclear"
    return "better" if (low > 0) != (metric in LOWER_IS_BETTER) else "worse"


def _by_value(confusion: Mapping[tuple[str, str], int]) -> dict[str, dict[str, float]]:
    """Percentages for each value that is gold or predicted, the commonest first."""
    gold: Counter[str] = Counter()
    predicted: Counter[str] = Counter()
    for (truth, guess), count in confusion.items():
        gold[truth] += count
        predicted[guess] += count
    scores = {}
    for value in sorted(gold | predicted, key=lambda value: (-gold[value], value)):
        right = 100 * confusion.get((value, value), 0)
        scores[value] = {
            "turns": gold[value],
            "precision": right / max(predicted[value], 1),
            "recall": right / max(gold[value], 1),
            "f1": 2 * right / (gold[value] + predicted[value]),
        }
    return scores
