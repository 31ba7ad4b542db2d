import json
from dataclasses import replace

import pytest

from corpora.conversation import LabelScheme
from corpora.errors import InputError
from warmline.errors import Fault
from warmline.llm.api import ApiModel, Endpoint
from warmline.llm.completion import ChatRequest, Completion, Refused
from warmline.llm.labelling import read_labels

REQUEST = ChatRequest("Be brief.", "A private line", {"type": "object"}, 10)


def ask(count=1):
    model = ApiModel(Endpoint.from_environment("api:big"))
    return [result for _, result in model.complete([REQUEST] * count)]


@pytest.mark.parametrize("url", ["", "localhost/v1", "http://localhost:port/v1"])
def test_there_is_no_default_address(url, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    with pytest.raises(InputError, match="needs OPENAI_BASE_URL"):
        Endpoint.from_environment("api:big")


def test_a_rate_limit_is_waited_out(service):
    answers = iter([429, 429, 503, "{}"])
    service.answer = lambda _: next(answers)
    assert ask() == [Completion("{}", 100, 50)]
    assert (service.keys, service.paid_for[0]["model"]) == ({"Bearer sk-secret"}, "big")


def test_a_service_that_takes_no_schema_is_asked_without_one(service):
    service.answer = lambda body: 400 if "response_format" in body else "{}"
    assert [completion.text for completion in ask(3)] == ["{}"] * 3


def test_a_filter_that_refuses_one_request_stops_no_other(service):
    service.answer = lambda body: 400 if "private" in str(body) else "{}"
    model, plain = ApiModel(Endpoint.from_environment("api:big")), replace(REQUEST, user="Hello")
    results = {request.user: type(result) for request, result in model.complete([REQUEST, plain])}
    assert results == {REQUEST.user: Refused, "Hello": Completion}
    assert list(model.complete([plain])) and "response_format" in service.paid_for[-1]


@pytest.mark.parametrize(
    ("status", "kind", "advice"),
    [
        (401, InputError, "OPENAI_API_KEY"),
        (404, InputError, "'big'"),
        (200, Fault, "/v1"),
        (429, Fault, "quota"),
    ],
)
def test_a_refusal_is_explained_without_the_key_or_the_text(service, status, kind, advice):
    service.answer = lambda _: status
    [error] = ask()
    assert isinstance(error, kind) and advice in str(error)
    assert "private" not in str(error)
    assert "secret" not in str(error) + repr(Endpoint.from_environment("api:big"))


def test_json_is_found_among_thinking_and_fences():
    text = '<think>Perhaps {"a": 1}.</think>Here:\n```json\n{"a": {"b": 2}}\n```'
    assert json.loads(Completion(text).json_text) == {"a": {"b": 2}}


def test_labels_are_taken_only_from_a_rightly_numbered_answer():
    def answer(*numbers):
        line = {"therapy": "comfort", "emotion": "Wistful", "strategy": "None", "confidence": 0.5}
        return Completion(json.dumps({"lines": [line | {"line": n} for n in numbers]}))

    known = {"therapy": ("Comfort", 0.5), "strategy": ("None", 0.5)}
    assert read_labels(answer(1, 2), 2, LabelScheme()) == [known, known]
    for wrong in (answer(1), answer(0, 1), answer(2, 1), Completion("Sorry.")):
        assert read_labels(wrong, 2, LabelScheme()) == [{}, {}]
