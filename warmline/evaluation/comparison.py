"""Every system's metrics with their intervals, and the paired differences between systems."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from sklearn.metrics import precision_recall_fscore_support

from warmline.evaluation.bootstrap import (
    CONFIDENCE_PERCENT,
    MIN_CONVERSATIONS,
    RESAMPLES,
    Bootstrap,
    Estimate,
)
from warmline.evaluation.metrics import (
    Confusion,
    additive_metrics,
    confusion_counts,
    count_empty_replies,
    describe_metric,
    distinct_metrics,
)
from warmline.evaluation.systems import System

# These count a model's own tokens, so they compare only models that share a tokenizer.
_PER_TOKEN = ("perplexity", "perplexity_reply_mean")
_LOWER_IS_BETTER = (*_PER_TOKEN, "bits_per_character")
_ENOUGH_CONVERSATIONS = 50


def compare(systems: Sequence[System], language: str, seed: int) -> dict[str, Any]:
    """Set each model or file against its floors, and the first against each of the others."""
    bootstrap = Bootstrap(len(systems[0].scored), seed)
    estimates = {system.name: _estimate(system, language, bootstrap) for system in systems}
    floors = [system for system in systems if system.kind == "floor"]
    first, *others = [system for system in systems if system.kind != "floor"]
    pairs = [(first, other) for other in others]
    for system in (first, *others):
        pairs += [(system, floor) for floor in floors if floor.shuffles in (None, system.name)]
    return {
        "bootstrap": {"resamples": RESAMPLES, "level": CONFIDENCE_PERCENT, "unit": "conversation"},
        "definitions": {
            metric: describe_metric(metric, language)
            for metrics in estimates.values()
            for metric in metrics
        },
        "systems": {
            system.name: _system_record(system, estimates[system.name]) for system in systems
        },
        "comparisons": [
            {"system": system.name, "against": other.name, "metrics": differences}
            for system, other in pairs
            if (differences := _differences(system, other, estimates))
        ],
    }


def interval_notes(conversations: int) -> list[str]:
    if conversations < MIN_CONVERSATIONS:
        return [f"Intervals and verdicts need at least {MIN_CONVERSATIONS} conversations."]
    if conversations < _ENOUGH_CONVERSATIONS:
        return [f"With only {conversations} conversations, the intervals are likely too narrow."]
    return []


def _estimate(system: System, language: str, bootstrap: Bootstrap) -> dict[str, Estimate]:
    estimates: dict[str, Estimate] = {}
    for metrics in additive_metrics(system.scored, language):
        estimates |= bootstrap.estimate(metrics)
    # Distinct-n gets no interval: a resample repeats replies, so its value is always too low.
    distinct = distinct_metrics(system.scored, language)
    return estimates | {metric: Estimate(value) for metric, value in distinct.items()}


def _system_record(system: System, estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    confusions = confusion_counts(system.scored)
    return {
        "kind": system.kind,
        "description": system.description,
        **({"shuffles": system.shuffles} if system.shuffles else {}),
        **count_empty_replies(system.scored),
        "metrics": {metric: estimate.to_dict() for metric, estimate in estimates.items()},
        "labels": {label: _per_class_scores(counts) for label, counts in confusions.items()},
    }


def _per_class_scores(confusion: Confusion) -> dict[str, dict[str, float]]:
    """Percentages for each value that is gold or predicted, with the commonest gold value first."""
    gold, predicted = zip(*confusion.elements(), strict=True)
    turns = Counter(gold)
    values = sorted({*gold, *predicted}, key=lambda value: (-turns[value], value))
    scores = precision_recall_fscore_support(gold, predicted, labels=values, zero_division=0)
    precision, recall, f1 = ((100 * score).tolist() for score in scores[:3])
    return {
        value: {"turns": turns[value], "precision": precision[i], "recall": recall[i], "f1": f1[i]}
        for i, value in enumerate(values)
    }


def _differences(
    system: System, other: System, estimates: Mapping[str, Mapping[str, Estimate]]
) -> dict[str, dict[str, Any]]:
    same_tokenizer = _token_counts(system) == _token_counts(other)
    differences = {}
    for metric, estimate in estimates[system.name].items():
        if metric not in estimates[other.name] or (metric in _PER_TOKEN and not same_tokenizer):
            continue
        differences[metric] = difference_record(metric, estimate - estimates[other.name][metric])
    return differences


def difference_record(metric: str, difference: Estimate) -> dict[str, Any]:
    record: dict[str, Any] = difference.to_dict()
    if "low" in record:
        record["verdict"] = _verdict(metric, record["low"], record["high"])
    return record


def _token_counts(system: System) -> list[int]:
    return [reply.likelihood.tokens for reply in system.replies.values() if reply.likelihood]


def _verdict(metric: str, low: float, high: float) -> str:
    # Rounding keeps floating-point noise from deciding between two equal systems.
    if round(low, 6) <= 0 <= round(high, 6):
        return "unclear"
    improved = high < 0 if metric in _LOWER_IS_BETTER else low > 0
    return "better" if improved else "worse"
