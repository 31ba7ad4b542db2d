"""The settings of our COMET. The defaults are the `full` preset."""

import math
from dataclasses import dataclass, field

from models.config import require_ranges
from models.knowledge import QuerySettings
from models.schedule import Schedule

# This model name stands for a small random T5 with a vocabulary made from the data.
RANDOM_T5 = "random-t5"


@dataclass
class CometConfig:
    model: str = "google/flan-t5-base"
    # The chance that a head is shown as "I ..." and not as "PersonX ...".
    first_person: float = 0.5
    # Whether to train on tails of `none`, which DCKS throws away.
    learn_none: bool = False
    query: QuerySettings = field(default_factory=QuerySettings)
    # The most queries of the evaluation split that are scored; 0 for all.
    max_scored: int = 2000
    schedule: Schedule = field(
        default_factory=lambda: Schedule(
            epochs=3, batch_size=64, learning_rate=3e-4, warmup=0.03, max_valid=2000
        )
    )

    def check(self) -> None:
        require_ranges(self, {"first_person": (0, 1), "max_scored": (0, math.inf)})
        self.query.check("query")
        self.schedule.check("schedule")

    @property
    def base_models(self) -> dict[str, str]:
        return {} if self.model == RANDOM_T5 else {"model": self.model}

    def substitute(self, setting: str) -> str | None:
        """The base model has no substitute."""
        return None

    @property
    def ablations(self) -> list[str]:
        return [] if self.first_person else ["first_person"]


# The settings that `--init` takes from the model that it continues.
SHAPE_SETTINGS = ("model",)
