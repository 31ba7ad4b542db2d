"""The small network that tells a turn's situation from BERT's states, and from the turns before.

`benchmarks/rebuild_situations.py` trains it, and its weights come with the package.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from warmline.listener.sentence_encoder import Vectors
from warmline.listener.situations import situation_names

WEIGHTS = Path(__file__).with_name("situation_weights.safetensors")
# The most that each of the speaker's earlier turns can count, newest first.
_GATE_LIMITS = (2.0, 1.0)
EARLIER_TURNS = len(_GATE_LIMITS)
# An earlier turn's votes for its own situation and against the others, and the latter's floor.
_FOR, _AGAINST, _MIN_LOG_P = 3.0, 0.2, -10.0
_WIDTH, _DETECTORS, _RELATION_RANK = 768, 768, 64


class SituationNetwork(nn.Module):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names, features = list(names), _WIDTH + _DETECTORS
        self.centre: Tensor = nn.Buffer(torch.zeros(_WIDTH))
        self.detectors = nn.Linear(_WIDTH, _DETECTORS)
        self.head = nn.Linear(features, len(names))
        self.gates = nn.Linear(features, EARLIER_TURNS)
        # Which situations tend to follow which.
        self.relations = nn.Sequential(
            nn.Linear(len(names), _RELATION_RANK), nn.Linear(_RELATION_RANK, len(names), bias=False)
        )

    def forward(self, states: Sequence[Vectors], earlier: Tensor) -> Tensor:
        """Return [turns, situations] logits, from each turn's [tokens, d] states.

        ``earlier`` [turns, 2] has the rows of the turns before each, newest first, or -1.
        """
        lengths = torch.tensor([len(turn) for turn in states])
        tokens = torch.from_numpy(np.concatenate(states)).float() - self.centre
        # One word, such as 车床 ("lathe"), often tells the situation, and a mean would drown it.
        strongest = torch.segment_reduce(self.detectors(tokens), "max", lengths=lengths).relu()
        features = torch.cat([torch.segment_reduce(tokens, "mean", lengths=lengths), strongest], 1)
        features = F.dropout(features, 0.3, self.training)
        logits = self.head(features)

        # An earlier turn votes for its own situation and those that follow, and against the rest.
        log_p = logits.detach().log_softmax(1)
        root_p = (log_p / 2).exp()
        votes = _FOR * root_p + self.relations(root_p) + _AGAINST * log_p.clamp(min=_MIN_LOG_P)
        votes = F.pad(votes, (0, 0, 0, 1))  # Row -1 is empty.
        # A turn with no subject of its own opens its gates to those votes.
        gates = self.gates(features).sigmoid() * torch.tensor(_GATE_LIMITS)
        return logits + (gates[..., None] * votes[earlier]).sum(1)

    def save(self) -> None:
        tensors = {name: tensor.half() for name, tensor in self.state_dict().items()}
        save_file(tensors, WEIGHTS, {"situations": " ".join(self.names)})


def earlier_rows(turn_counts: Sequence[int]) -> Tensor:
    """Return the network's ``earlier``, for conversations that are laid end to end."""
    positions = torch.cat([torch.arange(count) for count in turn_counts])[:, None]
    steps = torch.arange(1, EARLIER_TURNS + 1)
    return (torch.arange(len(positions))[:, None] - steps).where(positions >= steps, -1)


@cache
def trained_network() -> SituationNetwork:
    with safe_open(WEIGHTS, "pt") as file:
        network = SituationNetwork(file.metadata()["situations"].split())
    if network.names != situation_names():
        raise RuntimeError("The situations have changed. Run benchmarks/rebuild_situations.py.")
    network.load_state_dict(load_file(WEIGHTS))
    return network.eval().requires_grad_(False)
