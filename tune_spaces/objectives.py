"""What a sweep optimises. No swept value appears in any of these, so none can game one.

A masked-token loss falls when less is masked, and a weighted loss when its weights do.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import fmean

Metrics = Mapping[str, float]
# In DCKS's blend, what one point of emotion accuracy is worth in reply loss.
NATS_PER_POINT = 0.02


@dataclass(frozen=True)
class Objective:
    name: str
    description: str
    higher_is_better: bool
    # One phase's score, or None for a phase that does not count.
    of_phase: Callable[[Metrics], float | None]

    def score(self, phases: Mapping[str, Metrics]) -> float | None:
        """The mean over the phases that count."""
        scores = [score for each in phases.values() if (score := self.of_phase(each)) is not None]
        return fmean(scores) if scores else None

    def merit(self, score: float) -> float:
        """The score, turned so that more is better."""
        return score if self.higher_is_better else -score


def _macro_f1(metrics: Metrics) -> float | None:
    return metrics.get("macro_f1")


def _reply_loss(metrics: Metrics) -> float | None:
    return metrics.get("reply_loss")


def _blend(metrics: Metrics) -> float | None:
    if "reply_loss" not in metrics:
        return None
    return metrics["reply_loss"] - NATS_PER_POINT * metrics.get("emotion_accuracy", 0)


OBJECTIVES = {
    each.name: each
    for each in (
        Objective("macro_f1", "the classifiers' mean validation macro-F1", True, _macro_f1),
        Objective("reply_loss", "validation reply loss, in nats a token", False, _reply_loss),
        Objective(
            "reply_and_emotion",
            f"validation reply loss, less {NATS_PER_POINT} for each point of emotion accuracy",
            False,
            _blend,
        ),
    )
}
