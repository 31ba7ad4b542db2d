"""Phase 1: masked-token and next-sentence training of an encoder, over one dictionary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

import torch
import torch.nn.functional as F
from torch import Tensor
from transformers import BertForPreTraining

from corpora.conversation import Conversation
from corpora.sequences import Mapped, Spool, batched
from models.batching import IGNORED, pad, token_mask
from models.csd.base_models import CsdBaseModel
from models.csd.config import CsdConfig
from models.csd.lexicon import Analysis, Dictionary, Lexicon
from models.csd.masking import MaskAction, ProgressiveMasker
from models.phase import Batch, Phase

# A false next utterance is drawn from this many on either side of the true one in order of length,
# so that it adds no padding and its length does not give it away.
_NEIGHBOURS = 20
# That order is among the utterances of this many conversations, which are sorted in memory.
_POOL_CONVERSATIONS = 20_000

# Both texts, then the places in that order of the pool's start, the second text and the pool's end.
_PairRow = tuple[str, str, int, int, int]


@dataclass(frozen=True, slots=True)
class UtterancePair:
    first: str
    second: str
    negatives: Sequence[str]  # false next utterances to draw from


def utterance_pairs(conversations: Sequence[Conversation]) -> Sequence[UtterancePair]:
    seconds, rows = Spool[str](), Spool[_PairRow]()
    for pool in batched(map(_adjacent, conversations), _POOL_CONVERSATIONS):
        adjacent, start = [pair for pairs in pool for pair in pairs], len(seconds)
        ordered = sorted({second for _, second in adjacent}, key=lambda text: (len(text), text))
        rank = {text: i for i, text in enumerate(ordered, start)}
        seconds.extend(ordered)
        end = len(seconds)
        rows.extend((first, second, start, rank[second], end) for first, second in adjacent)
    return Mapped(partial(_pair, seconds), rows)


def _adjacent(conversation: Conversation) -> list[tuple[str, str]]:
    """Adjacent turns, taken two at a time so that an epoch sees each utterance about once."""
    texts = [turn.text for turn in conversation.turns]
    starts = {min(i, len(texts) - 2) for i in range(0, len(texts), 2)} - {-1}
    return [(texts[i], texts[i + 1]) for i in sorted(starts)]


def _pair(seconds: Sequence[str], row: _PairRow) -> UtterancePair:
    first, second, start, i, end = row
    similar = [*range(max(start, i - _NEIGHBOURS), i), *range(i + 1, min(end, i + 1 + _NEIGHBOURS))]
    return UtterancePair(first, second, Mapped(seconds.__getitem__, similar))


class EncoderPhase(Phase):
    """Its validation loss depends on λ, so it keeps its last weights and has no monitor."""

    module: BertForPreTraining

    def __init__(
        self,
        dictionary: Dictionary,
        config: CsdConfig,
        base: CsdBaseModel,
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

    def length(self, example: UtterancePair) -> int:
        return len(example.first) + len(example.second)

    def collate(
        self, examples: Sequence[UtterancePair], rngs: Sequence[Random], progress: float
    ) -> Batch:
        rows, targets, segments, is_negative = [], [], [], []
        start, end = self.vocabulary.start, self.vocabulary.end
        for pair, rng in zip(examples, rngs, strict=True):
            is_negative.append(bool(pair.negatives) and rng.random() < 0.5)
            second_text = rng.choice(pair.negatives) if is_negative[-1] else pair.second
            first, first_targets = self._masked(pair.first, progress, rng)
            second, second_targets = self._masked(second_text, progress, rng)
            rows.append([start, *first, end, *second, end])
            targets.append([IGNORED, *first_targets, IGNORED, *second_targets, IGNORED])
            segments.append([0] * (len(first) + 2) + [1] * (len(second) + 1))
        return {
            "ids": pad(rows, self.vocabulary.pad),
            "mask": token_mask(rows),
            "segments": pad(segments, 0),
            "targets": pad(targets, IGNORED),
            "is_negative": torch.tensor(is_negative, dtype=torch.long),
        }

    def loss_counts(self, batch: Batch) -> dict[str, float]:
        masked = int((batch["targets"] != IGNORED).sum())
        return {"masked_token": masked, "next_sentence": len(batch["is_negative"])}

    def loss_sums(self, batch: Batch) -> dict[str, Tensor]:
        output = self.module.bert(
            input_ids=batch["ids"], attention_mask=batch["mask"], token_type_ids=batch["segments"]
        )
        masked = batch["targets"] != IGNORED
        tokens, order = self.module.cls(output.last_hidden_state[masked], output.pooler_output)
        return {
            "masked_token": F.cross_entropy(tokens, batch["targets"][masked], reduction="sum"),
            "next_sentence": F.cross_entropy(order, batch["is_negative"], reduction="sum"),
        }

    def _masked(self, text: str, progress: float, rng: Random) -> tuple[list[int], list[int]]:
        """A text's masked ids, and the targets that hold the original ids at masked positions."""
        analysis, tokens = self.analyses[text], self.vocabulary.encode(text)
        threshold = self.config.mask.emotion_threshold
        entries = self.lexicon.entries(
            self.dictionary, analysis.words, threshold, analysis.sentiment
        )
        actions = self.masker.choose(entries, len(analysis.words), progress, rng)
        ids = tokens.ids[: self.config.max_utterance_tokens]
        targets = [IGNORED] * len(ids)
        for position, word in enumerate(analysis.word_indices(tokens.starts[: len(ids)])):
            if action := actions.get(word):
                targets[position] = ids[position]
                if action is MaskAction.MASK:
                    ids[position] = self.vocabulary.mask
                elif action is MaskAction.REPLACE:
                    ids[position] = rng.randrange(len(self.vocabulary))
        return ids, targets
