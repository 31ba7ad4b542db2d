"""Progressive masking (section 3.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from random import Random

STAGES = 5


class MaskAction(Enum):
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
        self, entries: Sequence[Sequence[range]], word_count: int, progress: float, rng: Random
    ) -> dict[int, MaskAction]:
        """Choose words to predict, by index. Each fifth of training adds the next size of entry."""
        stage = min(STAGES, int(progress * STAGES) + 1)
        chosen: dict[int, MaskAction] = {}
        for ratio, spans in zip(self.ratios[:stage], entries, strict=False):
            for span in spans:
                if rng.random() < ratio:
                    chosen.update(dict.fromkeys(span, MaskAction.MASK))
        for word in range(word_count):
            if word not in chosen and rng.random() < self.plain_rate:
                chosen[word] = rng.choices(list(MaskAction), weights=(80, 10, 10))[0]
        return chosen
