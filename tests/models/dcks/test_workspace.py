"""The competition, against autograd, cvxpy and the paper's loop written out."""

import pytest
import torch
from torch import nn

from models.dcks.solvers import solve_batched, solve_cvxpy
from models.dcks.workspace import Workspace, relation_gradients

NONE_EMPTY = torch.zeros(6, 5, dtype=torch.bool)


def problem(seed, scale=1.0):
    torch.manual_seed(seed)
    context, relations = torch.randn(6, 12).double(), torch.randn(6, 5, 12).double()
    return nn.Linear(12, 7).double(), scale * context, scale * relations


def by_autograd(head, context, relations):
    """One example's f [relations] and G [relations, emotions, d]."""
    belief = head(context).softmax(-1).detach()
    losses = [nn.functional.cross_entropy(head(z), belief) for z in relations]
    gradients = [torch.autograd.grad(loss, head.weight)[0] for loss in losses]
    return torch.stack(losses).detach(), torch.stack(gradients)


def test_the_closed_form_gradients_match_autograd():
    head, context, relations = problem(0)
    ours = relation_gradients(head, context, relations)
    for row in range(len(context)):
        losses, gradients = by_autograd(head, context[row], relations[row])
        flat = gradients.flatten(1)
        assert torch.allclose(ours.losses[row], losses)
        assert torch.allclose(ours.errors[row, :, :, None] * relations[row, :, None], gradients)
        assert torch.allclose(ours.gram[row], flat @ flat.T)


@pytest.mark.parametrize("scale", [0.05, 1.0, 8.0])
@pytest.mark.parametrize("kind", ["random", "twins", "all alike", "no gradient", "rank two"])
@torch.no_grad()
def test_the_batched_solver_matches_cvxpy(kind, scale):
    pytest.importorskip("cvxpy")
    head, context, relations = problem(1, scale)
    if kind == "twins":
        relations[:, 3] = relations[:, 1]
    elif kind in ("all alike", "no gradient"):
        relations[:] = relations[:, :1] if kind == "all alike" else context[:, None]
    losses, _, gram, _ = relation_gradients(head, context, relations)
    if kind == "rank two":
        gram = relations[..., :2] @ relations[..., :2].mT
    allowed = torch.stack([torch.ones(6, 5, dtype=torch.bool), torch.rand(6, 5) < 0.6], 1)
    allowed[:, :, 1] = True

    ours, theirs = (solve(gram, losses, allowed) for solve in (solve_batched, solve_cvxpy))
    assert (ours >= 0).all() and not ours[~allowed].any()
    assert torch.allclose(ours.sum(-1), torch.ones(6, 2).double())
    values = [((0.5 * each @ gram - losses[:, None]) * each).sum(-1) for each in (ours, theirs)]
    assert torch.allclose(*values, atol=1e-7, rtol=1e-7)
    # The squared distance between the two Gᵀλ, which is unique even where λ is not.
    assert (((ours - theirs) @ gram) * (ours - theirs)).sum(-1).max() < 1e-6


@pytest.mark.parametrize("solver", ["batched", "cvxpy"])
def test_the_order_and_delta_are_those_of_the_papers_loop(solver):
    pytest.importorskip("cvxpy")
    head, context, relations = problem(2)
    order, delta = Workspace(solver)(head, context, relations, NONE_EMPTY)
    for row in range(2):
        losses, gradients = by_autograd(head, context[row], relations[row])
        left, gone, trace = list(range(5)), [], 0
        while len(left) > 1:
            flat, everyone = gradients[left].flatten(1), torch.ones(1, 1, len(left), dtype=bool)
            weights = solve_cvxpy((flat @ flat.T)[None], losses[left][None], everyone)[0, 0]
            trace = trace - torch.einsum("r,red->ed", weights, gradients[left])
            gone.append(left.pop(int(losses[left].argmax())))
        expected = head(context[row]).softmax(-1) @ trace
        assert order[row].tolist() == gone + left
        assert torch.allclose(
            delta[row], (0.1 * expected / expected.square().mean().sqrt()).float(), atol=1e-4
        )


def test_an_empty_relation_leaves_first_and_a_tie_goes_by_order():
    head, context, relations = problem(3)
    relations[:] = relations[:, :1]
    empty = NONE_EMPTY.clone()
    empty[0, 4], empty[1] = True, True
    order, delta = Workspace("batched")(head, context, relations, empty)
    assert order.tolist() == [[4, 0, 1, 2, 3]] + [[0, 1, 2, 3, 4]] * 5
    assert delta.isfinite().all()


def test_autocast_changes_nothing():
    head, context, relations = (part.float() for part in problem(4))
    workspace = Workspace("batched")
    with torch.autocast("cpu", torch.bfloat16):
        inside = workspace(head, context, relations, NONE_EMPTY)
    assert all(map(torch.equal, inside, workspace(head, context, relations, NONE_EMPTY)))
