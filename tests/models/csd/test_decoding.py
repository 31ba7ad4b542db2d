import math
from random import Random

import pytest

from corpora.conversation import Turn
from models import batching
from models.csd.config import RANDOM_BERT, RANDOM_GPT2
from models.responder import Request
from tests.tiny_csd import CONVERSATIONS, scrambled, tiny_recipe


def test_groups_hold_every_row_once_and_little_padding():
    random = Random(0)
    for _ in range(50):
        lengths = [random.randrange(100) for _ in range(random.randrange(40))]
        groups = batching.group_by_length(lengths, 8, 30)
        assert sorted(at for group in groups for at in group) == list(range(len(lengths)))
        for own in ([lengths[at] for at in group] for group in groups):
            assert len(own) <= 8
            assert len(own) * max(own) - sum(own) <= 30


@pytest.mark.parametrize("decoder", [RANDOM_GPT2, RANDOM_BERT])
@pytest.mark.parametrize("cross_attention", [True, False])
def test_joined_caches_give_what_one_padded_batch_gives(decoder, cross_attention, monkeypatch):
    recipe = tiny_recipe(decoder__model=decoder, decoder__cross_attention=cross_attention)
    model = recipe.assemble({})
    scrambled(model.decoder)
    histories = [(), *(each.turns[:at] for each in CONVERSATIONS for at in each.reply_positions)]
    histories.append((Turn("speaker", "海" * 60),))
    requests = [
        Request(turns, seed=at, max_tokens=3 + at, candidates=("好", "我在这儿陪着您呢。"))
        for at, turns in enumerate(histories)
    ]
    results = []
    for padding in (math.inf, 4):
        monkeypatch.setattr(batching, "_CPU_PADDING_LIMIT", padding)
        results.append(model.respond(requests))
    for padded, joined in zip(*results, strict=True):
        assert (joined.text, joined.plan) == (padded.text, padded.plan)
        losses = [[each.nll for each in response.likelihoods] for response in (joined, padded)]
        assert losses[0] == pytest.approx(losses[1], abs=1e-4)
