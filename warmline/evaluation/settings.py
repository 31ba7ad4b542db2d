"""The `evaluation.*` settings, which say how a training job scores its model."""

from collections.abc import Sequence
from dataclasses import dataclass

from corpora.conversation import Conversation
from corpora.corpus import Corpus
from models.config import require


@dataclass
class EvaluationSettings:
    # The split that a training job scores at its end. Choose settings on `valid`.
    split: str = "test"
    # Only this many conversations are scored, from the start of the split. 0 means all.
    max_conversations: int = 0
    # Without generation, only perplexity and labels are scored, which is much quicker.
    generate: bool = True
    bertscore: bool = True
    batch_size: int = 32

    def conversations_of(self, corpus: Corpus) -> Sequence[Conversation]:
        return corpus.splits[self.split][: self.max_conversations or None]

    def check(self, at: str) -> None:
        require(self.split in ("valid", "test"), f"{at}.split", self.split, "valid or test")
        limit = self.max_conversations
        require(limit >= 0, f"{at}.max_conversations", limit, "0 or more")
        require(self.batch_size > 0, f"{at}.batch_size", self.batch_size, "above 0")
