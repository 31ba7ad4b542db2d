"""The settings of our COMET. The defaults are the `full` preset."""

from dataclasses import dataclass, field

from models.knowledge import QuerySettings
from models.schedule import Schedule, require

# As a model's name: small random layers over a vocabulary made from the data.
RANDOM_T5 = "random-t5"


@dataclass
class CometConfig:
    model: str = "google/flan-t5-base"
    # The chance that a head is shown as "I ..." and not as "PersonX ...".
    first_person: float = 0.5
    # Off: tails of `none` are not learnt, since DCKS would throw them away.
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
        require(0 <= self.first_person <= 1, "first_person", self.first_person, "from 0 to 1")
        require(self.max_scored >= 0, "max_scored", self.max_scored, "0 or more")
        self.query.check("query")
        self.schedule.check("schedule")

    @property
    def base_models(self) -> dict[str, str]:
        return {} if self.model == RANDOM_T5 else {"model": self.model}

    def substitute(self, setting: str) -> str | None:
        """The base model has no stand-in."""
        return None

    @property
    def ablations(self) -> list[str]:
        return [] if self.first_person else ["first_person"]


SHAPE_SETTINGS = ("model",)
