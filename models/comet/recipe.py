"""Teaching a sequence-to-sequence model to give a triple's tail from its head and relation."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from models.batching import IGNORED, pad, present
from models.comet.config import CometConfig
from models.comet.first_person import first_person
from models.comet.network import Seq2Seq, TrainedComet
from models.knowledge import PROMPTS, says_nothing
from models.perplexity import perplexity
from models.phase import Batch, Monitor, Phase, Recipe, Tallies, Weights, Workers
from models.weights import load_weights

# Head, relation and tail.
Fact = tuple[str, str, str]
# Questions, since a model that was tuned on instructions half knows these answers already.
_PROMPTS = PROMPTS["questions"]
_LONGEST = 64


class CometPhase(Phase):
    monitor = Monitor("tail_loss")

    def __init__(
        self, config: CometConfig, model: Seq2Seq, train: Sequence[Fact], valid: Sequence[Fact]
    ) -> None:
        self.config, self.model, self.module = config, model, model.module
        self.schedule, self.loss_weights = config.schedule, {"tail": 1.0}
        self.train_examples, self.valid_examples = train, valid

    def length(self, example: Fact) -> int:
        """By the tail first, whose tokens cost twice the head's."""
        head, _, tail = example
        return 100 * (len(tail) // 8) + len(head)

    def collate(
        self, examples: Sequence[Fact], randoms: Sequence[Random], progress: float
    ) -> Batch:
        queries = [
            f"{first_person(head) if random.random() < self.config.first_person else head} "
            f"{_PROMPTS[relation]}"
            for (head, relation, _), random in zip(examples, randoms, strict=True)
        ]
        sources, targets = (
            self.model.tokenizer(texts, truncation=True, max_length=_LONGEST)["input_ids"]
            for texts in (queries, [tail.rstrip(" .") for *_, tail in examples])
        )
        marks = self.model.module.generation_config
        shifted = [[marks.decoder_start_token_id, *ids[:-1]] for ids in targets]
        return {
            "input_ids": pad(sources, marks.pad_token_id),
            "attention_mask": present(sources).long(),
            "decoder_input_ids": pad(shifted, marks.pad_token_id),
            "targets": pad(targets, IGNORED),
        }

    def loss_counts(self, batch: Batch) -> dict[str, float]:
        return {"tail": int((batch["targets"] != IGNORED).sum())}

    def loss_sums(self, batch: Batch) -> dict[str, Tensor]:
        inputs = dict(batch)
        targets = inputs.pop("targets")
        scored = targets != IGNORED
        # The output layer is a large part of a small model, so padding is kept from it.
        output = self.model.module.get_output_embeddings()
        # Where the workers' only half precision is fp16, as on a V100, a T5 runs in fp32.
        device = targets.device.type
        unsafe = self.model.overflows_fp16 and torch.get_autocast_dtype(device) == torch.float16
        with (
            torch.autocast(device, enabled=False) if unsafe else nullcontext(),
            output.register_forward_pre_hook(lambda _, given: (given[0][scored],)),
        ):
            logits = self.module(**inputs, use_cache=False).logits
        return {"tail": functional.cross_entropy(logits.float(), targets[scored], reduction="sum")}

    def metrics(self, tallies: Tallies) -> dict[str, float]:
        metrics = super().metrics(tallies)
        return metrics and metrics | {"perplexity": perplexity(metrics["tail_loss"])}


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
            [fact for fact in facts if config.learn_none or not says_nothing(fact[2])]
            for facts in (train, valid)
        )
        texts = (text for h, r, t in self.train for text in (h, first_person(h), _PROMPTS[r], t))
        self.model = Seq2Seq.named(start or config.model, texts)

    @property
    def phase_names(self) -> list[str]:
        return ["comet"]

    def phase(self, name: str, finished: Mapping[str, Weights], team: Workers) -> CometPhase:
        return CometPhase(self.config, self.model, self.train, self.valid)

    def assemble(self, finished: Mapping[str, Weights]) -> TrainedComet:
        load_weights(self.model.module, finished["comet"])
        return TrainedComet(self.model, _PROMPTS, self.config.query)
