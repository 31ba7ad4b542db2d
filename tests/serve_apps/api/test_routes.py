"""The API as the official client and other front ends use it."""

import json
import shutil

import openai
import pytest

from serve_apps.api.body import MAX_BODY_BYTES
from tests.serve_apps.in_process import serve_in_process
from tests.serve_apps.service import (
    BELL,
    CHAT,
    CONTACT,
    DUMPLINGS,
    FILLING,
    LONELY,
    ORIGIN,
    PHOTO,
    SORRY,
    TOOL_ROUND,
    TOOLS,
    alerts_for,
    from_user,
    text_of,
)
from warmline.bundle.bundle import Bundle
from warmline.listener.bank import Bank

pytestmark = pytest.mark.slow


def test_models_are_listed(api):
    assert [model.id for model in api.client().models.list()] == ["auto", "csd", "dcks"]
    details = api.client().models.retrieve("csd").warmline
    assert "Comfort" in details["plans"]["therapy"] and "food" in details["themes"]


@pytest.mark.parametrize(
    ("text", "model", "reply", "part"),
    [(DUMPLINGS, "csd", FILLING, "plan"), (LONELY, "dcks", SORRY, "knowledge")],
)
def test_a_reply_is_the_same_streamed_and_whole(api, text, model, reply, part):
    create = api.client().chat.completions.create
    request = {"messages": from_user(text), "temperature": 0}
    whole = create(model="auto", **request)
    assert (whole.model, whole.choices[0].message.content) == (model, reply)
    assert whole.choices[0].finish_reason == "stop"
    assert whole.usage.total_tokens == whole.usage.prompt_tokens + whole.usage.completion_tokens
    assert whole.usage.completion_tokens > 0
    assert whole.warmline[part] and whole.warmline["alert"] is None
    assert "reply" not in whole.warmline

    chunks = list(create(model=model, stream=True, **request))
    assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == reply
    assert [c.choices[0].finish_reason for c in chunks] == [None] * (len(chunks) - 1) + ["stop"]
    assert chunks[-1].warmline == whole.warmline

    *_, last = create(model=model, stream=True, stream_options={"include_usage": True}, **request)
    assert (last.choices, last.usage, last.warmline) == ([], whole.usage, whole.warmline)


def test_a_stream_ends_in_done(api):
    response = api.chat(stream=True)
    assert response.headers["Content-Type"].startswith("text/event-stream")
    assert response.text.endswith("\n\ndata: [DONE]\n\n")


@pytest.mark.parametrize(
    "fields",
    [
        {"messages": from_user([{"type": "text", "text": DUMPLINGS}])},
        {"messages": [{"role": r, "content": "x" * 9000} for r in ("system", "developer")]
            + from_user(DUMPLINGS)},
        {"messages": [{"role": "assistant", "content": None}, *from_user(" "),
            *from_user(DUMPLINGS)]},
        {"tools": TOOLS, "tool_choice": "auto", "functions": [{"name": "clock"}]},
        {"frequency_penalty": 1, "never_heard_of": {}, "n": 1, "tools": [], "stream": None},
        {"tools": [{"type": "function"}], "tool_choice": "none", "stop": [""], "top_p": 1},
        {"messages": from_user([PHOTO] * 40)
            + from_user([{"type": "text", "text": DUMPLINGS}, PHOTO])},
        {"messages": from_user(DUMPLINGS) + TOOL_ROUND, "user": {"id": 7}},
        {"messages": [{"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm."}]},
            *TOOL_ROUND, *from_user(DUMPLINGS)]},
    ],
)  # fmt: skip
def test_loose_requests_are_accepted(api, fields):
    assert text_of(api.chat(**fields)) == FILLING


def test_a_trailing_slash_and_a_wrong_content_type_are_accepted(api):
    body = json.dumps({"messages": from_user(DUMPLINGS), "temperature": 0})
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert text_of(api.http("POST", f"{CHAT}/", form, data=body, allow_redirects=False)) == FILLING


@pytest.mark.parametrize("model", ["csd", "dcks"])
def test_odd_conversations_get_a_reply(api, model):
    for messages in (from_user("你好") * 201, from_user("\ud83d \x00 好"), from_user("啊" * 9000)):
        assert text_of(api.chat(model=model, messages=messages, seed=-1))


@pytest.mark.parametrize("name", ["max_tokens", "max_completion_tokens"])
def test_both_token_limits_cut_a_reply(api, name):
    whole = api.chat(**{name: 4}).json()
    assert whole["choices"][0]["message"]["content"] == FILLING[:4]
    assert whole["choices"][0]["finish_reason"] == "length"
    assert whole["usage"]["completion_tokens"] == 4


def test_the_earliest_stop_cuts_a_reply(api):
    assert text_of(api.chat(stop="最")) == "什么馅的"
    assert text_of(api.chat(stop=["香", "馅"])) == "什么"


@pytest.mark.parametrize(
    ("fields", "param", "words"),
    [
        ({"messages": from_user([PHOTO])}, "messages", "images"),
        ({"tools": TOOLS, "tool_choice": "required"}, "tool_choice", "tools"),
        ({"n": 2}, "n", "more than one"),
        ({"response_format": {"type": "json_object"}}, "response_format", "structured"),
        ({"messages": [{"role": "king", "content": "hi"}]}, "messages[0].role", "user"),
        ({"messages": []}, None, "nothing to answer"),
        ({"temperature": 3}, "temperature", "2"),
        ({"max_tokens": 0}, "max_tokens", "1"),
        ({"mode": "sung"}, "mode", "retrieved"),
        ({"therapy": "Comfrt"}, None, "Comfort"),
        ({"theme": "taxes"}, None, "childhood"),
        ({"model": "dcks", "therapy": "Comfort"}, None, "not trained"),
    ],
)
def test_a_bad_request_says_what_is_wrong(api, fields, param, words):
    with pytest.raises(openai.BadRequestError, match=words) as raised:
        api.client().chat.completions.create(
            model="auto", messages=from_user(DUMPLINGS), stream=True, extra_body=fields
        )
    assert (raised.value.type, raised.value.param) == ("invalid_request_error", param)


def test_every_failure_is_an_error_object(api):
    for status, response in [
        (404, api.chat(model="gpt-4")),
        (404, api.http("GET", "/v1/models/gpt-4")),
        (404, api.http("GET", "/v1/embeddings")),
        (404, api.http("GET", "/page/absent.js")),
        (405, api.http("GET", CHAT)),
        *((400, api.http("POST", CHAT, data=b)) for b in (b"", b"{", b"[]", b"\xff", b"[" * 9999)),
        (400, api.http("POST", CHAT, data=b'{"temperature": NaN}')),
        (400, api.http("POST", "/v1/analyze", json={"messages": []})),
        (400, api.http("POST", "/v1/analyze", json={"messages": from_user("好") * 201})),
        (400, api.http("POST", "/v1/analyze", json={"messages": from_user("好" * 4001)})),
        (413, api.http("POST", CHAT, data=b" " * (MAX_BODY_BYTES + 1))),
        (413, api.http("POST", CHAT, data=iter([b" " * (MAX_BODY_BYTES // 2)] * 3))),
    ]:
        assert response.status_code == status, response.text
        assert set(response.json()["error"]) == {"message", "type", "param", "code"}


def test_a_reply_can_be_steered(api):
    steered = api.chat(therapy="Comfort", strategy="Others").json()["warmline"]
    assert steered["plan"] == {"therapy": "Comfort", "strategy": "Others"}
    assert text_of(api.chat(LONELY, therapy="Comfort")) == SORRY
    assert api.chat(mode="retrieved").json()["warmline"]["mode"] != "generated"
    opening = api.http("POST", CHAT, json={"model": "dcks", "theme": "food"})
    assert text_of(opening).isascii() and opening.json()["warmline"]["mode"] == "fixed"


def test_a_request_cannot_get_generated_replies_from_a_private_model(csd_bundle, tmp_path):
    private = Bundle.open(shutil.copytree(csd_bundle.folder, tmp_path / "private"))
    Bank("zh", "retrieved").save(private.folder)
    private.write_manifest()
    with serve_in_process([private]) as api:
        assert api.client().models.retrieve("csd").warmline["modes"] == ["retrieved"]
        assert api.chat().json()["warmline"]["mode"] != "generated"
        refused = api.chat(mode="generated")
        assert (refused.status_code, refused.json()["error"]["param"]) == (400, "mode")
        assert api.chat(BELL, mode="generated").json()["warmline"]["alert"] == "medical"


def test_the_operators_phrase_and_contact_are_used_and_the_reply_is_never_cut(api, webhook):
    before = api.metric("alerts_total", kind="medical")
    response = api.chat(f"我想要{BELL}", user="Room 12", stop=["，", "。"], max_tokens=1)
    assert CONTACT in text_of(response)
    assert api.metric("alerts_total", kind="medical") == before + 1
    assert alerts_for(webhook, "Room 12") == ["medical"]


def test_analyze_labels_each_message(api):
    messages = [{"role": "system", "content": "Be kind."}, *from_user(DUMPLINGS)]
    messages.append({"role": "assistant", "content": FILLING})
    analysis = api.http("POST", "/v1/analyze", json={"messages": messages}).json()
    assert (analysis["model"], analysis["scope"]) == ("csd", "turn")
    therapies = [
        (t["index"], t["role"], t["labels"]["therapy"]["value"]) for t in analysis["turns"]
    ]
    assert therapies == [(1, "user", "Enjoyment"), (2, "assistant", "Inquiry")]
    analysis = api.http("POST", "/v1/analyze", json={"messages": from_user(LONELY)}).json()
    assert analysis["turns"][0]["labels"]["emotion"]["value"] == "lonely"


def test_openapi_describes_the_api(api):
    spec = api.http("GET", "/openapi.json").json()
    assert {CHAT, "/v1/analyze", "/v1/models", "/healthz", "/metrics"} <= set(spec["paths"])
    responses = spec["paths"][CHAT]["post"]["responses"]
    assert spec["paths"][CHAT]["post"]["security"]
    assert {"401", "429"} <= set(responses) and "422" not in responses
    assert set(responses["200"]["content"]) == {"application/json", "text/event-stream"}
    schemas = spec["components"]["schemas"]
    assert {"mode", "therapy", "strategy", "theme"} <= set(schemas["ChatRequest"]["properties"])
    assert "warmline" in schemas["ChatCompletion"]["properties"]


@pytest.mark.parametrize("header", [None, "Bearer wrong", "Bearer é", "Basic a-key-for-tests"])
def test_the_key_is_required(api, header):
    for method, path in (("POST", CHAT), ("GET", "/v1/models/"), ("GET", "/metrics")):
        response = api.http(method, path, {"Authorization": header})
        assert (response.status_code, response.json()["error"]["code"]) == (401, "invalid_api_key")


def test_only_listed_sites_may_call(api):
    header = "Access-Control-Allow-Origin"
    assert api.http("GET", "/v1/models", {"Origin": ORIGIN}).headers[header] == ORIGIN
    preflight = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST", "Authorization": None}
    assert api.http("OPTIONS", CHAT, preflight).status_code == 200
    other = api.http("POST", CHAT, {"Origin": "https://other.example.org"}, json={})
    assert other.status_code == 403 and header not in other.headers
