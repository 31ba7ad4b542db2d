"""The commonsense that DCKS is handed from above. This module does not import torch."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

RELATIONS = ("xReact", "xWant", "xNeed", "xIntent", "xEffect")

# Every relation is a key; its list may be empty.
Inferences = dict[str, list[str]]


class KnowledgeSource(Protocol):
    def infer(self, utterances: Sequence[str]) -> list[Inferences]:
        """An utterance gets the same inferences alone and in any batch."""

    def save(self, folder: Path) -> None:
        """Write the source into a bundle."""
