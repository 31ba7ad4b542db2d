"""The logistic regression that tells an emergency's kind. benchmarks/rebuild_alerts.py fits it."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from warmline.alerts import ALERT_KINDS
from warmline.alerts.context import CUE_MARKS
from warmline.alerts.features import Passage, could_alert, feature_value, features, passages

# Each row holds a feature, and its weight in hundredths for each kind against no alert.
WEIGHTS = files(__package__) / "alert_weights.txt"
BIAS = "<>"
# This was chosen on the tuning halves of SeniorTalk and PsySUICIDE.
THRESHOLD = 0.45
# The fit trusts a cue for self-harm too little. In cross-validation on PsySUICIDE's tuning half,
# adding this to its logit found 5 more of 171 texts of risk, and 2 more of 562 unrelated ones.
_SELF_HARM_CUE_BONUS = 2.0


class AlertClassifier:
    def __init__(self, names: Sequence[str], weights: NDArray[np.float64]) -> None:
        self._rows = {name: row for row, name in enumerate(names)}
        self._weights = weights

    def kinds(self, text: str) -> set[str]:
        """Return the likeliest kind of each passage of a marked text that is an emergency."""
        by_passage = map(self.probabilities, passages(text))
        return {ALERT_KINDS[each.argmax()] for each in by_passage if each.sum() >= THRESHOLD}

    def probabilities(self, passage: Passage) -> NDArray[np.float64]:
        """Return each kind's probability. What they leave is the probability of no alert."""
        if not could_alert(passage):
            return np.zeros(len(ALERT_KINDS))
        rows = [self._rows[name] for name in features(passage) if name in self._rows]
        logits = self._weights[rows].sum(0) * feature_value(passage)
        if CUE_MARKS["self_harm_cues"] in passage:
            logits[ALERT_KINDS.index("self_harm")] += _SELF_HARM_CUE_BONUS
        odds = np.exp(logits + self._weights[self._rows[BIAS]])
        return odds / (1 + odds.sum())


@cache
def trained_classifier() -> AlertClassifier:
    _, *lines = WEIGHTS.read_text(encoding="utf-8").splitlines()
    names, weights = zip(*(line.split("\t") for line in lines), strict=True)
    return AlertClassifier(names, np.loadtxt(weights) / 100)
