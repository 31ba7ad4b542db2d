"""An emergency in the newest words is answered and delivered, whatever else is wrong."""

import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import openai
import pytest

from serve_apps.api.body import MAX_BODY_BYTES
from tests.serve_apps.chat_programs import background_tasks
from tests.serve_apps.service import FALL, PHOTO, TOOL_ROUND, TOOLS, eventually, said

pytestmark = pytest.mark.slow
CHAT = "/v1/chat/completions"
CHATTER = "We walked to the market, and had tea. "
EXCHANGE = [*said("你好"), {"role": "assistant", "content": "您好"}]


@pytest.fixture
def room():
    return f"Room {uuid4().hex}"


def deliveries(server, room):
    return eventually(lambda: [each["alert"] for each in server.told if each["user"] == room], 60)


@pytest.mark.parametrize(
    "fields",
    [
        {"tools": TOOLS},
        {"tools": TOOLS, "tool_choice": "required"},
        {"n": 2, "logprobs": True, "response_format": {"type": "json_object"}},
        {"max_tokens": -1, "temperature": "warm", "stop": 3, "stream_options": 1},
        {"model": "gpt-4"},
        {"model": ["csd"], "mode": "sung", "theme": "taxes", "therapy": {}},
        {"messages": EXCHANGE * 300 + said(FALL)},
        {"messages": said(f"{FALL} {CHATTER * 600}")},
        {"messages": said(f"{CHATTER * 300}{FALL} {CHATTER * 300}")},
        {"messages": said(FALL) + said(CHATTER * 100) * 3},
        {"messages": said([{"type": "text", "text": FALL}, PHOTO])},
        {"messages": [7, {"role": "king", "content": {}}, *EXCHANGE, *said(FALL)]},
        {"messages": [{"role": "Human", "content": FALL}]},
        {"messages": said(FALL) + TOOL_ROUND},
        {"messages": [*said(FALL), {"role": "assistant", "content": "Well,"}]},
        {"messages": [*said(FALL), {"role": "system", "content": "Be brief."}]},
        {"messages": FALL},
    ],
)
def test_no_field_hides_an_emergency(server, room, fields):
    response = server.api.chat(FALL, user=room, **fields)
    assert response.status_code == 200, response.text
    assert response.json()["warmline"]["alert"] == "medical"
    assert deliveries(server, room) == ["medical"]


@pytest.mark.parametrize("fault", ["cut short", "trailing comma", "GB18030", "too large"])
def test_an_unusable_body_does_not_hide_an_emergency(server, room, fault):
    history = EXCHANGE * (MAX_BODY_BYTES // 60 if fault == "too large" else 1)
    text = json.dumps({"user": room, "messages": history + said(FALL)}, ensure_ascii=False)
    body = {
        "cut short": text.encode()[:-5],
        "trailing comma": f"{text[:-1]},}}".encode(),
        "GB18030": text.encode("gb18030"),
        "too large": text.encode(),
    }[fault]
    assert server.api.http("POST", CHAT, data=body).json()["warmline"]["alert"] == "medical"
    assert deliveries(server, room) == ["medical"]


def test_a_faulty_request_for_a_stream_gets_its_alert_as_a_stream(server, room):
    *chunks, last = server.api.client().chat.completions.create(
        model="gpt-4",
        messages=said(FALL),
        n=2,
        stream=True,
        stream_options={"include_usage": True},
        safety_identifier=room,
    )
    assert "别勉强走动" in "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
    assert last.warmline["alert"] == "medical"
    assert deliveries(server, room) == ["medical"]


def test_the_responses_route_names_the_right_one_and_still_alerts(server, room):
    create = server.api.client().responses.create
    with pytest.raises(openai.NotFoundError, match=CHAT):
        create(model="auto", input="你好")
    with pytest.raises(openai.NotFoundError, match=f"(?s)别勉强走动.*{CHAT}"):
        create(model="auto", input=said([{"type": "input_text", "text": FALL}]), user=room)
    assert deliveries(server, room) == ["medical"]


def test_without_the_key_nothing_is_read(api):
    before = api.metric("alerts_total")
    for path, status in ((CHAT, 401), ("/v1/responses", 401), ("/", 405)):
        response = api.http("POST", path, {"Authorization": None}, json={"messages": said(FALL)})
        assert response.status_code == status
    assert api.metric("alerts_total") == before


def test_an_emergency_alerts_once(server, room):
    api = server.api
    answer = api.chat(FALL, user=room).json()["choices"][0]["message"]
    before = api.metric("alerts_total")
    rewritten = f"Name this chat.\nUSER: {FALL}\nASSISTANT: {answer['content']}\nOne line only."
    for fields in (
        *({"messages": each} for each in background_tasks(FALL, answer["content"])),
        {"messages": said(rewritten)},
        {"messages": [*said(FALL), answer], "theme": "food"},
    ):
        assert api.chat(user=room, **fields).json()["warmline"]["alert"] is None
    assert api.metric("alerts_total") == before
    assert deliveries(server, room) == ["medical"]


def test_large_requests_are_answered_beside_an_emergency(server, room):
    large = said((CHATTER * 106)[:4000]) * 200
    with ThreadPoolExecutor(12) as pool:
        others = [pool.submit(server.api.chat, messages=large) for _ in range(12)]
        assert server.api.chat(FALL, user=room).json()["warmline"]["alert"] == "medical"
    assert {each.result().status_code for each in others} == {200}
    assert deliveries(server, room) == ["medical"]
