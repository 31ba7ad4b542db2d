"""Generating replies: beam search and sampling, side by side in one cached batch."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from models.dcks.config import DcksConfig
from models.dcks.network import CrossAttentionCache, Dcks
from models.dcks.packed_bart import KeyValues
from models.dcks.tokenizer import DcksTokenizer, Ids
from models.responder import Request
from models.sampling import sample

# A hypothesis's possible next tokens, each with its log-probability.
NextTokens = list[tuple[int, float]]


class Hypothesis(NamedTuple):
    ids: Ids = ()
    log_probability: float = 0.0
    parent: int = 0  # the row of the last step's batch that this continues
    ended: bool = False


class BeamSearch:
    """One request's hypotheses. Sampling is a search of width one whose token is drawn."""

    def __init__(self, config: DcksConfig, request: Request) -> None:
        self.sampling, self.rng = config.sampling.for_request(request), Random(request.seed)
        wants_sampling = request.temperature is not None or request.top_p is not None
        # 0 beams means sampling.
        self.beams = 0 if wants_sampling and self.sampling.temperature else config.decoding.beams
        self.length_penalty, self.cancelled = config.decoding.length_penalty, request.cancelled
        self.live = [Hypothesis()]
        self.finished: list[Hypothesis] = []  # the best comes first

    def advance(self, first_row: int, next_tokens: Sequence[NextTokens], end: int) -> None:
        """Extend the live hypotheses, whose rows in the batch start at ``first_row``."""
        width = self.beams or 1
        candidates = [
            Hypothesis((*parent.ids, token), parent.log_probability + score, row, token == end)
            for row, parent in enumerate(self.live, first_row)
            for token, score in next_tokens[row]
        ]
        candidates.sort(key=lambda hypothesis: -hypothesis.log_probability)
        at_limit = len(candidates[0].ids) >= self.sampling.max_tokens
        stop = at_limit or bool(self.cancelled and self.cancelled())
        self.finished += [h for h in candidates[:width] if h.ended or stop]
        self.finished = sorted(self.finished, key=self._score, reverse=True)[:width]
        self.live = [] if stop else [h for h in candidates if not h.ended][:width]
        # Stopping as soon as enough hypotheses have ended would favour poor, short ones.
        enough = self.live and len(self.finished) == width
        if enough and self._score(self.live[0]) <= self._score(self.finished[-1]):
            self.live = []

    def _score(self, hypothesis: Hypothesis) -> float:
        return float(hypothesis.log_probability / len(hypothesis.ids) ** self.length_penalty)


def generate(
    network: Dcks, tokenizer: DcksTokenizer, cross: CrossAttentionCache, requests: Sequence[Request]
) -> list[Hypothesis]:
    """The best reply for each example of ``cross``. A search that finishes leaves the batch."""
    searches = active = [BeamSearch(network.config, request) for request in requests]
    live = [Hypothesis()] * len(active)
    rows = [tokenizer.decoder_prefix] * len(active)
    cache: list[KeyValues] = []
    while True:
        counts = [len(search.live) * len(rows[0]) for search in active]
        states, packing = network.decode(rows, counts, cross, cache)
        scores = _log_probabilities(network, tokenizer, packing.pad(states)[:, -1], live)
        next_tokens = _next_tokens(scores, [search for search in active for _ in search.live])
        first_row = 0
        for search in active:
            row_count = len(search.live)
            search.advance(first_row, next_tokens, tokenizer.end)
            first_row += row_count

        unfinished = [index for index, search in enumerate(active) if search.live]
        if not unfinished:
            return [search.finished[0] for search in searches]
        active = [active[index] for index in unfinished]
        live = [hypothesis for search in active for hypothesis in search.live]
        parents = torch.tensor([hypothesis.parent for hypothesis in live], device=states.device)
        cross, cache = cross.select(unfinished), [layer.select(parents) for layer in cache]
        rows = [hypothesis.ids[-1:] for hypothesis in live]


def _log_probabilities(
    network: Dcks, tokenizer: DcksTokenizer, states: Tensor, live: Sequence[Hypothesis]
) -> Tensor:
    """[rows, d] -> [rows, vocabulary], with the repetition penalty and no special tokens."""
    scores = network.logits(states).log_softmax(-1)
    if live[0].ids:
        used = torch.tensor([hypothesis.ids for hypothesis in live], device=scores.device)
        penalty = network.config.decoding.repetition_penalty
        scores.scatter_(1, used, scores.gather(1, used) * penalty)
    else:  # a reply may not be empty
        scores[:, tokenizer.end] = -torch.inf
    scores[:, tokenizer.suppressed] = -torch.inf
    return scores


def _next_tokens(scores: Tensor, searches: Sequence[BeamSearch]) -> list[NextTokens]:
    """``searches`` has each row's search. A beam gets one token extra, as one may be the end."""
    best, tokens = scores.topk(max(search.beams for search in searches) + 1)
    pairs = zip(tokens.tolist(), best.tolist(), strict=True)
    next_tokens = [list(zip(*row, strict=True)) for row in pairs]
    if rows := [row for row, search in enumerate(searches) if not search.beams]:
        settings, rngs = [searches[r].sampling for r in rows], [searches[r].rng for r in rows]
        for row, token in zip(rows, sample(scores[rows], settings, rngs).tolist(), strict=True):
            next_tokens[row] = [(token, 0.0)]
    return next_tokens
