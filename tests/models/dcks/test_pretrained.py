"""DCKS over the real BART."""

import pytest
import torch

from models.hub import ModelUnavailable
from tests.models.dcks.test_network import batch_of, stock_loss
from tests.tiny_dcks import tiny_recipe

pytestmark = pytest.mark.slow


@torch.no_grad()
def test_an_untrained_refiner_leaves_barts_loss_nearly_unchanged():
    try:
        recipe = tiny_recipe({"model": "facebook/bart-base", "knowledge.layers": 2})
    except ModelUnavailable as error:
        pytest.skip(str(error))
    phase = recipe.phase("dcks", {}, None)
    phase.module.eval()
    batch, stock = batch_of(phase, phase.train_examples), stock_loss(phase).item()
    assert phase.loss_sums(batch)["reply"].item() == pytest.approx(stock, rel=0.02)
    for refiner in phase.module.refiners:
        refiner.gate[0].bias.zero_()
    assert phase.loss_sums(batch)["reply"].item() > 1.05 * stock
