"""Phase 2: one classifier learns its label from the turns that have it."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import torch
import torch.nn.functional as F
from torch import Tensor

from corpora.conversation import LABELS, Conversation
from models.csd.classifier import Classifier, Passage, passages
from models.label_scores import label_scores
from models.phase import Batch, Monitor, Phase, Tallies

Example = tuple[Passage, int]


def labelled_passages(label: str, conversations: Sequence[Conversation]) -> list[Example]:
    return [
        (passage, LABELS[label].index(turn.labels[label]))
        for conversation in conversations
        for turn, passage in zip(conversation.turns, passages(conversation.turns), strict=True)
        if label in turn.labels
    ]


class ClassifierPhase(Phase):
    module: Classifier
    monitor = Monitor("macro_f1", higher_is_better=True)

    def __init__(
        self,
        label: str,
        classifier: Classifier,
        train: Sequence[Conversation],
        valid: Sequence[Conversation],
    ) -> None:
        self.module, self.schedule = classifier, classifier.config.classifier.schedule
        self.train_examples = labelled_passages(label, train)
        self.valid_examples = labelled_passages(label, valid)
        self.loss_weights = {"label": 1.0}
        # Logit adjustment (Menon et al., 2021): the loss supplies this much of each value's log
        # frequency, so the classifier does not learn it.
        seen = Counter(value for _, value in self.train_examples)
        most = max(seen.values(), default=1)
        # A value that never occurs is not favoured.
        shares = torch.tensor([seen.get(at, most) / most for at in range(len(LABELS[label]))])
        self.offsets = classifier.config.classifier.balance * shares.log()

    def length(self, example: Example) -> int:
        context = self.module.config.classifier.context_tokens
        return len(example[0].text) + min(context, len(example[0].previous))

    def collate(
        self, examples: Sequence[Example], randoms: Sequence[Random], progress: float
    ) -> Batch:
        batch = self.module.collate([passage for passage, _ in examples])
        return batch | {"targets": torch.tensor([value for _, value in examples])}

    def loss_counts(self, batch: Batch) -> dict[str, float]:
        return {"label": len(batch["targets"])}

    def loss_sums(self, batch: Batch) -> dict[str, Tensor]:
        logits = self.module(batch)[0] + self.offsets.to(batch["targets"].device)
        return {"label": F.cross_entropy(logits, batch["targets"], reduction="sum")}

    def tally(self, batch: Batch) -> Tallies:
        logits, _ = self.module(batch)
        return Counter(zip(batch["targets"].tolist(), logits.argmax(-1).tolist(), strict=True))

    def metrics(self, tallies: Tallies) -> dict[str, float]:
        return label_scores(tallies)
