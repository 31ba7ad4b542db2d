"""Adaptive knowledge selection (section 3.3.2 and algorithm 1).

The relations compete, and the sum of the competition's gradient steps is broadcast as δ.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from models.dcks.solvers import SOLVERS

# Losses that agree to this many decimals are tied, so that rounding errors cannot pick the winner.
_TIE_DECIMALS = 9


class RelationGradients(NamedTuple):
    """Relation r's gradient in the head's weights is G_r = errors[r] ⊗ z_r, and is never built."""

    losses: Tensor  # f_r, the cross-entropy of p_r against p_c, [batch, relations]
    errors: Tensor  # p_r − p_c, [batch, relations, emotions]
    gram: Tensor  # GGᵀ, [batch, relations, relations]
    p_context: Tensor  # p_c, the emotion predicted from the context alone, [batch, emotions]


class Selection(NamedTuple):
    order: Tensor  # [batch, relations]: the first to be eliminated comes first, the winner last
    delta: Tensor  # δ, [batch, d]


def relation_gradients(head: nn.Linear, context: Tensor, relations: Tensor) -> RelationGradients:
    """``context`` is z_ctx [batch, d] and ``relations`` z_r [batch, relations, d], in float64."""
    weight, bias = head.weight.double(), head.bias.double()
    p_context = F.linear(context, weight, bias).softmax(-1)
    log_p_relations = F.linear(relations, weight, bias).log_softmax(-1)
    losses = -(p_context[:, None] * log_p_relations).sum(-1)
    errors = log_p_relations.exp() - p_context[:, None]
    gram = (relations @ relations.mT) * (errors @ errors.mT)
    return RelationGradients(losses, errors, gram, p_context)


def elimination_order(losses: Tensor, empty: Tensor) -> Tensor:
    """f does not change between rounds, so the whole order is known before any is solved."""
    sort_keys = losses.round(decimals=_TIE_DECIMALS).masked_fill(empty, torch.inf)
    return sort_keys.argsort(dim=-1, descending=True, stable=True)


class Workspace(nn.Module):
    """Each example has its own competition, which never sees the gold emotion."""

    def __init__(self, solver: str) -> None:
        super().__init__()
        self.solve = SOLVERS[solver]
        # The learnt scale s is δ's root mean square.
        self.scale = nn.Parameter(torch.tensor(0.1))

    def forward(
        self, head: nn.Linear, context: Tensor, relations: Tensor, empty: Tensor
    ) -> Selection:
        """``empty`` [batch, relations] marks those with no inference, which lose first."""
        with torch.no_grad(), torch.autocast(context.device.type, enabled=False):
            # An fp16 overflow must reach the gradient scaler by the loss, and not stop the solver.
            context, relations = (z.double().nan_to_num(0, 0, 0) for z in (context, relations))
            losses, errors, gram, p_context = relation_gradients(head, context, relations)
            order = elimination_order(losses, empty)
            rounds = torch.arange(order.shape[1] - 1, device=order.device)
            remaining = order.argsort(-1)[:, None] >= rounds[:, None]
            weights = self.solve(gram, losses, remaining).sum(1)
            # p_cᵀΔ, with Δ = −Σ λ_r G_r over the rounds.
            coefficients = -weights * (errors * p_context[:, None]).sum(-1)
            broadcast = (coefficients[..., None] * relations).sum(1)
            direction = F.normalize(broadcast, dim=-1) * broadcast.shape[-1] ** 0.5
        return Selection(order, self.scale * direction.to(self.scale.dtype))
