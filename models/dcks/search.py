"""Writing replies token by token: beam search and sampling, side by side in one cached batch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from models.dcks.blocks import Keys
from models.dcks.layout import Ids, Layout
from models.dcks.network import Dcks, Memory
from models.sampling import sample
from models.sampling_settings import Sampling


class Draft(NamedTuple):
    ids: Ids = ()
    score: float = 0.0
    # The row of the last step's batch that this draft continues.
    parent: int = 0
    ended: bool = False


@dataclass
class Search:
    """One request's drafts. Sampling is a search of width one whose token is drawn."""

    beams: int  # 0 samples
    sampling: Sampling
    random: Random
    length_penalty: float
    cancelled: Callable[[], bool] | None = None
    live: list[Draft] = field(default_factory=lambda: [Draft()])
    # The best comes first.
    finished: list[Draft] = field(default_factory=list)

    def advance(
        self, first_row: int, options: Sequence[Sequence[tuple[int, float]]], end: int
    ) -> None:
        """``options`` holds each live draft's next tokens with their log-probabilities."""
        width = self.beams or 1
        longer = [
            Draft((*draft.ids, token), draft.score + score, first_row + at, token == end)
            for at, (draft, own) in enumerate(zip(self.live, options, strict=True))
            for token, score in own
        ]
        longer.sort(key=lambda draft: -draft.score)
        full = len(longer[0].ids) >= self.sampling.max_tokens
        stop = full or bool(self.cancelled and self.cancelled())
        self.finished += [draft for draft in longer[:width] if draft.ended or stop]
        self.finished = sorted(self.finished, key=self._merit, reverse=True)[:width]
        self.live = [] if stop else [draft for draft in longer if not draft.ended][:width]
        # Stopping as soon as enough drafts have ended would favour poor, short ones.
        enough = self.live and len(self.finished) == width
        if enough and self._merit(self.live[0]) <= self._merit(self.finished[-1]):
            self.live = []

    def _merit(self, draft: Draft) -> float:
        return float(draft.score / len(draft.ids) ** self.length_penalty)


def write(network: Dcks, layout: Layout, memory: Memory, searches: Sequence[Search]) -> None:
    """Run a search for each example of ``memory``. One that finishes leaves the batch."""
    cache: list[Keys] = []
    rows: list[Ids] = [layout.opening] * len(searches)
    while searches:
        shares = [len(search.live) * len(rows[0]) for search in searches]
        states, packing = network.decode(rows, shares, memory, cache)
        drafts = [draft for search in searches for draft in search.live]
        scores = _scores(network, layout, packing.spread(states)[:, -1], drafts)
        options = _options(scores, [search for search in searches for _ in search.live])
        first = 0
        for search in searches:
            last = first + len(search.live)
            search.advance(first, options[first:last], layout.end)
            first = last

        going = [at for at, search in enumerate(searches) if search.live]
        searches = [searches[at] for at in going]
        if searches:
            drafts = [draft for search in searches for draft in search.live]
            parents = torch.tensor([draft.parent for draft in drafts], device=states.device)
            memory, cache = memory.select(going), [keys.select(parents) for keys in cache]
            rows = [draft.ids[-1:] for draft in drafts]


def _scores(network: Dcks, layout: Layout, states: Tensor, drafts: Sequence[Draft]) -> Tensor:
    """Log-probabilities [drafts, vocabulary], with repeats made dearer and marks ruled out."""
    scores = network.logits(states).log_softmax(-1)
    if drafts[0].ids:
        used = torch.tensor([draft.ids for draft in drafts], device=scores.device)
        penalty = network.config.decoding.repetition_penalty
        scores.scatter_(1, used, scores.gather(1, used) * penalty)
    else:
        scores[:, layout.end] = -torch.inf
    scores[:, layout.unwritable] = -torch.inf
    return scores


def _options(scores: Tensor, owners: Sequence[Search]) -> list[list[tuple[int, float]]]:
    """A beam is offered one token more than its width, as one of them may be the end."""
    best, tokens = (part.tolist() for part in scores.topk(max(s.beams for s in owners) + 1))
    options = [list(zip(*row, strict=True)) for row in zip(tokens, best, strict=True)]
    if rows := [at for at, search in enumerate(owners) if not search.beams]:
        settings, randoms = [owners[r].sampling for r in rows], [owners[r].random for r in rows]
        for row, token in zip(rows, sample(scores[rows], settings, randoms).tolist(), strict=True):
            options[row] = [(token, 0.0)]
    return options
