"""Percentile bootstrap intervals. Whole conversations are resampled, as their turns correlate."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from sklearn.feature_extraction import DictVectorizer

from warmline.evaluation.metrics import AdditiveMetrics

RESAMPLES = 1000
CONFIDENCE_PERCENT = 95
# Fewer conversations give intervals so narrow that they would declare winners by chance.
MIN_CONVERSATIONS = 10


@dataclass(frozen=True)
class Estimate:
    value: float
    # The metric's value in each resample. It is NaN in a resample that had nothing to score.
    resampled: np.ndarray | None = None

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The paired difference of two estimates from the same ``Bootstrap``."""
        if self.resampled is None or other.resampled is None:
            return Estimate(self.value - other.value)
        return Estimate(self.value - other.value, self.resampled - other.resampled)

    def to_dict(self) -> dict[str, float]:
        if self.resampled is None:
            return {"value": self.value}
        tail = (100 - CONFIDENCE_PERCENT) / 2
        low, high = np.nanpercentile(self.resampled, [tail, 100 - tail])
        return {"value": self.value, "low": float(low), "high": float(high)}


class Bootstrap:
    """A fixed set of resamples. Scoring every system on the same set pairs their differences."""

    def __init__(self, conversations: int, seed: int, resamples: int = RESAMPLES) -> None:
        random = np.random.default_rng(seed)
        # [resamples, conversations]: how often each conversation was drawn.
        self.weights = np.empty((resamples, conversations), np.uint8)
        for row in self.weights:
            drawn = random.integers(conversations, size=conversations)
            row[:] = np.bincount(drawn, minlength=conversations)

    def estimate(self, metrics: AdditiveMetrics) -> dict[str, Estimate]:
        values = metrics.compute()
        if sum(map(bool, metrics.counts)) < MIN_CONVERSATIONS:
            return {name: Estimate(value) for name, value in values.items()}
        vectorizer = DictVectorizer(sort=False)
        counts = vectorizer.fit_transform(metrics.counts).T  # [counts, conversations], sparse
        resampled = []
        for weights in self.weights:
            totals = zip(vectorizer.feature_names_, (counts @ weights).tolist(), strict=True)
            resampled.append(metrics.formula(Counter(dict(totals))))
        return {
            name: Estimate(value, np.array([scores.get(name, np.nan) for scores in resampled]))
            for name, value in values.items()
        }
