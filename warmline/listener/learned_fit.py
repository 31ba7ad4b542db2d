"""How well each general reply is expected to fit, by a small model of judges' marks.

The likeliest situation often has no good reply, and replies differ in how much they assume.
`benchmarks/rebuild_fit.py` trains the model, and its weights come with the package.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from warmline.listener.bank import SLOT, reply_hash
from warmline.listener.general_reply import GeneralReply
from warmline.listener.gist import Gist
from warmline.listener.situation_classifier import Classification
from warmline.listener.situation_network import read_weights
from warmline.listener.situations import columns, situation_names
from warmline.tfidf import Scores

WEIGHTS = Path(__file__).with_name("fit_weights.safetensors")
# The judges saw few replies of less likely situations, so the model cannot be trusted there.
_MIN_CHANCE = 0.005
# A wrong reply costs this many times what a fitting one gains over a vague one.
_WRONG = 3.0
# These put a vague reply level with a fixed line on `ranking`'s scale, and a sure one at 1.
VAGUE, _FITTING = 0.4, 1.0
_RANK, _EVIDENCE = 24, 12


class Candidate(NamedTuple):
    reply: GeneralReply
    column: int  # the likeliest situation or stance that it fits
    chance: float
    gist: Gist | None

    def evidence(self) -> list[float]:
        """The model's ``_EVIDENCE`` scalar inputs, each scaled to about 1."""
        log_chance = math.log(self.chance) / 3
        is_stance, has_keywords = self.column >= len(situation_names()), bool(self.reply.keywords)
        is_borrowed = not self.reply.is_written_for(self.column)
        # Each kind of reply gets its own intercept and slope.
        kinds = [
            x
            for kind in (1, is_stance, has_keywords, is_borrowed)
            for x in (kind, kind * log_chance)
        ]
        gist = self.gist if SLOT in self.reply.text else None
        said_back = (1, gist.confidence, (gist.end - gist.start) / 10) if gist else (0, 0, 0)
        return [*kinds, math.sqrt(self.chance), *said_back]


class FitModel(nn.Module):
    """Gives the logits that a reply fits, and that it is at least harmless.

    They are linear in the evidence, plus the product of a vector for the turn with one for the
    reply and its column. A reply that no judge saw, such as a team's own, has only its column's.
    """

    def __init__(self, hashes: Sequence[str]) -> None:
        super().__init__()
        self._reply_rows = {each: row for row, each in enumerate(hashes, 1)}
        self.evidence = nn.Linear(_EVIDENCE, 2, bias=False)
        self.turn = nn.Linear(len(columns()), _RANK)
        self.columns = nn.Parameter(0.05 * torch.randn(len(columns()), 2, _RANK + 1))
        self.replies = nn.Parameter(torch.zeros(len(hashes) + 1, 2, _RANK + 1))

    def inputs(self, candidates: Sequence[Candidate]) -> tuple[Tensor, Tensor, Tensor]:
        return (
            torch.tensor([each.evidence() for each in candidates]),
            torch.tensor([each.column for each in candidates]),
            torch.tensor([self._reply_rows.get(reply_hash(c.reply.text), 0) for c in candidates]),
        )

    def forward(self, chances: Tensor, evidence: Tensor, column: Tensor, reply: Tensor) -> Tensor:
        """Return [candidates, 2] logits, from [candidates or 1, columns] chances and ``inputs``."""
        turn = (3 * self.turn(F.dropout(chances.sqrt(), 0.1, self.training))).tanh()
        vectors = self.columns[column] + self.replies[reply]
        product = (vectors * F.pad(turn, (0, 1), value=1)[:, None]).sum(2)
        return 3 * self.evidence(evidence) + product


@cache
def trained_model() -> FitModel:
    tensors, metadata = read_weights(WEIGHTS)
    model = FitModel(metadata["replies"].split())
    model.load_state_dict(tensors)
    return model.eval().requires_grad_(False)


def chances_of(classified: Classification) -> Tensor:
    return torch.from_numpy(np.concatenate([classified.situations, classified.stances])).float()


def worth(logits: Tensor) -> Tensor:
    fits, is_harmless = logits.sigmoid().unbind(1)
    return VAGUE + (_FITTING - VAGUE) * (fits - _WRONG * (1 - is_harmless))


class LearnedFit:
    def __init__(self, replies: Sequence[GeneralReply]) -> None:
        self._replies, self._rows = replies, defaultdict(list)
        for row, reply in enumerate(replies):
            for column in reply.cues:
                self._rows[column].append(row)

    def candidates(self, classified: Classification, text: str) -> dict[int, Candidate]:
        """Return, by row, the replies of the likely situations and stances."""
        chances = chances_of(classified).tolist()
        likely = [column for column, chance in enumerate(chances) if chance >= _MIN_CHANCE]
        return {
            row: Candidate(self._replies[row], column, chances[column], classified.gist)
            for column in sorted(likely, key=chances.__getitem__)  # The likeliest is kept.
            for row in self._rows.get(column, ())
            if self._replies[row].may_answer(text)
        }

    def __call__(self, classified: Classification, text: str) -> Scores:
        fit, model = np.full(len(self._replies), -np.inf), trained_model()
        if candidates := self.candidates(classified, text):
            logits = model(chances_of(classified)[None], *model.inputs(list(candidates.values())))
            fit[list(candidates)] = worth(logits).numpy()
        return fit
