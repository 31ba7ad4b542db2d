"""DCKS with a frozen sentence encoder, whose selected knowledge joins BART's input."""

import shutil
from dataclasses import replace

import pytest
import torch

from corpora.conversation import Turn
from corpora.errors import InputError
from models.dcks.base_model import check_base
from models.dcks.exchanges import merged
from models.dcks.probe import ProbeInput
from models.dcks.responder import DcksResponder
from models.knowledge import RELATIONS
from models.responder import Request
from tests import stand_ins
from tests.tiny_csd import trained
from tests.tiny_dcks import CONVERSATIONS, TEXTS, WordSource, tiny_config, tiny_recipe

REQUESTS = [Request(c.turns[:-1], candidates=("I see.",), max_tokens=3) for c in CONVERSATIONS]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return stand_ins.sentence_encoder(tmp_path_factory.mktemp("encoder"), TEXTS)


def train(encoder, changes=None, **arguments):
    settings = {"emotion.encoder": str(encoder), "knowledge.turns": 4} | (changes or {})
    return trained(tiny_recipe(settings, **arguments))


@pytest.fixture(scope="module")
def model(encoder):
    return train(encoder)


def test_it_names_emotions_and_replies_from_its_own_folder(encoder, tmp_path):
    copy = shutil.copytree(encoder, tmp_path / "base")
    # A random encoder gives no useful start, so the data must outweigh the penalty.
    model = train(copy, {"schedule.max_steps": 1}, conversations=CONVERSATIONS * 30)
    responses = model.respond(REQUESTS)
    assert [r.heard["emotion"] for r in responses] == [c.emotion for c in CONVERSATIONS]
    model.save(tmp_path / "model")
    shutil.rmtree(copy)
    loaded = DcksResponder.load(tmp_path / "model", model.source)
    for before, after in zip(responses, loaded.respond(REQUESTS), strict=True):
        assert replace(before, likelihoods=[]) == replace(after, likelihoods=[])
    labels = loaded.label([request.turns for request in REQUESTS])
    assert [turns[-1]["emotion"].value for turns in labels] == [c.emotion for c in CONVERSATIONS]


def test_the_context_head_is_that_of_a_model_without_knowledge(encoder, model):
    plain = train(encoder, {"knowledge.enabled": False}).network.probe
    torch.testing.assert_close(model.network.probe.head.weight, plain.head.weight)
    assert model.network.probe.knowledge_head.weight.any() and not plain.knowledge_head.weight.any()


def test_bart_reads_the_winner_of_every_utterances_inferences(model):
    turns = CONVERSATIONS[0].turns[:3]
    (response,) = model.respond([Request(turns, generate=False)])
    inferences, winner = response.knowledge["inferences"], response.knowledge["selected"]
    assert inferences == merged(WordSource().infer([turns[0].text, turns[2].text]))
    assert sorted([*response.knowledge["eliminated"], winner]) == sorted(RELATIONS)
    item = model.tokenizer.encode_input(turns, inferences, [RELATIONS.index(winner)])
    text = model.tokenizer.decode(item.history)
    assert text.partition(": ")[2].startswith("; ".join(inferences[winner]) + turns[0].text)
    assert response.prompt_tokens == len(item.history) and not model.network.refiners


def test_each_utterances_best_inference_comes_before_any_second():
    first, second = ({name: list(letters) for name in RELATIONS} for letters in ("abc", "da"))
    assert merged([first, second])["xWant"] == ["a", "d", "b", "c"]


def test_an_empty_history_and_a_very_long_one_are_answered(encoder):
    model = train(encoder, {"max_history_tokens": 1024, "schedule.epochs": 0})
    long = (Turn("speaker", "a race, a cat " * 2000),)
    responses = model.respond([Request((), max_tokens=2), Request(long, max_tokens=2)])
    assert [response.prompt_tokens for response in responses] == [2, 1024]


def test_continuing_without_labels_keeps_the_probe_and_new_labels_get_a_new_one(encoder, model):
    unlabelled = [replace(c, emotion=None) for c in CONVERSATIONS]
    kept = train(encoder, conversations=unlabelled, init=model)
    torch.testing.assert_close(kept.network.probe.state_dict(), model.network.probe.state_dict())
    relabelled = [replace(c, emotion="up" if c.id == "proud" else "down") for c in CONVERSATIONS]
    assert train(encoder, conversations=relabelled, init=model).emotions == ["down", "up"]


def test_a_continued_probe_stops_reading_what_is_switched_off(encoder, model):
    probe = train(encoder, {"emotion.inputs": "context"}, init=model).network.probe
    vectors = torch.eye(64)[:11]
    inputs = [ProbeInput(vectors[0], relations) for relations in vectors[1:].split(5)]
    assert torch.equal(*probe(inputs).logits)
    assert not torch.equal(*model.network.probe(inputs).logits)


def test_without_labels_every_relation_is_read_and_no_encoder_is_kept(encoder):
    model = train(encoder, conversations=[replace(c, emotion=None) for c in CONVERSATIONS])
    (response,) = model.respond(REQUESTS[:1])
    assert model.sentence_encoder is None and list(response.knowledge) == ["inferences"]
    item = model.tokenizer.encode_input(REQUESTS[0].turns, response.knowledge["inferences"])
    assert model.tokenizer.decode(item.history).count(":") == len(RELATIONS)


def test_a_model_that_is_no_encoder_is_refused(tmp_path):
    stand_ins.chinese_gpt2(tmp_path)
    with pytest.raises(InputError, match=r"emotion\.encoder must be a sentence encoder"):
        check_base(tiny_config({"emotion.encoder": "a/gpt2"}), {"emotion.encoder": tmp_path})
