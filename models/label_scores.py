"""Accuracy and macro-F1 from counts of (gold, predicted) pairs, which add up across workers."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

Label = TypeVar("Label", bound=Hashable)


def label_scores(confusion: Mapping[tuple[Label, Label], int]) -> dict[str, float]:
    """Percentages. Like scikit-learn, macro-F1 covers every class that is gold or predicted."""
    gold: Counter[Label] = Counter()
    predicted: Counter[Label] = Counter()
    for (truth, guess), count in confusion.items():
        gold[truth] += count
        predicted[guess] += count
    classes = list(gold + predicted)
    if not classes:
        return {}
    right = {name: confusion.get((name, name), 0) for name in classes}
    f1 = [2 * right[name] / (gold[name] + predicted[name]) for name in classes]
    return {
        "accuracy": 100 * sum(right.values()) / gold.total(),
        "macro_f1": 100 * sum(f1) / len(f1),
    }
