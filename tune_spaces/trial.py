"""The stored record of one trial."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from tune_spaces.space import SearchStage


@dataclass
class TrialRecord:
    stage: str
    number: int  # Trials are numbered within their stage, and trial 0 has the paper's settings.
    values: dict[str, Any]
    run_id: str = ""
    status: Literal["running", "finished", "stopped", "failed"] = "running"
    # (percent done, score so far) at each validation. The last point is the trial's result.
    curve: list[tuple[float, float]] = field(default_factory=list)
    seconds: float = 0.0
    checkpoint: str = ""
    error: str = ""

    @property
    def name(self) -> str:
        return f"{self.stage}-{self.number}"

    @property
    def score(self) -> float | None:
        return self.curve[-1][1] if self.curve else None


def best_trial(stage: SearchStage, trials: Sequence[TrialRecord]) -> TrialRecord | None:
    """Return the stage's best finished trial. The earlier wins a tie, which favours the paper."""
    finished = [t for t in trials if t.stage == stage.name and t.status == "finished"]

    def rank(trial: TrialRecord) -> tuple[float, int]:
        return 0 if trial.score is None else stage.objective.signed_score(
            trial.score
        ), -trial.number

    return max(finished, key=rank, default=None)
