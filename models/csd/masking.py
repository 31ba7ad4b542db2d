"""Progressive masking (section 4.1 of the paper)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from random import Random

STAGES = 5


class Action(Enum):
    """What happens to a word that the encoder must predict."""

    MASK = 1
    REPLACE = 2
    KEEP = 3


@dataclass(frozen=True)
class ProgressiveMasker:
    """Masks a dictionary's entries, longer ones as training goes on, and a few plain words."""

    ratios: Sequence[float]  # λ1..λ5
    plain_rate: float = 0.05

    @classmethod
    def plain(cls) -> "ProgressiveMasker":
        """BERT's own masking, by whole words."""
        return cls([0.0] * STAGES, plain_rate=0.15)

    def choose(
        self, entries: Sequence[Sequence[range]], words: int, progress: float, random: Random
    ) -> dict[int, Action]:
        """The words to predict. Training is five equal stages, each adding the next size."""
        stage = min(STAGES, int(progress * STAGES) + 1)
        chosen: dict[int, Action] = {}
        for ratio, spans in zip(self.ratios[:stage], entries, strict=False):
            for span in spans:
                if random.random() < ratio:
                    chosen.update(dict.fromkeys(span, Action.MASK))
        for word in range(words):
            if word not in chosen and random.random() < self.plain_rate:
                chosen[word] = random.choices(list(Action), weights=(80, 10, 10))[0]
        return chosen
