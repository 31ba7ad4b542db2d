import math
from random import Random

import pytest
from transformers import AutoModelForCausalLM, BloomConfig, MistralConfig

from corpora.conversation import Turn
from models import batching
from models.csd.config import RANDOM_BERT, RANDOM_GPT2
from models.responder import Request
from tests import stand_ins
from tests.models.csd.test_chat_decoder import chat_recipe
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


def assert_prefixes_change_no_reply(model):
    """Let the conversations grow side by side, and return the share of tokens that were skipped."""
    scrambled(model.decoder)
    turns = [tuple(t for c in CONVERSATIONS[first:] for t in c.turns) for first in range(4)]
    # Two speakers begin alike, and one says another's words from the listener's side.
    turns.append((*turns[0][:2], *turns[2]))
    turns.append((Turn("listener", turns[0][0].text), *turns[0][1:]))
    rounds = [
        [
            Request(each[: max(0, end - at % 3)], seed=at, max_tokens=4, candidates=("好啊",))
            for at, each in enumerate(turns)
        ]
        for end in (1, 3, 5, 5, 7, 13, 3)
    ]
    embedded, results = [], []
    model.decoder.marks.register_forward_hook(lambda _, ids, __: embedded.append(ids[0].numel()))
    for _ in range(2):
        embedded.clear()
        results.append(([r for batch in rounds for r in model.respond(batch)], sum(embedded)))
        model.keep_prefixes()
    (plain, all_tokens), (cached, tokens) = results
    for ours, expected in zip(cached, plain, strict=True):
        assert (ours.text, ours.plan) == (expected.text, expected.plan)
        assert ours.likelihoods[0].nll == pytest.approx(expected.likelihoods[0].nll, abs=1e-4)
    return 1 - tokens / all_tokens


@pytest.mark.parametrize("decoder", [RANDOM_GPT2, RANDOM_BERT])
@pytest.mark.parametrize("cross_attention", [True, False])
def test_cached_prefixes_save_work_and_change_no_reply(decoder, cross_attention):
    recipe = tiny_recipe(decoder__model=decoder, decoder__cross_attention=cross_attention)
    assert assert_prefixes_change_no_reply(recipe.assemble({})) > 0.2


@pytest.mark.parametrize("kind", [None, BloomConfig, MistralConfig])
def test_a_chat_model_reuses_prefixes_unless_it_has_a_sliding_window(kind, tmp_path):
    stand_ins.qwen(tmp_path)
    if kind:
        shape = {"hidden_size": 32, "num_hidden_layers": 2, "vocab_size": 512}
        shape |= {"num_attention_heads": 2}
        if kind is MistralConfig:
            shape |= {"num_key_value_heads": 2, "intermediate_size": 32, "sliding_window": 8}
        AutoModelForCausalLM.from_config(kind(**shape)).save_pretrained(tmp_path)
    model = chat_recipe(tmp_path, decoder__attention_loss=False).assemble({})
    saved = assert_prefixes_change_no_reply(model)
    assert saved == 0 if kind is MistralConfig else saved > 0.3


def test_the_prefix_cache_is_bounded_and_keeps_the_newest(monkeypatch):
    monkeypatch.setattr("models.csd.responder._CACHED_TOKENS", 100)
    model = tiny_recipe().assemble({})
    model.keep_prefixes()
    requests = [Request(each.turns[:3], generate=False) for each in CONVERSATIONS]
    for request in requests:
        model.respond([request])
        assert 0 < model.prefixes.tokens <= 100
    first, *_, last = map(model.prefixes.find, model.encode(requests))
    assert (first.utterances, last.utterances) == (0, 3)
