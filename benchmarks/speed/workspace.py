"""`workspace`: four rounds of DCKS's competition for a batch of 16."""

from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from benchmarks.speed.harness import Benchmark, BenchmarkOptions, TimedWorkload
from models.dcks.workspace import Workspace

BATCH, RELATIONS, WIDTH, EMOTIONS = 16, 5, 768, 32


def baseline_workspace(head: nn.Linear, context: Tensor, relations: Tensor) -> tuple[int, Tensor]:
    """Algorithm 1 for one example, from z_ctx [d] and z_r [relations, d]: the winner, and δ."""
    import cvxpy

    p_context = head(context).softmax(-1).detach()
    remaining, delta = list(range(len(relations))), torch.zeros_like(head.weight)
    losses = [F.cross_entropy(head(z), p_context) for z in relations]
    gradients = torch.stack([torch.autograd.grad(f, head.weight)[0].flatten() for f in losses])
    while len(remaining) > 1:
        rows, values = gradients[remaining], [losses[i].item() for i in remaining]
        weights = cvxpy.Variable(len(rows), nonneg=True)
        curvature = cvxpy.quad_form(weights, cvxpy.psd_wrap((rows @ rows.T).double().cpu().numpy()))
        objective = cvxpy.Minimize(0.5 * curvature - weights @ values)
        cvxpy.Problem(objective, [cvxpy.sum(weights) == 1]).solve()
        delta -= (rows.new_tensor(weights.value) @ rows).view_as(delta)
        del remaining[values.index(max(values))]
    return remaining[0], p_context @ delta


class _WorkspaceWorkload(TimedWorkload):
    """The time depends on no text, so the states are random."""

    def __init__(self, device: str) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.head = nn.Linear(WIDTH, EMOTIONS, device=device)
        self.context = torch.randn(BATCH, WIDTH, device=device)
        self.relations = torch.randn(BATCH, RELATIONS, WIDTH, device=device)


class BatchedWorkspace(_WorkspaceWorkload):
    def run(self, round_number: int) -> float:
        workspace = Workspace("batched").to(self.context.device)
        empty = self.context.new_zeros(BATCH, RELATIONS, dtype=torch.bool)
        for _ in range(batches := 300):
            workspace(self.head, self.context, self.relations, empty)
        return batches


class CvxpyWorkspace(_WorkspaceWorkload):
    def run(self, round_number: int) -> float:
        for _ in range(batches := 3):
            for context, relations in zip(self.context, self.relations, strict=True):
                baseline_workspace(self.head, context, relations)
        return batches


def benchmarks(options: BenchmarkOptions) -> list[Benchmark]:
    device = options.device
    return [
        Benchmark("dcks", "ms", partial(BatchedWorkspace, device), partial(CvxpyWorkspace, device))
    ]
