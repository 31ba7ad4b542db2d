"""Cached decoding: a batch of histories is prefilled once, then planned, scored and extended."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor
from transformers import DynamicCache, EncoderDecoderCache

from models.batching import IGNORED, group_by_length, pad, padding_limit
from models.csd.decoder import Decoder, ExtraEncoderOutput
from models.csd.kv_cache import cache_of, filled_layers, has_plain_cache, preallocate, tensors_of
from models.csd.layout import PADDING, Window
from models.csd.prefix_cache import NO_PREFIX, Prefix, PrefixCache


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


def prefill(
    decoder: Decoder, histories: Sequence[Window], prefixes: PrefixCache | None = None
) -> DecodingState:
    """Run the histories through the decoder, in groups of similar length to save padding.

    What ``prefixes`` holds of a history is not run again, and the rest is added to it.
    """
    if not has_plain_cache(decoder.lm.config):  # then it can be neither merged nor cut
        state = _prefill_batch(decoder, histories, [NO_PREFIX] * len(histories), None)
    else:
        found = [prefixes.find(history) if prefixes else NO_PREFIX for history in histories]
        lengths = [
            sum(map(decoder.layout.size, history[prefix.utterances :]))
            for history, prefix in zip(histories, found, strict=True)
        ]
        groups = group_by_length(lengths, len(lengths), padding_limit(decoder.lm.device))
        parts = [
            _prefill_batch(
                decoder, [histories[r] for r in rows], [found[r] for r in rows], prefixes
            )
            for rows in groups
        ]
        state = parts[0] if groups == [[0]] else _merge(parts, groups)
    preallocate(state.cache)
    return state


def _prefill_batch(
    decoder: Decoder,
    histories: Sequence[Window],
    found: Sequence[Prefix],
    prefixes: PrefixCache | None,
) -> DecodingState:
    batch = decoder.layout.collate(histories, for_reply=True)
    batch = {key: tensor.to(decoder.lm.device) for key, tensor in batch.items()}
    utterance = batch["utterance"]
    is_token, width = utterance != PADDING, utterance.shape[1]
    starts = (width - is_token.sum(1)).tolist()
    cached = _cached_columns(found, starts, width)
    new = slice(cached[0].shape[1] if cached else 0, None)

    # A prefix lists the decoder's keys and values, then the extra encoder's, then its states.
    cache: Any = None
    encoded, extra_cache = None, DynamicCache()
    if decoder.extra:
        states = cached.pop() if cached else None
        own = 2 * len(decoder.blocks)
        cached, extra_cache = cached[:own], cache_of(cached[own:])
        encoded = decoder.extra(batch, extra_cache, states)
    if cached:
        cache = cache_of(cached)
        cache = EncoderDecoderCache(cache, DynamicCache()) if encoded else cache
    tokens = {key: batch[key][:, new] for key in ("ids", "positions", "utterance")}
    states, cache = decoder.decode(tokens, is_token, encoded, cache)

    if prefixes:
        tensors = tensors_of(cache)
        tensors += [*tensors_of(extra_cache), encoded.states] if encoded else []
        for row, (history, start) in enumerate(zip(histories, starts, strict=True)):
            # The reply's opening is left out, since the next history will have its own.
            sizes = utterance[row, start:].bincount(minlength=len(history) + 1)[: len(history) + 1]
            ends = sizes.cumsum(0).tolist()
            kept = [tensor[row, start : start + ends[-1]].clone() for tensor in tensors]
            prefixes.keep(history, Prefix(ends, kept))
    return DecodingState(decoder, cache, encoded, is_token, utterance[:, -1:], states[:, -1])


def _cached_columns(found: Sequence[Prefix], starts: Sequence[int], width: int) -> list[Tensor]:
    """The prefixes' tensors [batch, columns, ...], as far as every row is cached or is padding.

    A row with a longer prefix runs the end of it again, which costs no more than padding would.
    """
    rows = list(enumerate(zip(found, starts, strict=True)))
    columns = min(width - 1, *(start + prefix.tokens for _, (prefix, start) in rows))
    if not columns:
        return []
    like = next(prefix.tensors for prefix in found if prefix.tensors)
    stacked = [tensor.new_zeros(len(found), columns, *tensor.shape[1:]) for tensor in like]
    for row, (prefix, start) in rows:
        if start < columns:
            for target, tensor in zip(stacked, prefix.tensors, strict=True):
                target[row, start:] = tensor[: columns - start]
    return stacked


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
