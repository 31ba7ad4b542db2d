"""Cached decoding: a batch of histories is prefilled once, then planned, scored and extended."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from models.batching import IGNORED, group_by_length, pad, padding_limit
from models.csd.decoder import Decoder, ExtraEncoderOutput
from models.csd.kv_cache import filled_layers, preallocate
from models.csd.layout import PADDING, Window


@dataclass
class DecodingState:
    """A batch of replies in progress. The rows are padded on the left."""

    decoder: Decoder
    cache: Any
    encoded: ExtraEncoderOutput | None
    is_token: Tensor  # [batch, tokens]
    utterance: Tensor  # [batch, 1]: the reply's utterance number
    hidden: Tensor  # [batch, width]: the state that predicts each row's next token

    @property
    def lengths(self) -> Tensor:
        return self.is_token.sum(1)

    def append(self, ids: Tensor) -> Tensor:
        """Append tokens [batch, new] and return their hidden states [batch, new, width]."""
        positions = self.lengths[:, None] + torch.arange(ids.shape[1], device=ids.device)
        # Only padding can pass the last position. Models with ALiBi, such as BLOOM, have no last.
        if limit := getattr(self.decoder.lm.config, "max_position_embeddings", None):
            positions = positions.clamp(max=limit - 1)
        self.is_token = F.pad(self.is_token, (0, ids.shape[1]), value=True)
        batch = {"ids": ids, "positions": positions, "utterance": self.utterance.expand_as(ids)}
        states, self.cache = self.decoder.decode(batch, self.is_token, self.encoded, self.cache)
        self.hidden = states[:, -1]
        return states

    def plan(self, requested: Sequence[Mapping[str, int]]) -> list[dict[str, int]]:
        """Append each row's plan tokens: the requested values, or else the likeliest ones."""
        plans: list[dict[str, int]] = [{} for _ in requested]
        for name, planner in self.decoder.planners.items():
            likeliest = planner(self.hidden).argmax(-1).tolist()
            for row, plan in enumerate(plans):
                plan[name] = requested[row].get(name, likeliest[row])
            ids = [[self.decoder.layout.control_id("plan", name, plan[name])] for plan in plans]
            self.append(torch.tensor(ids, device=self.hidden.device))
        return plans

    def select(self, rows: Sequence[int]) -> None:
        """Keep these rows, in this order. A row may be named more than once."""
        index = torch.tensor(rows, device=self.hidden.device)
        self.cache.batch_select_indices(index)
        if self.encoded:
            self.encoded = ExtraEncoderOutput(*(tensor[index] for tensor in self.encoded))
        self.is_token, self.utterance = self.is_token[index], self.utterance[index]
        self.hidden = self.hidden[index]

    def score(self, rows: Sequence[int], replies: Sequence[Sequence[int]]) -> list[float]:
        """Each reply's negative log-likelihood after its row (equation 9). The state is kept."""
        # `select` copies the rows that it keeps, so until then the branch may share every tensor.
        shared = {id(layer): copy.copy(layer) for layer in filled_layers(self.cache)}
        branch = replace(self, cache=copy.deepcopy(self.cache, shared))
        branch.select(rows)
        targets = pad(replies, IGNORED).to(self.hidden.device)
        states = branch.hidden[:, None]
        if targets.shape[1] > 1:
            states = torch.cat([states, branch.append(targets[:, :-1].clamp(min=0))], 1)
        scored = targets != IGNORED
        losses = torch.zeros(targets.shape, device=targets.device)
        logits = self.decoder.logits(states[scored]).float()
        losses[scored] = F.cross_entropy(logits, targets[scored], reduction="none")
        return losses.sum(1).tolist()


def prefill(decoder: Decoder, histories: Sequence[Window]) -> DecodingState:
    """Run the histories through the decoder, in groups of similar length to save padding."""
    lengths = [sum(map(decoder.layout.size, history)) for history in histories]
    groups = group_by_length(lengths, len(lengths), padding_limit(decoder.lm.device))
    # Other models' caches may hold more than keys and values, and so cannot be merged.
    if len(groups) == 1 or decoder.model_type not in ("bert", "gpt2"):
        state = _prefill_batch(decoder, histories)
    else:
        parts = [_prefill_batch(decoder, [histories[row] for row in rows]) for rows in groups]
        state = _merge(parts, groups)
    preallocate(state.cache)
    return state


def _prefill_batch(decoder: Decoder, histories: Sequence[Window]) -> DecodingState:
    batch = decoder.layout.collate(histories, for_reply=True)
    batch = {key: tensor.to(decoder.lm.device) for key, tensor in batch.items()}
    encoded = decoder.extra(batch) if decoder.extra else None
    is_token = batch["utterance"] != PADDING
    states, cache = decoder.decode(batch, is_token, encoded)
    reply_number = batch["utterance"][:, -1:]
    return DecodingState(decoder, cache, encoded, is_token, reply_number, states[:, -1])


def _merge(parts: Sequence[DecodingState], groups: Sequence[list[int]]) -> DecodingState:
    """Join states into one batch, in which the rows of ``parts[i]`` are at ``groups[i]``."""

    def left_padded(tensors: Sequence[Tensor], axis: int = 1, fill: int = 0) -> Tensor:
        shape = [sum(map(len, groups)), *tensors[0].shape[1:]]
        shape[axis] = max(tensor.shape[axis] for tensor in tensors)
        merged = tensors[0].new_full(shape, fill)
        for rows, tensor in zip(groups, tensors, strict=True):
            merged.narrow(axis, -tensor.shape[axis], tensor.shape[axis])[rows] = tensor
        return merged

    state = parts[0]
    for layers in zip(*(filled_layers(part.cache) for part in parts), strict=True):
        layers[0].keys = left_padded([layer.keys for layer in layers], axis=2)
        layers[0].values = left_padded([layer.values for layer in layers], axis=2)
    if outputs := [part.encoded for part in parts if part.encoded]:
        states, utterances = zip(*outputs, strict=True)
        state.encoded = ExtraEncoderOutput(left_padded(states), left_padded(utterances, 1, PADDING))
    state.is_token = left_padded([part.is_token for part in parts])
    state.utterance = left_padded([part.utterance for part in parts])
    state.hidden = left_padded([part.hidden for part in parts])
    return state
