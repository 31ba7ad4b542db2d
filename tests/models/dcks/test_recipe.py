"""The variants, corpora with other labels or none, and continuing from a model."""

from dataclasses import replace

import pytest
import torch

from corpora.conversation import Conversation, Turn
from corpora.errors import InputError
from models.dcks.presets import VARIANTS
from models.dcks.responder import DcksResponder
from models.responder import Request
from models.weights import weights_of
from tests.tiny_csd import fp32_loop, trained
from tests.tiny_dcks import CONVERSATIONS, tiny_config, tiny_recipe

REQUEST = Request(CONVERSATIONS[0].turns[:1], max_tokens=3)


def relabelled(*emotions):
    return [replace(c, emotion=e) for c, e in zip(CONVERSATIONS, emotions, strict=True)]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_trains_saves_and_explains_what_it_has(variant, tmp_path):
    model = trained(tiny_recipe(VARIANTS[variant]))
    model.save(tmp_path)
    (response,) = DcksResponder.load(tmp_path, model.source).respond([REQUEST])
    assert [response] == model.respond([REQUEST])
    assert bool(response.heard) == (variant != "bart")
    assert (response.knowledge is None) == variant.startswith("bart")
    assert ("selected" in (response.knowledge or {})) == (variant in ("paper", "untrained"))


def train_on_equal_histories(knowledge_differs):
    """The four histories are cut to the same ending, so only knowledge can tell them apart."""
    ending = " And that is all that I wanted to tell you about it."
    conversations = [
        Conversation(c.id, (Turn("speaker", c.turns[0].text + ending), c.turns[1]))
        for c in CONVERSATIONS
    ]
    torch.manual_seed(0)
    recipe = tiny_recipe({"max_history_tokens": 8, "schedule.min_steps": 100}, conversations)
    if not knowledge_differs:
        recipe.inferences = dict.fromkeys(recipe.inferences, next(iter(recipe.inferences.values())))
    state = fp32_loop().run(recipe)
    responses = recipe.assemble(state.finished).respond(
        [Request(c.turns[:1]) for c in conversations]
    )
    return state.metrics["dcks"], [response.text for response in responses]


@pytest.mark.slow
def test_training_opens_the_gate_when_only_the_knowledge_predicts_the_reply():
    useful, replies = train_on_equal_histories(knowledge_differs=True)
    useless, _ = train_on_equal_histories(knowledge_differs=False)
    assert replies == [conversation.turns[1].text for conversation in CONVERSATIONS]
    assert useful["gate"] > 2 * useless["gate"]


def test_the_gate_is_reported_and_starts_nearly_shut():
    metrics = fp32_loop().run(tiny_recipe({"schedule.epochs": 0})).metrics["dcks"]
    assert metrics["gate"] == pytest.approx(0.0067, abs=1e-4)


@pytest.mark.parametrize("emotions", [(None,) * 4, ("sad", "sad", None, "sad")])
def test_with_fewer_than_two_labels_the_head_and_selection_are_off(emotions):
    model = trained(tiny_recipe(conversations=relabelled(*emotions)))
    (response,) = model.respond([REQUEST])
    assert (model.labels, response.heard, list(response.knowledge)) == ({}, {}, ["inferences"])
    assert model.label([REQUEST.turns]) == [[{}]]


def test_a_corpus_may_have_its_own_labels_on_some_conversations():
    model = trained(tiny_recipe(conversations=relabelled("up", "down", None, "up")))
    assert model.labels == {"emotion": ["down", "up"]}


@pytest.mark.parametrize(
    ("emotions", "keeps_head"), [((None,) * 4, True), (("up", "down", "down", "up"), False)]
)
def test_continuing_keeps_the_weights_and_the_head_unless_labels_are_new(emotions, keeps_head):
    first = trained(tiny_recipe())
    second = trained(tiny_recipe({"schedule.epochs": 0}, relabelled(*emotions), init=first))
    before, after = weights_of(first.network), weights_of(second.network)
    changed = {name for name in before if not torch.equal(before[name], after[name])}
    assert changed == (set() if keeps_head else {"head.weight", "head.bias"})
    assert second.emotions == (first.emotions if keeps_head else ["down", "up"])


def test_impossible_settings_are_refused_by_name():
    with pytest.raises(InputError, match=r"knowledge\.encoders is 3, but must be 1 or 5"):
        tiny_config({"knowledge.encoders": 3})
    with pytest.raises(InputError, match=r"emotion\.inputs"):
        tiny_config({"knowledge.enabled": False, "emotion.inputs": "knowledge"})
    with pytest.raises(InputError, match=r"knowledge\.layers"):
        tiny_recipe({"knowledge.layers": 3})
