"""The interface through which DCKS is given commonsense knowledge. No torch is imported."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from models.config import require_choices, require_ranges

RELATIONS = ("xReact", "xWant", "xNeed", "xIntent", "xEffect")
# Where a saved model keeps its knowledge source.
KNOWLEDGE_FOLDER = "knowledge"

# Every relation is a key; its list may be empty.
Inferences = dict[str, list[str]]

# What follows the utterance in a query, for each relation. The questions have equally many
# tokens in T5, so that an utterance's five queries make one batch.
PROMPTS = {
    "comet": {relation: f"{relation} [GEN]" for relation in RELATIONS},
    "questions": {
        "xReact": "How does this person feel now?",
        "xWant": "What does this person want next?",
        "xNeed": "What did this person need first?",
        "xIntent": "Why did this person do it?",
        "xEffect": "What happens to this person next?",
    },
}


def is_empty_inference(inference: str) -> bool:
    """ATOMIC writes `none` where a relation does not apply."""
    return "".join(filter(str.isalnum, inference)).casefold() in ("", "none")


@dataclass
class QuerySettings:
    """How a knowledge model is queried. A bundle stores them, so serving matches training."""

    beams: int = 5  # each beam gives one inference
    max_tokens: int = 16
    max_words: int = 64  # only this many of an utterance's last words are used
    engine: str = "auto"

    def check(self, at: str) -> None:
        require_ranges(self, {"beams": (1, 20), "max_tokens": (1, 64), "max_words": (1, 128)}, at)
        require_choices(self, {"engine": ("auto", "ctranslate2", "generate")}, at)


class KnowledgeSource(Protocol):
    def infer(self, utterances: Sequence[str]) -> list[Inferences]:
        """An utterance gets the same inferences alone and in any batch."""

    def save(self, folder: Path) -> None:
        """Write the source into a bundle."""
