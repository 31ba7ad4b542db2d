"""DCKS (section 3): two encoders, an emotion head, the workspace and a knowledge-aware decoder."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from models.dcks.config import DcksConfig
from models.dcks.packed_bart import (
    KeyValues,
    Packing,
    attend,
    dropout,
    embed,
    feed_forward,
    project,
    run_encoder,
)
from models.dcks.probe import EmotionProbe
from models.dcks.refiner import KnowledgeRefiner
from models.dcks.tokenizer import EncoderInput, Ids
from models.dcks.workspace import Workspace

# A relation with no inference is `<s></s>`.
_EMPTY_LENGTH = 2


@dataclass(frozen=True)
class EncoderOutput:
    """The result of sections 3.2 and 3.3 for a batch. A part that is switched off is None."""

    context: tuple[Tensor, Packing]  # [tokens, d], with a row for each example
    emotion_logits: Tensor | None  # [examples, emotions]
    knowledge: tuple[Tensor, Packing] | None = (
        None  # only the relations that the decoder attends to
    )
    order: list[list[int]] | None = None  # each example's relations as eliminated, the winner last
    delta: Tensor | None = None  # δ, [examples, d]


@dataclass(frozen=True)
class CrossAttentionCache:
    """Each decoder layer's keys and values, which an example's beams and candidates all share."""

    context: list[KeyValues]
    knowledge: list[KeyValues]
    delta: Tensor | None

    def select(self, examples: Sequence[int]) -> "CrossAttentionCache":
        if list(examples) == list(range(len(self.context[0].keys))):
            return self
        rows = torch.tensor(examples, device=self.context[0].keys.device)
        return CrossAttentionCache(
            [layer.select(rows) for layer in self.context],
            [layer.select(rows) for layer in self.knowledge],
            None if self.delta is None else self.delta[rows],
        )


class ReplyLogits(NamedTuple):
    logits: Tensor  # [tokens, vocabulary]
    targets: Tensor  # [tokens]
    reply_index: Tensor  # [tokens]: the reply that each token belongs to


class Dcks(nn.Module):
    """With a ``probe``, the emotion and the knowledge are dealt with before ``encode``."""

    def __init__(
        self, config: DcksConfig, bart: Any, emotions: int, probe: EmotionProbe | None = None
    ) -> None:
        super().__init__()
        self.config, self.bart, self.probe = config, bart, probe
        encoder, width = bart.model.encoder, bart.config.d_model
        self.knowledge_encoders, self.refiners = nn.ModuleList(), nn.ModuleList()
        if config.knowledge.enabled and not config.emotion.encoder:
            for _ in range(config.knowledge.encoders):
                # A knowledge encoder is a copy of the context's that shares its word embeddings.
                clone = copy.deepcopy(encoder, {id(encoder.embed_tokens): encoder.embed_tokens})
                clone.layers = clone.layers[: config.knowledge.layers or None]
                self.knowledge_encoders.append(clone)
            self.refiners.extend(
                KnowledgeRefiner(layer.encoder_attn, width, config.knowledge)
                for layer in bart.model.decoder.layers
            )
        self.head = nn.Linear(width, emotions) if emotions and not probe else None  # equation 4's g
        self.workspace = (
            Workspace(config.workspace.solver) if self.head and config.selects_knowledge else None
        )
        bart.get_input_embeddings().requires_grad_(not config.freeze_embeddings)

    def encode(self, inputs: Sequence[EncoderInput]) -> EncoderOutput:
        """Encode the context and the knowledge, select a relation and classify the emotion."""
        context = run_encoder(self.bart.model.encoder, [item.history for item in inputs])
        z_context = self._pool(*context)  # equation 1, [examples, d]
        if not self.knowledge_encoders:
            return EncoderOutput(context, self.head(z_context) if self.head else None)

        relations, z_relations = self._encode_knowledge(inputs)
        z_knowledge, order, delta = z_relations.mean(1), None, None
        if self.workspace:
            empty = [[len(row) == _EMPTY_LENGTH for row in item.knowledge] for item in inputs]
            is_empty = torch.tensor(empty, device=z_context.device)
            ranking, delta = self.workspace(self.head, z_context, z_relations, is_empty)
            order = ranking.tolist()
            if self.config.emotion.knowledge == "winner":
                z_knowledge = z_relations.take_along_dim(ranking[:, -1:, None], 1).squeeze(1)
            if self.config.knowledge.attend == "winner":
                relations = [[states[order[i][-1]]] for i, states in enumerate(relations)]
        attended = torch.cat([states for example in relations for states in example])
        packing = Packing([sum(map(len, example)) for example in relations], attended.device)
        # Equation 3, and its two ablations.
        fused = {"both": z_context + z_knowledge, "context": z_context, "knowledge": z_knowledge}
        emotion_logits = self.head(fused[self.config.emotion.inputs]) if self.head else None
        return EncoderOutput(context, emotion_logits, (attended, packing), order, delta)

    def prefill(self, encoded: EncoderOutput) -> CrossAttentionCache:
        """Project the encoders' states into each decoder layer's keys and values."""
        layers = self.bart.model.decoder.layers
        context = [project(layer.encoder_attn, *encoded.context) for layer in layers]
        knowledge = []
        if encoded.knowledge:
            knowledge = [project(block.attention, *encoded.knowledge) for block in self.refiners]
        return CrossAttentionCache(context, knowledge, encoded.delta)

    def decode(
        self,
        rows: Sequence[Sequence[int]],
        tokens_per_example: Sequence[int],
        cross: CrossAttentionCache,
        cache: list[KeyValues] | None = None,
    ) -> tuple[Tensor, Packing]:
        """The last states [tokens, d] of the decoder (section 3.4), and their packing by row.

        An example may have several ``rows``, which come in the order of the examples. The
        self-attention ``cache`` is extended in place. Once it holds anything, a row is one token.
        """
        decoder = self.bart.model.decoder
        by_row = Packing([len(row) for row in rows], decoder.device)
        by_example = Packing(tokens_per_example, decoder.device)
        past = list(cache or ())
        past_length = past[0].mask.shape[1] if past else 0
        states = embed(decoder, rows, by_row.positions + past_length)
        for i, layer in enumerate(decoder.layers):
            source = project(layer.self_attn, states, by_row)
            if past:
                source = past[i].followed_by(source)
            if cache is not None:
                cache[i : i + 1] = [source]  # this appends on the first call
            attended = attend(layer.self_attn, states, by_row, source, causal=not past)
            states = layer.self_attn_layer_norm(states + dropout(layer, attended))
            attended = attend(layer.encoder_attn, states, by_example, cross.context[i])
            states = layer.encoder_attn_layer_norm(states + dropout(layer, attended))
            if self.refiners:
                states = self.refiners[i](states, by_example, cross.knowledge[i], cross.delta)
            states = feed_forward(layer, states)
        return states, by_row

    def logits(self, states: Tensor) -> Tensor:
        return self.bart.lm_head(states).float().add_(self.bart.final_logits_bias[0])

    def reply_logits(
        self, cross: CrossAttentionCache, prefix: Ids, replies: Sequence[Sequence[Ids]]
    ) -> ReplyLogits:
        """Teacher forcing, for equation 9. ``replies`` holds a list for each example."""
        flat = [reply for example in replies for reply in example]
        counts = [sum(len(prefix) + len(reply) - 1 for reply in example) for example in replies]
        states, packing = self.decode([(*prefix, *reply[:-1]) for reply in flat], counts, cross)
        scored = packing.positions >= len(prefix) - 1
        targets = torch.tensor([token for reply in flat for token in reply], device=states.device)
        return ReplyLogits(self.logits(states[scored]), targets, packing.rows[scored])

    def _encode_knowledge(
        self, inputs: Sequence[EncoderInput]
    ) -> tuple[list[list[Tensor]], Tensor]:
        """Equation 2: Z_r [tokens, d] by example and relation, and z_r [examples, relations, d].

        Equal rows for the same encoder are encoded only once.
        """
        count = len(self.knowledge_encoders)
        keys = [[(r % count, row) for r, row in enumerate(item.knowledge)] for item in inputs]
        distinct = sorted({key for example in keys for key in example})
        row_states: list[Tensor] = []
        pooled = []
        for number, encoder in enumerate(self.knowledge_encoders):
            states, packing = run_encoder(encoder, [row for n, row in distinct if n == number])
            row_states += states.split(packing.lengths)
            pooled.append(self._pool(states, packing))
        index_of = {key: index for index, key in enumerate(distinct)}
        indices = [[index_of[key] for key in example] for example in keys]
        z_relations = torch.cat(pooled)[torch.tensor(indices, device=pooled[0].device)]
        return [[row_states[index] for index in example] for example in indices], z_relations

    def _pool(self, states: Tensor, packing: Packing) -> Tensor:
        """[tokens, d] -> [rows, d]."""
        if self.config.emotion.pooling == "first":
            return states[packing.positions == 0]
        return packing.pad(states).sum(1) / packing.mask.sum(1, keepdim=True)
