"""The knowledge block of a decoder layer (section 3.4.1)."""

import copy

import torch
from torch import Tensor, nn

from models.dcks.config import KnowledgeSettings
from models.dcks.packed_bart import KeyValues, Packing, attend


class KnowledgeRefiner(nn.Module):
    """Cross-attention to the knowledge, whose residual is replaced by a gate (equations 6 to 8)."""

    def __init__(
        self, context_attention: nn.Module, width: int, settings: KnowledgeSettings
    ) -> None:
        super().__init__()
        # The knowledge encoder starts as the context's, so this attention already suits it.
        self.attention = copy.deepcopy(context_attention)
        self.linear = nn.Linear(width, width)
        self.gate = nn.Sequential(gate := nn.Linear(2 * width, 1), nn.Sigmoid())
        nn.init.eye_(self.linear.weight)
        nn.init.zeros_(self.linear.bias)
        nn.init.zeros_(gate.weight)
        nn.init.constant_(gate.bias, settings.gate_bias)
        self.residual = settings.residual
        if self.residual:
            for parameter in self.attention.get_submodule("out_proj").parameters():
                nn.init.zeros_(parameter)

    def forward(
        self, states: Tensor, examples: Packing, knowledge: KeyValues, delta: Tensor | None
    ) -> Tensor:
        """h_c [tokens, d] and δ [examples, d] -> [tokens, d]."""
        attended = attend(self.attention, states, examples, knowledge)  # h_k
        if delta is not None:
            attended = attended + delta.index_select(0, examples.rows)  # equation 7
        if self.residual:
            attended = attended + states
        # In half precision, 1 − α would round away most of a gate that is nearly shut.
        alpha = self.gate(torch.cat([attended, states], -1)).to(states.dtype)  # equation 8
        return alpha * self.linear(attended) + (1 - alpha) * states  # equation 6
