"""The metrics that both training and evaluation report. No torch is imported."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any


def perplexity(loss: float) -> float:
    """``loss`` is in nats per token. It is capped, so that a diverged model does not overflow."""
    return math.exp(min(loss, 50))


def label_scores(confusion: Mapping[tuple[Any, Any], int]) -> dict[str, float]:
    """Accuracy and macro-F1 in percent, from counts of (gold, predicted) pairs.

    As in scikit-learn, macro-F1 covers every class that is either gold or predicted.
    """
    gold: Counter[Any] = Counter()
    predicted: Counter[Any] = Counter()
    for (gold_class, predicted_class), count in confusion.items():
        gold[gold_class] += count
        predicted[predicted_class] += count
    correct = {name: confusion.get((name, name), 0) for name in gold + predicted}
    if not correct:
        return {}
    f1 = [2 * count / (gold[name] + predicted[name]) for name, count in correct.items()]
    return {
        "accuracy": 100 * sum(correct.values()) / gold.total(),
        "macro_f1": 100 * sum(f1) / len(f1),
    }
