"""A ratio means something only if both sides compute the same thing."""

import pytest
import torch
from torch import nn

from benchmarks.speed import baseline_csd, random_models, scaling
from benchmarks.speed.baseline_dcks import BaselineDcks
from benchmarks.speed.harness import BenchmarkOptions
from benchmarks.speed.inputs import client_histories
from benchmarks.speed.workspace import baseline_workspace
from models.comet.network import Seq2Seq
from models.csd.config import CsdConfig
from models.dcks.workspace import Workspace
from models.responder import Request
from tests.tiny_csd import scrambled


@pytest.fixture
def tiny(tmp_path):
    return BenchmarkOptions(tmp_path, tiny=True)


def test_the_baseline_workspace_picks_our_winner_and_broadcasts_our_direction():
    torch.manual_seed(0)
    head, context, relations = nn.Linear(24, 6), torch.randn(3, 24), torch.randn(3, 5, 24)
    order, delta = Workspace("batched")(head, context, relations, torch.zeros(3, 5, dtype=bool))
    for row in range(3):
        winner, trace = baseline_workspace(head, context[row], relations[row])
        assert winner == order[row, -1]
        assert torch.cosine_similarity(trace, delta[row], 0) > 0.9999


def test_padded_bart_has_our_loss_and_gradients(tiny):
    model = random_models.dcks(tiny)
    network, phase = scrambled(model.network), random_models.dcks_phase(tiny, model)
    batch = phase.collate(examples := phase.train_examples[:6], [], 0.0)
    counts = phase.loss_counts(batch)
    ours = sum(total / counts[term] for term, total in phase.loss_sums(batch).items())
    plain = BaselineDcks(model).loss(examples)
    torch.testing.assert_close(ours, plain)
    weights = list(network.parameters())
    gradients = [torch.autograd.grad(loss, weights) for loss in (ours, plain)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)


def test_a_pass_for_each_reply_adds_up_to_our_one_pass(tiny):
    phase = random_models.csd_phase(tiny, CsdConfig())
    scrambled(phase.module)
    windows = phase.train_examples[:2]
    replies = baseline_csd.one_for_each_reply(windows)
    assert len(replies) > 4
    ours = phase.loss_sums(phase.layout.collate(windows))
    plain = baseline_csd.loss_sums(phase, phase.layout.collate(replies))
    assert ours.keys() == plain.keys()
    torch.testing.assert_close(ours["generation"], plain["generation"], rtol=1e-4, atol=0)


def test_every_side_writes_replies_of_the_fixed_length(tiny):
    [[zh, *_]], [[en, *_]] = (client_histories(family, None, 1, 1) for family in ("csd", "dcks"))
    csd, dcks = random_models.csd(tiny), random_models.dcks(tiny)
    random_models.save_published_comet(tiny, tiny.scratch / "comet")
    comet = Seq2Seq.from_name(str(tiny.scratch / "comet"))
    lengths = [
        csd.respond([Request(zh, seed=0)])[0].completion_tokens,
        *map(len, baseline_csd.replies(csd, [zh, zh[:1]])),
        random_models.dcks(tiny, decoder_only=True).respond([Request(en)])[0].completion_tokens,
        *map(len, BaselineDcks(dcks).replies([en, en[:1]], comet, random_models.QUERY)),
    ]
    assert lengths == [random_models.REPLY_TOKENS] * 6


def test_no_round_repeats_a_request_of_another(shared_data):
    rounds = [client_histories("dcks", shared_data, 16, number) for number in range(6)]
    histories = [history for clients in rounds for client in clients for history in client]
    assert len(set(histories)) == len(histories) == 16 * 6


def test_scaling_is_perfect_until_the_exchange_outlasts_the_backward_pass():
    node = scaling.GpuNode(half_precision=1e12, nvlink=1e9 / 0.7, network=1e8 / 0.7)
    assert scaling.speed_up(3.0, 10**9, 4, node) == 4
    # 18.75 s of exchange, of which 2 s are hidden.
    assert scaling.speed_up(3.0, 10**9, 16, node) == pytest.approx(16 * 3 / 19.75)
