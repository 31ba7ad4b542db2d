"""The small network that reads a turn from BERT's states, and from the turns before.

It tells the turn's situation, the speaker's stance, and which words are worth saying back.
`benchmarks/rebuild_situations.py` trains it, and its weights come with the package.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from warmline.listener.sentence_encoder import Vectors
from warmline.listener.situations import columns, situation_names, stance_names

WEIGHTS = Path(__file__).with_name("situation_weights.safetensors")
# The most that each of the speaker's earlier turns can count, newest first.
_GATE_LIMITS = (2.0, 1.0)
EARLIER_TURNS = len(_GATE_LIMITS)
MAX_SPAN = 24
# An earlier turn's votes for its own class and against the others, and the latter's floor.
_FOR, _AGAINST, _MIN_LOG_P = 3.0, 0.2, -10.0
_WIDTH, _DETECTORS, _RELATION_RANK, _SPAN_WIDTH = 768, 768, 64, 128
_FEATURES = _WIDTH + _DETECTORS + 2 * _SPAN_WIDTH
_MASKED = -1e4


class Logits(NamedTuple):
    situations: Tensor  # [turns, situations]
    stances: Tensor  # [turns, stances]
    # [turns, first token, further tokens]. [CLS] alone means that no words are worth saying back.
    spans: Tensor


class ContextualClassifier(nn.Module):
    """A linear classifier of turns, in which each turn's two before it have a vote."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.head = nn.Linear(_FEATURES, classes)
        self.gates = nn.Linear(_FEATURES, EARLIER_TURNS)
        # Which classes tend to follow which.
        self.relations = nn.Sequential(
            nn.Linear(classes, _RELATION_RANK), nn.Linear(_RELATION_RANK, classes, bias=False)
        )

    def forward(self, features: Tensor, earlier: Tensor) -> Tensor:
        logits = self.head(features)
        # An earlier turn votes for its own class and those that follow, and against the rest.
        log_p = logits.detach().log_softmax(1)
        root_p = (log_p / 2).exp()
        votes = _FOR * root_p + self.relations(root_p) + _AGAINST * log_p.clamp(min=_MIN_LOG_P)
        votes = F.pad(votes, (0, 0, 0, 1))  # Row -1 is empty.
        # A turn with no subject of its own opens its gates to those votes.
        gates = self.gates(features).sigmoid() * torch.tensor(_GATE_LIMITS)
        return logits + (gates[..., None] * votes[earlier]).sum(1)


class SpanScorer(nn.Module):
    """Scores every span of a turn by its first token, its last token and its length."""

    def __init__(self) -> None:
        super().__init__()
        self.projection = nn.Linear(_WIDTH, _SPAN_WIDTH)
        self.gru = nn.GRU(_SPAN_WIDTH, _SPAN_WIDTH // 2, bidirectional=True)
        self.ends = nn.Linear(_SPAN_WIDTH, 2)
        self.lengths = nn.Parameter(torch.zeros(MAX_SPAN))

    def forward(self, tokens: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Return the spans' logits, and features of the whole turn and of its likely span."""
        is_padding = (torch.arange(int(lengths.max())) >= lengths[:, None])[..., None]
        # The gradient of ``pack_sequence`` would copy the whole batch once for each turn.
        padded = torch.zeros(*is_padding.shape[:2], _SPAN_WIDTH).masked_scatter(
            ~is_padding, F.dropout(self.projection(tokens), 0.15, self.training)
        )
        packed = pack_padded_sequence(padded, lengths, batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.gru(packed)[0], batch_first=True)
        first, last = self.ends(states).masked_fill(is_padding, _MASKED).unbind(2)
        lasts = F.pad(last, (0, MAX_SPAN - 1), value=_MASKED).unfold(1, MAX_SPAN, 1)
        logits = first[..., None] + lasts + self.lengths
        starts = logits.detach().logsumexp(2, keepdim=True).softmax(1)
        features = [states.masked_fill(is_padding, -1).amax(1), (starts * states).sum(1)]
        return logits, torch.cat(features, 1)


class SituationNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.centre: Tensor = nn.Buffer(torch.zeros(_WIDTH))
        self.detectors = nn.Linear(_WIDTH, _DETECTORS)
        self.spans = SpanScorer()
        self.situations = ContextualClassifier(len(situation_names()))
        self.stances = ContextualClassifier(len(stance_names()))

    def forward(self, states: Sequence[Vectors], earlier: Tensor) -> Logits:
        """Read turns from their [tokens, d] states.

        ``earlier`` [turns, 2] has the rows of the turns before each, newest first, or -1.
        """
        lengths = torch.tensor([len(turn) for turn in states])
        tokens = torch.from_numpy(np.concatenate(states)).float() - self.centre
        mean = torch.segment_reduce(tokens, "mean", lengths=lengths)
        # One word, such as 车床 ("lathe"), often tells the situation, and a mean would drown it.
        strongest = torch.segment_reduce(self.detectors(tokens), "max", lengths=lengths).relu()
        spans, in_order = self.spans(tokens, lengths)
        features = F.dropout(torch.cat([mean, strongest, in_order], 1), 0.3, self.training)
        return Logits(self.situations(features, earlier), self.stances(features, earlier), spans)


def earlier_rows(turn_counts: Sequence[int]) -> Tensor:
    """Return the network's ``earlier``, for conversations that are laid end to end."""
    positions = torch.cat([torch.arange(count) for count in turn_counts])[:, None]
    steps = torch.arange(1, EARLIER_TURNS + 1)
    return (torch.arange(len(positions))[:, None] - steps).where(positions >= steps, -1)


def save_weights(module: nn.Module, file: Path, **metadata: str) -> None:
    tensors = {name: tensor.half() for name, tensor in module.state_dict().items()}
    save_file(tensors, file, {"columns": " ".join(columns()), **metadata})


def read_weights(file: Path) -> tuple[dict[str, Tensor], dict[str, str]]:
    """Return the tensors and their metadata, if they were trained on today's classes."""
    with safe_open(file, "pt") as opened:
        metadata = opened.metadata()
    if metadata["columns"].split() != list(columns()):
        raise RuntimeError(f"{file.name} predates a situation or stance. See docs/situations.md.")
    return load_file(file), metadata


@cache
def trained_network() -> SituationNetwork:
    network = SituationNetwork()
    network.load_state_dict(read_weights(WEIGHTS)[0])
    return network.eval().requires_grad_(False)
