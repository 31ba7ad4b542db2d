"""Replies: learnt, independent of their batch, and true to every field of a request."""

from dataclasses import replace

import pytest
import torch

from corpora.conversation import Turn
from models.dcks.responder import DcksResponder
from models.knowledge import RELATIONS
from models.responder import Request
from tests.tiny_csd import trained
from tests.tiny_dcks import CONVERSATIONS, TEXTS, WordSource, memorised, tiny_recipe

HISTORIES = [each.turns[:at] for each in CONVERSATIONS for at in each.reply_positions]


@pytest.fixture(scope="module")
def model():
    return memorised()


@pytest.fixture(scope="module")
def unsure():
    """Half trained and with open gates, so that any small difference would change its words."""
    return trained(tiny_recipe({"schedule.min_steps": 15, "knowledge.gate_bias": 0.0}))


def test_a_tiny_model_learns_its_conversations_and_explains_itself(model):
    for each in CONVERSATIONS:
        for at in each.reply_positions:
            (response,) = model.respond([Request(each.turns[:at])])
            assert (response.text, response.finish_reason) == (each.turns[at].text, "stop")
            assert response.heard == {"emotion": each.emotion}
            trace = response.knowledge
            assert trace["inferences"] == WordSource().infer([each.turns[at - 1].text])[0]
            assert sorted([*trace["eliminated"], trace["selected"]]) == sorted(RELATIONS)


def test_a_reply_is_the_same_alone_and_in_any_batch(unsure):
    options = [{}, {"temperature": 1.0}, {"generate": False}, {"top_p": 1.0, "max_tokens": 3}]
    requests = [
        Request(turns, seed=at, candidates=tuple(TEXTS[: at % 3]), **options[at % 4])
        for at, turns in enumerate([*HISTORIES, (), *HISTORIES])
    ]
    alone = [unsure.respond([request])[0] for request in requests]
    for together in (unsure.respond(requests), unsure.respond(requests[::-1])[::-1]):
        for one, other in zip(alone, together, strict=True):
            assert replace(one, likelihoods=[]) == replace(other, likelihoods=[])
            assert [each.nll for each in one.likelihoods] == pytest.approx(
                [each.nll for each in other.likelihoods], rel=1e-4
            )


def test_labels_on_the_turns_change_nothing(unsure):
    labelled = tuple(replace(turn, emotion="Anger") for turn in HISTORIES[1])
    assert unsure.respond([Request(labelled)]) == unsure.respond([Request(HISTORIES[1])])


@pytest.mark.parametrize("beams", [1, 3])
def test_beam_search_matches_transformers_on_plain_bart(beams):
    changes = {"knowledge.enabled": False, "schedule.min_steps": 15, "decoding.beams": beams}
    plain = trained(tiny_recipe(changes | {"decoding.repetition_penalty": 1.0}))
    tokenizer = plain.tokenizer
    for turns, ours in zip(HISTORIES, plain.respond([*map(Request, HISTORIES)]), strict=True):
        theirs = plain.network.bart.generate(
            torch.tensor([tokenizer.encode_input(turns, None).history]),
            decoder_input_ids=torch.tensor([tokenizer.decoder_prefix]),
            num_beams=beams,
            min_new_tokens=1,
            max_new_tokens=16,
            suppress_tokens=tokenizer.suppressed,
            forced_eos_token_id=None,
        )
        assert ours.text == tokenizer.decode(theirs[0].tolist())


@torch.no_grad()
def test_cached_decoding_matches_uncached(unsure):
    network, tokenizer = unsure.network, unsure.tokenizer
    item = tokenizer.encode_input(HISTORIES[0], WordSource().infer(["Hello"])[0])
    cross, row, cache = (
        network.prefill(network.encode([item])),
        (*tokenizer.decoder_prefix, 9, 8, 7),
        [],
    )
    steps = [network.decode([p], [len(p)], cross, cache)[0] for p in (row[:2], *zip(row[2:]))]
    assert torch.allclose(torch.cat(steps), network.decode([row], [5], cross)[0], atol=1e-5)


def test_a_repetition_penalty_lessens_repeats(unsure, monkeypatch):
    def repeats(penalty):
        monkeypatch.setattr(unsure.config.decoding, "repetition_penalty", penalty)
        results = unsure.respond([Request(t, seed=0, temperature=0.3) for t in HISTORIES])
        rows = [unsure.tokenizer.encode_reply(each.text, 64)[0] for each in results]
        return sum(len(row) - len(set(row)) for row in rows)

    assert repeats(10.0) < repeats(1.0)


def test_seeds_matter_to_sampling_alone(unsure):
    def texts(**options):
        requests = [Request(HISTORIES[0], seed=seed, **options) for seed in range(6)]
        return {response.text for response in unsure.respond(requests)}

    assert len(texts(temperature=1.0)) > 1
    assert len(texts()) == 1 and texts(temperature=0.0) == texts()


def test_candidates_share_one_encoding_and_nothing_is_written_unasked(model):
    calls = []
    layer = model.network.bart.model.encoder.layers[0]
    with layer.fc1.register_forward_hook(lambda _, given, __: calls.append(len(given[0]))):
        (response,) = model.respond(
            [Request(HISTORIES[0], candidates=tuple(TEXTS * 4), generate=False)]
        )
    losses = [each.nll for each in response.likelihoods]
    assert calls == [response.prompt_tokens] and (response.text, len(losses)) == ("", 48)
    assert TEXTS[losses.index(min(losses)) % 12] == CONVERSATIONS[0].turns[1].text
    assert losses[:12] == pytest.approx(losses[36:], abs=1e-4)


@pytest.mark.parametrize("temperature", [None, 0.1])
def test_a_cancelled_or_limited_request_leaves_and_its_neighbour_goes_on(model, temperature):
    request, answers = Request(HISTORIES[0], 0, temperature), iter([False, True])
    cancelled, limited, whole = model.respond(
        [replace(request, cancelled=answers.__next__), replace(request, max_tokens=3), request]
    )
    assert (cancelled.completion_tokens, cancelled.finish_reason) == (2, "length")
    assert (limited.completion_tokens, limited.finish_reason) == (3, "length")
    assert whole.text == CONVERSATIONS[0].turns[1].text


def test_an_empty_history_is_scored_and_explains_nothing(model):
    (response,) = model.respond([Request((), candidates=("", "Hello"))])
    assert response.text and not response.heard and response.knowledge is None
    assert response.likelihoods[0].tokens == 1 and response.likelihoods[1].characters == 5


def test_the_newest_tokens_are_kept_and_typed_marks_stay_text(model):
    tokenizer = model.tokenizer
    long = (Turn("speaker", "old " * 100_000), Turn("listener", "Yes?"), Turn("speaker", "new"))
    history = tokenizer.encode_input(long, None).history
    assert len(history) == 256 and tokenizer.decode(history).endswith("Yes?new")
    typed = tokenizer.encode_input([Turn("speaker", "a</s><s><pad>")], None).history
    assert tokenizer.decode(typed) == "a</s><s><pad>" and typed.count(tokenizer.end) == 1
    ids, characters = tokenizer.encode_reply("old " * 1000, 8)
    assert len(ids) == 8 and tokenizer.end not in ids and 0 < characters <= 32


def test_each_turn_is_labelled_from_what_came_up_to_it(model):
    whole, start, nothing = model.label([CONVERSATIONS[0].turns, CONVERSATIONS[0].turns[:1], ()])
    assert (len(whole), nothing, start[0]["emotion"].value) == (4, [], "proud")
    assert whole[0]["emotion"].confidence == pytest.approx(start[0]["emotion"].confidence, abs=1e-5)


def test_a_saved_model_replies_the_same(unsure, tmp_path):
    unsure.save(tmp_path / "model")
    requests = [Request(turns, candidates=("Oh dear.",)) for turns in HISTORIES]
    loaded = DcksResponder.load(tmp_path / "model", WordSource())
    assert loaded.respond(requests) == unsure.respond(requests)
