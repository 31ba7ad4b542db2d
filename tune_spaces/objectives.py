"""The objectives that a sweep optimises.

None is a masked-token loss or a weighted loss, which a trial could lower just by masking less or
by shrinking the weights.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import methodcaller
from statistics import fmean

# In DCKS's objective, one point of emotion accuracy is worth this much reply loss.
_NATS_PER_POINT = 0.02


@dataclass(frozen=True)
class Objective:
    name: str
    description: str
    higher_is_better: bool
    # Returns one phase's score, or None for a phase that does not count.
    of_phase: Callable[[Mapping[str, float]], float | None]

    def score(self, phases: Mapping[str, Mapping[str, float]]) -> float | None:
        """Return the mean over the phases that count."""
        scores = [score for score in map(self.of_phase, phases.values()) if score is not None]
        return fmean(scores) if scores else None

    def signed_score(self, score: float) -> float:
        """Negate the score if lower is better, so that the result can always be maximised."""
        return score if self.higher_is_better else -score


def _reply_and_emotion(metrics: Mapping[str, float]) -> float | None:
    if "reply_loss" not in metrics:
        return None
    return metrics["reply_loss"] - _NATS_PER_POINT * metrics.get("emotion_accuracy", 0)


OBJECTIVES = {
    objective.name: objective
    for objective in (
        Objective(
            "macro_f1",
            "the classifiers' mean validation macro-F1",
            higher_is_better=True,
            of_phase=methodcaller("get", "macro_f1"),
        ),
        Objective(
            "reply_loss",
            "validation reply loss, in nats a token",
            higher_is_better=False,
            of_phase=methodcaller("get", "reply_loss"),
        ),
        Objective(
            "reply_and_emotion",
            f"validation reply loss, minus {_NATS_PER_POINT} for each point of emotion accuracy",
            higher_is_better=False,
            of_phase=_reply_and_emotion,
        ),
    )
}
