"""Phase 1: an encoder learns masked words and the next utterance, over one dictionary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

import torch
import torch.nn.functional as F
from torch import Tensor
from transformers import BertForPreTraining

from corpora.conversation import Conversation
from models.batching import IGNORED, pad, present
from models.csd.bases import Base
from models.csd.config import CsdConfig
from models.csd.lexicon import Analysis, Dictionary, Lexicon
from models.csd.masking import Action, ProgressiveMasker
from models.phase import Batch, Phase

# An impostor is drawn from this many utterances on either side of the true one, by length.
# It then pads no batch, and length does not give it away.
_NEIGHBOURS = 20


@dataclass(frozen=True, slots=True)
class Pair:
    first: str
    second: str
    impostors: Sequence[str]


def utterance_pairs(conversations: Sequence[Conversation]) -> list[Pair]:
    """Adjacent turns, taken two at a time so that an epoch reads each utterance about once."""
    adjacent = []
    for conversation in conversations:
        texts = [turn.text for turn in conversation.turns]
        starts = {min(at, len(texts) - 2) for at in range(0, len(texts), 2)} - {-1}
        adjacent += [(texts[at], texts[at + 1]) for at in sorted(starts)]
    seconds = sorted({second for _, second in adjacent}, key=lambda text: (len(text), text))
    rank = {text: at for at, text in enumerate(seconds)}

    def near(at: int) -> list[str]:
        return seconds[max(0, at - _NEIGHBOURS) : at] + seconds[at + 1 : at + 1 + _NEIGHBOURS]

    return [Pair(first, second, near(rank[second])) for first, second in adjacent]


class EncoderPhase(Phase):
    """Its validation loss depends on λ, so it keeps its last weights and has no monitor."""

    module: BertForPreTraining

    def __init__(
        self,
        dictionary: Dictionary,
        config: CsdConfig,
        base: Base,
        lexicon: Lexicon,
        analyses: Mapping[str, Analysis],
        train: Sequence[Conversation],
        valid: Sequence[Conversation],
    ) -> None:
        self.dictionary, self.config = dictionary, config
        self.lexicon, self.analyses, self.vocabulary = lexicon, analyses, base.vocabulary
        self.masker = ProgressiveMasker(getattr(config.mask, dictionary))
        if not config.mask.progressive:
            self.masker = ProgressiveMasker.plain()
        self.module = base.build(BertForPreTraining)
        self.module.get_input_embeddings().requires_grad_(not config.freeze_embeddings)
        self.schedule = config.encoder.schedule
        self.train_examples, self.valid_examples = utterance_pairs(train), utterance_pairs(valid)
        self.loss_weights = {"masked_token": 1.0, "next_sentence": 1.0}

    def length(self, example: Pair) -> int:
        return len(example.first) + len(example.second)

    def collate(
        self, examples: Sequence[Pair], randoms: Sequence[Random], progress: float
    ) -> Batch:
        rows, targets, segments, swapped = [], [], [], []
        start, end = self.vocabulary.start, self.vocabulary.end
        for pair, random in zip(examples, randoms, strict=True):
            swapped.append(bool(pair.impostors) and random.random() < 0.5)
            follower = random.choice(pair.impostors) if swapped[-1] else pair.second
            first, first_targets = self._masked(pair.first, progress, random)
            second, second_targets = self._masked(follower, progress, random)
            rows.append([start, *first, end, *second, end])
            targets.append([IGNORED, *first_targets, IGNORED, *second_targets, IGNORED])
            segments.append([0] * (len(first) + 2) + [1] * (len(second) + 1))
        return {
            "ids": pad(rows, self.vocabulary.pad),
            "present": present(rows),
            "segments": pad(segments, 0),
            "targets": pad(targets, IGNORED),
            "swapped": torch.tensor(swapped, dtype=torch.long),
        }

    def loss_counts(self, batch: Batch) -> dict[str, float]:
        masked = int((batch["targets"] != IGNORED).sum())
        return {"masked_token": masked, "next_sentence": len(batch["swapped"])}

    def loss_sums(self, batch: Batch) -> dict[str, Tensor]:
        output = self.module.bert(
            input_ids=batch["ids"],
            attention_mask=batch["present"],
            token_type_ids=batch["segments"],
        )
        chosen = batch["targets"] != IGNORED
        tokens, order = self.module.cls(output.last_hidden_state[chosen], output.pooler_output)
        return {
            "masked_token": F.cross_entropy(tokens, batch["targets"][chosen], reduction="sum"),
            "next_sentence": F.cross_entropy(order, batch["swapped"], reduction="sum"),
        }

    def _masked(self, text: str, progress: float, random: Random) -> tuple[list[int], list[int]]:
        words, tokens = self.analyses[text].words, self.vocabulary.encode(text)
        entries = self.lexicon.entries(self.dictionary, words, self.config.mask.emotion_threshold)
        actions = self.masker.choose(entries, len(words), progress, random)
        ids = tokens.ids[: self.config.max_utterance_tokens]
        targets = [IGNORED] * len(ids)
        for at, word in enumerate(tokens.words(words)[: len(ids)]):
            if action := actions.get(word):
                targets[at] = ids[at]
                if action is Action.MASK:
                    ids[at] = self.vocabulary.mask
                elif action is Action.REPLACE:
                    ids[at] = random.randrange(len(self.vocabulary))
        return ids, targets
