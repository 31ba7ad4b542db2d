"""The linear model that tells an emergency's kind. benchmarks/rebuild_alerts.py fits it."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from warmline.alerts import ALERT_KINDS
from warmline.alerts.context import CUE_MARKS
from warmline.alerts.features import Feature, Passage, feature_value, features, passages

# Each row holds a feature, and its weight in hundredths for each kind.
WEIGHTS = files(__package__) / "alert_weights.txt"
BIAS: Feature = ("<>",)
# This was chosen by cross-validation, and on the tuning half of SeniorTalk.
_THRESHOLD = -0.05
# A miss costs most here, so a cue for self-harm that stands is trusted more than the fit would.
_SELF_HARM_CUE_BONUS = 0.25


class AlertClassifier:
    def __init__(self, names: Sequence[Feature], weights: NDArray[np.float64]) -> None:
        self._rows = {name: row for row, name in enumerate(names)}
        # An unknown feature gets the last row, of zeros.
        self._weights = np.vstack([weights, np.zeros(len(ALERT_KINDS))])

    def kinds(self, text: str) -> Iterator[str]:
        """Yield the likeliest kind of each passage of a marked text that is an emergency."""
        for scores in map(self.scores, passages(text)):
            if scores.max() > _THRESHOLD:
                yield ALERT_KINDS[scores.argmax()]

    def scores(self, passage: Passage) -> NDArray[np.float64]:
        """Return each kind's margin, which is about 1 for a clear case and -1 for ordinary talk."""
        rows = [*set(map(self._rows.get, features(passage), repeat(-1)))]
        scores = self._weights.take(rows, 0).sum(0) * feature_value(passage)
        if CUE_MARKS["self_harm_cues"] in passage:
            scores[ALERT_KINDS.index("self_harm")] += _SELF_HARM_CUE_BONUS
        return scores + self._weights[self._rows[BIAS]]


@cache
def trained_classifier() -> AlertClassifier:
    _, *lines = WEIGHTS.read_text(encoding="utf-8").splitlines()
    names, weights = zip(*(line.split("\t") for line in lines), strict=True)
    return AlertClassifier([tuple(name.split()) for name in names], np.loadtxt(weights) / 100)
