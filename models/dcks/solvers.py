"""Two solvers of min ½ λᵀQλ − fᵀλ, for λ on the simplex of the relations still in.

Both take Q [batch, n, n], f [batch, n] and ``allowed`` [batch, rounds, n], in float64, and give
λ [batch, rounds, n]. Where Q is singular λ may not be unique, but Gᵀλ, which is what is used, is.
"""

import torch
from torch import Tensor


def solve_batched(gram: Tensor, losses: Tensor, allowed: Tensor) -> Tensor:
    """Solve the optimality equations of all 2ⁿ − 1 supports at once, and keep the best.

    Some optimum always has a support whose equations are regular. The other supports may give
    anything, so each answer is moved onto the simplex and judged by its true objective.
    """
    batch, n = losses.shape
    codes = torch.arange(1, 2**n, device=gram.device)
    supports = (codes[:, None] >> torch.arange(n, device=gram.device)) & 1 == 1
    inside = supports.to(gram.dtype)  # [supports, n]
    system = gram.new_zeros(batch, len(codes), n + 1, n + 1)
    system[..., :n, :n] = gram[:, None] * inside[:, :, None] * inside[:, None, :]
    system[..., :n, :n] += torch.diag_embed(1 - inside)
    system[..., :n, n] = system[..., n, :n] = inside
    targets = torch.cat([losses[:, None] * inside, gram.new_ones(batch, len(codes), 1)], -1)
    weights = torch.linalg.solve_ex(system, targets[..., None]).result[..., :n, 0]

    weights = weights.clamp(min=0) * inside
    weights = weights / weights.sum(-1, keepdim=True)
    values = ((0.5 * weights @ gram - losses[:, None]) * weights).sum(-1).nan_to_num(nan=torch.inf)
    forbidden = (supports & ~allowed[:, :, None]).any(-1)  # [batch, rounds, supports]
    best = values[:, None].masked_fill(forbidden, torch.inf).argmin(-1)
    return weights.take_along_dim(best[..., None], 1)


def solve_cvxpy(gram: Tensor, losses: Tensor, allowed: Tensor) -> Tensor:
    """Solve one problem at a time on the CPU, as the paper does."""
    import cvxpy

    solutions = torch.zeros(allowed.shape, dtype=gram.dtype)
    for row, (q, f, rounds) in enumerate(zip(gram.cpu(), losses.cpu(), allowed.cpu(), strict=True)):
        for step, kept in enumerate(rounds):
            weights = cvxpy.Variable(int(kept.sum()), nonneg=True)
            curvature = cvxpy.quad_form(weights, cvxpy.psd_wrap(q[kept][:, kept].numpy()))
            objective = cvxpy.Minimize(0.5 * curvature - f[kept].numpy() @ weights)
            problem = cvxpy.Problem(objective, [cvxpy.sum(weights) == 1])
            problem.solve(cvxpy.CLARABEL, tol_gap_abs=1e-10, tol_gap_rel=1e-10)
            solutions[row, step, kept] = torch.from_numpy(weights.value)
    return solutions.to(gram.device)


SOLVERS = {"batched": solve_batched, "cvxpy": solve_cvxpy}
