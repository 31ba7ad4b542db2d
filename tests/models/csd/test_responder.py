from dataclasses import replace

import pytest
import torch

from corpora.conversation import Turn
from models.csd.classifier import Classifier, ClassifierInput
from models.csd.config import RANDOM_BERT
from models.csd.responder import CsdResponder
from models.responder import Request
from tests.tiny_csd import (
    CONVERSATIONS,
    memorised,
    scrambled,
    tiny_recipe,
    trained,
    without,
)

REQUESTS = [Request(c.turns[:at], seed=at) for c in CONVERSATIONS for at in c.reply_positions]
REPLIES = [c.turns[at] for c in CONVERSATIONS for at in c.reply_positions]


@pytest.fixture(scope="module")
def babbler():
    model = tiny_recipe().assemble({})
    scrambled(model.decoder)
    model.config.sampling = replace(model.config.sampling, temperature=1.5, top_k=0, top_p=1)
    return model


def test_a_tiny_model_memorises_replies_plans_and_labels():
    responses = memorised().respond(REQUESTS)
    assert [each.text for each in responses] == [turn.text for turn in REPLIES]
    for request, response, reply in zip(REQUESTS, responses, REPLIES, strict=True):
        assert response.heard == request.turns[-1].labels
        assert response.plan == {"therapy": reply.therapy, "strategy": reply.strategy}
        assert response.finish_reason == "stop"


def test_a_seeded_reply_is_the_same_alone_and_in_a_batch(babbler):
    together = [each.text for each in babbler.respond(REQUESTS)]
    assert together == [babbler.respond([request])[0].text for request in REQUESTS]
    assert together != [
        each.text for each in babbler.respond([replace(r, seed=9) for r in REQUESTS])
    ]


def test_replies_hold_only_text(babbler):
    for response in babbler.respond([replace(REQUESTS[0], seed=seed) for seed in range(20)]):
        assert response.text
        assert not set(response.text) & set("[]# ")


def test_gold_labels_in_the_history_change_nothing(babbler):
    labelled = replace(REQUESTS[1], candidates=("好",))
    bare = replace(labelled, turns=tuple(Turn(turn.role, turn.text) for turn in labelled.turns))
    assert babbler.respond([labelled]) == babbler.respond([bare])


def test_a_callers_plan_is_followed_and_changes_the_likelihood():
    request = replace(REQUESTS[0], candidates=(REPLIES[0].text,))
    own, steered = memorised().respond([request, replace(request, plan={"therapy": "Comfort"})])
    assert steered.plan["therapy"] == "Comfort"
    assert steered.likelihoods[0].nll > own.likelihoods[0].nll


def test_a_long_history_keeps_its_newest_turns(babbler):
    turns = tuple(turn for c in CONVERSATIONS for turn in c.turns)[:-1]
    older = (Turn("speaker", "海" * 5000), Turn("listener", "好")) * 300
    short, long = babbler.respond([Request(turns, seed=1), Request(older + turns, seed=1)])
    assert short == long
    assert long.prompt_tokens <= babbler.config.decoder.max_tokens


def test_a_limit_or_a_cancellation_ends_one_reply_and_not_its_neighbours():
    first = REQUESTS[0]
    batch = [replace(first, max_tokens=2), replace(first, cancelled=lambda: True), first]
    whole = REPLIES[0].text
    assert [(each.text, each.finish_reason) for each in memorised().respond(batch)] == [
        (whole[:2], "length"),
        (whole[:1], "length"),
        (whole, "stop"),
    ]


def test_an_empty_history_can_be_scored(babbler):
    [response] = babbler.respond([Request((), candidates=("好", "您真勇敢。"), generate=False)])
    assert [each.tokens for each in response.likelihoods] == [2, 6]
    assert (response.text, response.heard) == ("", {})


@pytest.mark.parametrize("head", ["linear", "cnn"])
@pytest.mark.parametrize("context", [0, 8])
def test_a_classifier_reads_a_short_utterance_the_same_under_any_padding(head, context):
    recipe = tiny_recipe(classifier__head=head, classifier__context_tokens=context)
    classifier = scrambled(Classifier("emotion", recipe.config, recipe.bases[0]))
    short = ClassifierInput("好", "别怕")
    [alone], [padded, _] = (
        classifier.predict_batch([short]),
        classifier.predict_batch([short, ClassifierInput("海边" * 99)]),
    )
    torch.testing.assert_close(alone.state, padded.state, atol=1e-5, rtol=0)
    assert torch.equal(
        alone.state, classifier.predict_batch([ClassifierInput("好", "我")])[0].state
    ) == (not context)


@pytest.mark.parametrize("changes", [{}, {"decoder__model": RANDOM_BERT}], ids=["gpt2", "bert"])
def test_a_saved_model_loads_whole(tmp_path, changes):
    model = trained(tiny_recipe(**changes))
    model.save(tmp_path)
    requests = [replace(request, candidates=("好",)) for request in REQUESTS]
    assert CsdResponder.load(tmp_path).respond(requests) == model.respond(requests)


@pytest.mark.parametrize(
    ("absent", "phases", "plans"),
    [
        (["emotion"], "keyword_encoder therapy strategy decoder", {"therapy", "strategy"}),
        (["therapy", "strategy"], "emotion_encoder emotion decoder", set()),
        (["therapy", "emotion", "strategy"], "decoder", set()),
    ],
)
def test_an_absent_label_has_no_phase_and_no_plan(absent, phases, plans):
    recipe = tiny_recipe(without(CONVERSATIONS, *absent))
    assert recipe.phase_names == phases.split()
    [response] = trained(recipe).respond(REQUESTS[:1])
    assert response.text
    assert set(response.plan) == plans
    assert not response.heard.keys() & absent


def test_a_label_that_only_some_turns_have_is_learnt_from_those():
    recipe = tiny_recipe(CONVERSATIONS[:1] + without(CONVERSATIONS[1:], "therapy"))
    assert "therapy" in trained(recipe).respond(REQUESTS[:1])[0].heard


def test_init_supplies_an_absent_label_and_keeps_what_was_learnt():
    bare = without(CONVERSATIONS, "therapy")
    recipe = tiny_recipe(bare, init=memorised(), decoder__schedule__learning_rate=1e-5)
    assert recipe.phase_names == ["emotion", "strategy", "decoder"]
    [response] = trained(recipe).respond(REQUESTS[:1])
    assert (response.text, response.heard["therapy"]) == (REPLIES[0].text, "Reminiscence")


def test_init_from_a_model_that_lacked_a_label_adds_it():
    first = trained(tiny_recipe(without(CONVERSATIONS, "therapy")))
    [response] = trained(tiny_recipe(init=first)).respond(REQUESTS[:1])
    assert set(response.plan) == {"therapy", "strategy"}
