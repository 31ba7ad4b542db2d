"""Fine-tuning a sequence-to-sequence model to generate a tail from a head and a relation."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from random import Random

import torch
import torch.nn.functional as F
from torch import Tensor

from models.batching import IGNORED, pad, token_mask
from models.comet.config import CometConfig
from models.comet.first_person import first_person
from models.comet.network import Seq2Seq, TrainedComet
from models.knowledge import PROMPTS, is_empty_inference
from models.metrics import perplexity
from models.phase import Batch, MetricSums, MonitoredMetric, Phase, Recipe, Weights, Workers
from models.weights import load_weights

# Head, relation and tail.
Fact = tuple[str, str, str]
# The prompts are questions, which an instruction-tuned model can partly answer already.
_PROMPTS = PROMPTS["questions"]
_MAX_TOKENS = 64


class CometPhase(Phase):
    monitor = MonitoredMetric("tail_loss")

    def __init__(
        self, config: CometConfig, model: Seq2Seq, train: Sequence[Fact], valid: Sequence[Fact]
    ) -> None:
        self.config, self.model, self.module = config, model, model.module
        self.schedule, self.loss_weights = config.schedule, {"tail": 1.0}
        self.train_examples, self.valid_examples = train, valid

    def length(self, example: Fact) -> int:
        """Sort by the tail first, since its tokens cost twice as much as the head's."""
        head, _, tail = example
        return 100 * (len(tail) // 8) + len(head)

    def collate(self, examples: Sequence[Fact], rngs: Sequence[Random], progress: float) -> Batch:
        queries, tails = [], []
        for (head, relation, tail), rng in zip(examples, rngs, strict=True):
            if rng.random() < self.config.first_person:
                head = first_person(head)
            queries.append(f"{head} {_PROMPTS[relation]}")
            tails.append(tail.rstrip(" ."))
        sources, targets = (
            self.model.tokenizer(texts, truncation=True, max_length=_MAX_TOKENS)["input_ids"]
            for texts in (queries, tails)
        )
        generation = self.model.module.generation_config
        shifted = [[generation.decoder_start_token_id, *ids[:-1]] for ids in targets]
        return {
            "input_ids": pad(sources, generation.pad_token_id),
            "attention_mask": token_mask(sources).long(),
            "decoder_input_ids": pad(shifted, generation.pad_token_id),
            "targets": pad(targets, IGNORED),
        }

    def loss_counts(self, batch: Batch) -> dict[str, float]:
        return {"tail": int((batch["targets"] != IGNORED).sum())}

    def loss_sums(self, batch: Batch) -> dict[str, Tensor]:
        inputs = dict(batch)
        targets = inputs.pop("targets")
        scored = targets != IGNORED
        # The output layer is a large part of a small model, so it is run only on scored tokens.
        output_layer = self.model.module.get_output_embeddings()
        # Where the workers' only half precision is fp16, as on a V100, a T5 runs in fp32.
        device = targets.device.type
        overflows = self.model.overflows_fp16 and torch.get_autocast_dtype(device) == torch.float16
        with (
            torch.autocast(device, enabled=False) if overflows else nullcontext(),
            output_layer.register_forward_pre_hook(lambda _, states: (states[0][scored],)),
        ):
            logits = self.module(**inputs, use_cache=False).logits
        return {"tail": F.cross_entropy(logits.float(), targets[scored], reduction="sum")}

    def metrics(self, totals: MetricSums) -> dict[str, float]:
        metrics = super().metrics(totals)
        if metrics:
            metrics["perplexity"] = perplexity(metrics["tail_loss"])
        return metrics


class CometRecipe(Recipe):
    """``start`` is the folder of a model to continue from, in place of the config's base."""

    def __init__(
        self,
        config: CometConfig,
        train: Sequence[Fact],
        valid: Sequence[Fact],
        start: str | None = None,
    ) -> None:
        self.config = config
        self.train, self.valid = (
            [fact for fact in facts if config.learn_none or not is_empty_inference(fact[2])]
            for facts in (train, valid)
        )
        texts = (
            text
            for head, relation, tail in self.train
            for text in (head, first_person(head), _PROMPTS[relation], tail)
        )
        self.model = Seq2Seq.from_name(start or config.model, texts)

    @property
    def phase_names(self) -> list[str]:
        return ["comet"]

    def phase(self, name: str, finished: Mapping[str, Weights], workers: Workers) -> CometPhase:
        return CometPhase(self.config, self.model, self.train, self.valid)

    def assemble(self, finished: Mapping[str, Weights]) -> TrainedComet:
        load_weights(self.model.module, finished["comet"])
        return TrainedComet(self.model, _PROMPTS, self.config.query)
