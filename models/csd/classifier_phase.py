"""Phase 2: one classifier learns its label from the turns that have it."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import torch
import torch.nn.functional as F
from torch import Tensor

from corpora.conversation import Conversation
from corpora.sequences import Spool
from models.csd.classifier import Classifier, ClassifierInput, classifier_inputs
from models.metrics import label_scores
from models.phase import Batch, MetricSums, MonitoredMetric, Phase

# An input and the index of its gold value.
LabelledInput = tuple[ClassifierInput, int]


def labelled_inputs(
    label: str, values: Sequence[str], conversations: Sequence[Conversation]
) -> Sequence[LabelledInput]:
    return Spool(
        (item, values.index(turn.labels[label]))
        for c in conversations
        for turn, item in zip(c.turns, classifier_inputs(c.turns), strict=True)
        if label in turn.labels
    )


class ClassifierPhase(Phase):
    module: Classifier
    monitor = MonitoredMetric("macro_f1", higher_is_better=True)

    def __init__(
        self,
        label: str,
        classifier: Classifier,
        train: Sequence[Conversation],
        valid: Sequence[Conversation],
    ) -> None:
        self.module, self.schedule = classifier, classifier.config.classifier.schedule
        values = classifier.config.labels[label]
        self.train_examples = labelled_inputs(label, values, train)
        self.valid_examples = labelled_inputs(label, values, valid)
        self.loss_weights = {"label": 1.0}
        # Logit adjustment (Menon et al., 2021): the loss supplies this much of each value's log
        # frequency, so the classifier does not learn it.
        counts = Counter(value for _, value in self.train_examples)
        largest = max(counts.values(), default=1)
        # A value that never occurs is not favoured.
        ratios = [counts.get(value, largest) / largest for value in range(len(values))]
        self.logit_offsets = classifier.config.classifier.balance * torch.tensor(ratios).log()

    def length(self, example: LabelledInput) -> int:
        item, context = example[0], self.module.config.classifier.context_tokens
        return len(item.text) + min(context, len(item.previous_text))

    def collate(
        self, examples: Sequence[LabelledInput], rngs: Sequence[Random], progress: float
    ) -> Batch:
        batch = self.module.collate([item for item, _ in examples])
        return batch | {"targets": torch.tensor([value for _, value in examples])}

    def loss_counts(self, batch: Batch) -> dict[str, float]:
        return {"label": len(batch["targets"])}

    def loss_sums(self, batch: Batch) -> dict[str, Tensor]:
        logits = self.module(batch)[0] + self.logit_offsets.to(batch["targets"].device)
        return {"label": F.cross_entropy(logits, batch["targets"], reduction="sum")}

    def validation_sums(self, batch: Batch) -> MetricSums:
        logits, _ = self.module(batch)
        return Counter(zip(batch["targets"].tolist(), logits.argmax(-1).tolist(), strict=True))

    def metrics(self, totals: MetricSums) -> dict[str, float]:
        return label_scores(totals)
