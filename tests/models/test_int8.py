import copy
import math

import pytest
import torch
from torch import nn

from corpora.errors import InputError
from models import int8
from models.linear_layers import has_fbgemm
from models.responder import Request
from tests import tiny_csd, tiny_dcks

pytestmark = pytest.mark.skipif(not has_fbgemm(), reason="int8 needs an x86 CPU")


@pytest.fixture
def layer():
    torch.manual_seed(0)
    return nn.Linear(256, 128).requires_grad_(False)


def tokens(count):
    """Like a Transformer's: one input is large and steady, and another large and changing."""
    states = torch.randn(count, 256)
    states[:, 3] += 200
    states[:, 9] *= 20
    return states


def test_the_error_is_under_three_percent_despite_large_inputs(layer):
    quantised, states = int8.Int8Linear(layer.weight, layer.bias, tokens(32)), tokens(40)
    exact = layer(states)
    assert (quantised(states) - exact).std() < 0.03 * (exact - exact.mean(0)).std()


def test_a_loud_neighbour_changes_no_bit_of_a_token(layer):
    quantised, states = int8.Int8Linear(layer.weight, None, tokens(32)), tokens(6)
    states[0] *= 1000
    assert torch.equal(quantised(states.view(2, 3, -1))[1, 2], quantised(states[5:])[0])


@pytest.mark.parametrize("family", [tiny_csd, tiny_dcks])
def test_a_trained_model_keeps_its_perplexity_labels_and_replies(family, monkeypatch):
    monkeypatch.setattr("models.weights._MIN_WIDTH", 48)
    if family is tiny_csd:
        model = copy.deepcopy(tiny_csd.memorised())
        model._cache.clear()
        monkeypatch.setattr("models.csd.responder._CACHED_TURNS", 0)
    else:
        model = copy.deepcopy(tiny_dcks.memorised())
    requests = [
        Request(each.turns[:at], temperature=0, candidates=(each.turns[at].text,))
        for each in family.CONVERSATIONS
        for at in each.reply_positions
    ]

    def scores():
        results = model.respond(requests)
        nll, count = (sum(getattr(r.likelihoods[0], n) for r in results) for n in ("nll", "tokens"))
        return math.exp(nll / count), [(each.heard, each.text) for each in results]

    perplexity, replies = scores()
    int8.quantise(model, requests[:2])
    assert all(any(isinstance(m, int8.Int8Linear) for m in n.modules()) for n in model.networks)
    assert scores() == (pytest.approx(perplexity, rel=0.02), replies)


def test_a_gpu_is_refused():
    with pytest.raises(InputError, match="x86 CPU, and the device is cuda"):
        int8.require_int8("cuda")
