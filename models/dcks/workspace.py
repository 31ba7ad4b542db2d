"""The workspace of section 3.3.2: relations compete, and the competition's trace is broadcast."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.dcks.solvers import SOLVERS

# Losses closer than this are a tie, which the order of the relations breaks and rounding does not.
_TIE_DECIMALS = 9


class Rivalry(NamedTuple):
    """Relation r's gradient in the head's weights is G_r = errors[r] ⊗ z_r, and is never built."""

    losses: Tensor  # f, [batch, relations]
    errors: Tensor  # p_r − p_c, [batch, relations, emotions]
    gram: Tensor  # GGᵀ, [batch, relations, relations]
    belief: Tensor  # p_c, [batch, emotions]


class Outcome(NamedTuple):
    order: Tensor  # [batch, relations]: the first to leave comes first, and the winner last
    delta: Tensor  # δ, [batch, d]


def rivalry(head: nn.Linear, context: Tensor, relations: Tensor) -> Rivalry:
    """From z_ctx [batch, d] and z_r [batch, relations, d], both in float64."""
    weight, bias = head.weight.double(), head.bias.double()
    belief = functional.linear(context, weight, bias).softmax(-1)
    opinions = functional.linear(relations, weight, bias).log_softmax(-1)
    errors = opinions.exp() - belief[:, None]
    gram = (relations @ relations.mT) * (errors @ errors.mT)
    return Rivalry(-(belief[:, None] * opinions).sum(-1), errors, gram, belief)


class Workspace(nn.Module):
    """Each example has its own competition, which never sees the gold emotion."""

    def __init__(self, solver: str) -> None:
        super().__init__()
        self.solve = SOLVERS[solver]
        # s: δ's root mean square.
        self.scale = nn.Parameter(torch.tensor(0.1))

    def forward(
        self, head: nn.Linear, context: Tensor, relations: Tensor, empty: Tensor
    ) -> Outcome:
        """``empty`` [batch, relations] marks those with no inference, which leave first."""
        with torch.no_grad(), torch.autocast(context.device.type, enabled=False):
            # An fp16 overflow must reach the gradient scaler by the loss, and not stop the solver.
            context, relations = (z.double().nan_to_num(0, 0, 0) for z in (context, relations))
            rivals = rivalry(head, context, relations)
            # f does not change between rounds, so the whole order is known before any is solved.
            badness = rivals.losses.round(decimals=_TIE_DECIMALS).masked_fill(empty, torch.inf)
            order = badness.argsort(dim=-1, descending=True, stable=True)
            rounds = torch.arange(order.shape[1] - 1, device=order.device)
            still_in = order.argsort(-1)[:, None] >= rounds[:, None]
            weights = self.solve(rivals.gram, rivals.losses, still_in).sum(1)
            # p_cᵀΔ, with Δ = −Σ λ_r G_r over the rounds.
            shares = -weights * (rivals.errors * rivals.belief[:, None]).sum(-1)
            trace = (shares[..., None] * relations).sum(1)
            direction = functional.normalize(trace, dim=-1) * trace.shape[-1] ** 0.5
        return Outcome(order, self.scale * direction.to(self.scale.dtype))
