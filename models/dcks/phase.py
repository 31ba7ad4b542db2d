"""DCKS's one phase: L = L_nll + γ·L_emo (equation 10)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from models.batching import IGNORED
from models.dcks.network import Dcks, EncoderOutput
from models.dcks.tokenizer import EncoderInput, Ids
from models.distillation import distillation_loss
from models.metrics import perplexity
from models.phase import Batch, MetricSums, MonitoredMetric, Phase


@dataclass(frozen=True, slots=True)
class DcksExample:
    input: EncoderInput
    reply: Ids
    emotion: int  # IGNORED without a label


class DcksPhase(Phase):
    module: Dcks
    monitor = MonitoredMetric("loss")

    def __init__(
        self,
        network: Dcks,
        decoder_prefix: Ids,
        train: Sequence[DcksExample],
        valid: Sequence[DcksExample],
        teacher: Dcks | None = None,
    ) -> None:
        self.module, self.schedule = network, network.config.schedule
        self.decoder_prefix, self.teacher = decoder_prefix, teacher
        self.train_examples, self.valid_examples = train, valid
        weights = {"reply": 1.0}
        if network.head:
            weights["emotion"] = network.config.emotion.gamma
        if teacher:
            weights["teacher"] = 1.0
        self.loss_weights = weights

    def length(self, example: DcksExample) -> int:
        """Tokens are packed, so sorting would save little, and would batch first turns together."""
        return 0

    def collate(
        self, examples: Sequence[DcksExample], rngs: Sequence[Random], progress: float
    ) -> Batch:
        return {
            "inputs": [example.input for example in examples],
            "replies": [[example.reply] for example in examples],
            "emotions": torch.tensor([example.emotion for example in examples]),
        }

    def loss_counts(self, batch: Batch) -> dict[str, float]:
        tokens = sum(len(reply) for (reply,) in batch["replies"])
        labelled = int((batch["emotions"] != IGNORED).sum())
        return {"reply": tokens, "teacher": tokens, "emotion": labelled}

    def loss_sums(self, batch: Batch) -> dict[str, Tensor]:
        return self._losses(batch, self.module.encode(batch["inputs"]))

    def validation_sums(self, batch: Batch) -> MetricSums:
        alphas: list[Tensor] = []
        gates = [refiner.get_submodule("gate") for refiner in self.module.refiners]
        hooks = [
            gate.register_forward_hook(lambda _, __, out: alphas.append(out)) for gate in gates
        ]
        encoded = self.module.encode(batch["inputs"])
        sums, counts = self._losses(batch, encoded), self.loss_counts(batch)
        for hook in hooks:
            hook.remove()
        totals: dict[Any, Any] = {(term, "sum"): loss.item() for term, loss in sums.items()}
        totals |= {(term, "count"): counts[term] for term in sums}
        totals["gate", "sum"] = sum(alpha.float().sum().item() for alpha in alphas)
        totals["gate", "count"] = sum(alpha.numel() for alpha in alphas)
        if encoded.emotion_logits is not None:
            predicted = encoded.emotion_logits.argmax(-1)
            totals["emotion", "correct"] = int((predicted == batch["emotions"]).sum())
        return Counter(totals)

    def metrics(self, totals: MetricSums) -> dict[str, float]:
        """``gate`` is the mean α of equation 8, which shows how much knowledge the decoder uses."""
        metrics = super().metrics(totals)
        if not metrics:
            return metrics
        terms = self.loss_weights.items()
        metrics["loss"] = sum(weight * metrics.get(f"{term}_loss", 0) for term, weight in terms)
        metrics["perplexity"] = perplexity(metrics["reply_loss"])
        if labelled := totals["emotion", "count"]:
            metrics["emotion_accuracy"] = 100 * totals["emotion", "correct"] / labelled
        if totals["gate", "count"]:
            metrics["gate"] = totals["gate", "sum"] / totals["gate", "count"]
        return metrics

    def parameter_groups(self) -> list[tuple[list[nn.Parameter], float]]:
        named = [(name, p) for name, p in self.module.named_parameters() if p.requires_grad]
        head = [p for name, p in named if name.startswith("head.")]
        rest = [p for name, p in named if not name.startswith("head.")]
        return [(rest, 1.0), (head, self.module.config.emotion.rate_multiple)]

    def _losses(self, batch: Batch, encoded: EncoderOutput) -> dict[str, Tensor]:
        network, prefix, replies = self.module, self.decoder_prefix, batch["replies"]
        logits, targets, _ = network.reply_logits(network.prefill(encoded), prefix, replies)
        sums = {"reply": F.cross_entropy(logits, targets, reduction="sum")}  # equation 9
        if self.teacher and network.training:
            with torch.no_grad():
                cross = self.teacher.prefill(self.teacher.encode(batch["inputs"]))
                teacher_logits = self.teacher.reply_logits(cross, prefix, replies).logits
            sums["teacher"] = distillation_loss(logits, teacher_logits)
        if encoded.emotion_logits is not None:  # equation 5
            logits = encoded.emotion_logits.float()
            sums["emotion"] = F.cross_entropy(logits, batch["emotions"], reduction="sum")
        return sums
