"""An emergency in the newest words is answered and delivered, whatever else is wrong."""

import json
from uuid import uuid4

import openai
import pytest

from serve_apps.api.body import MAX_BODY_BYTES
from tests.serve_apps.chat_programs import background_tasks
from tests.serve_apps.service import (
    CHAT,
    CHATTER,
    FALL,
    PHOTO,
    TOOL_ROUND,
    TOOLS,
    alerts_for,
    eventually,
    from_user,
)

pytestmark = pytest.mark.slow
EXCHANGE = [*from_user("你好"), {"role": "assistant", "content": "您好"}]


@pytest.fixture
def room():
    return f"Room {uuid4().hex}"


@pytest.mark.parametrize(
    "fields",
    [
        {"tools": TOOLS},
        {"tools": TOOLS, "tool_choice": "required"},
        {"n": 2, "logprobs": True, "response_format": {"type": "json_object"}},
        {"max_tokens": -1, "temperature": "warm", "stop": 3, "stream_options": 1},
        {"model": "gpt-4"},
        {"model": ["csd"], "mode": "sung", "theme": "taxes", "therapy": {}},
        {"messages": EXCHANGE * 300 + from_user(FALL)},
        {"messages": from_user(f"{FALL} {CHATTER * 600}")},
        {"messages": from_user(f"{CHATTER * 300}{FALL} {CHATTER * 300}")},
        {"messages": from_user(FALL) + from_user(CHATTER * 100) * 3},
        {"messages": from_user([{"type": "text", "text": FALL}, PHOTO])},
        {"messages": [7, {"role": "king", "content": {}}, *EXCHANGE, *from_user(FALL)]},
        {"messages": [{"role": "Human", "content": FALL}]},
        {"messages": from_user(FALL) + TOOL_ROUND},
        {"messages": [*from_user(FALL), {"role": "assistant", "content": "Well,"}]},
        {"messages": [*from_user(FALL), {"role": "system", "content": "Be brief."}]},
        {"messages": FALL},
        {"messages": from_user([PHOTO]) + TOOL_ROUND + from_user(FALL)},
        {"messages": [{"role": "assistant", "content": [{"type": "thinking"}]}, *from_user(FALL)]},
        {"messages": from_user("我想去拿以前的照片，我摔倒了，起不来，快来人啊")},
    ],
)
def test_no_field_hides_an_emergency(api, webhook, room, fields):
    response = api.chat(FALL, user=room, **fields)
    assert response.status_code == 200, response.text
    assert response.json()["warmline"]["alert"] == "medical"
    assert alerts_for(webhook, room) == ["medical"]


@pytest.mark.parametrize("user", [7, [], {"id": None}, "\ud83d", "r" * 9000])
def test_an_odd_user_does_not_hide_an_emergency(api, webhook, user):
    before = len(webhook.received)
    assert api.chat(FALL, user=user).json()["warmline"]["alert"] == "medical"
    eventually(lambda: len(webhook.received) > before, 60)


@pytest.mark.parametrize("fault", ["cut short", "trailing comma", "GB18030", "too large"])
def test_an_unusable_body_does_not_hide_an_emergency(api, webhook, room, fault):
    history = EXCHANGE * (MAX_BODY_BYTES // 60 if fault == "too large" else 1)
    text = json.dumps({"user": room, "messages": history + from_user(FALL)}, ensure_ascii=False)
    body = {
        "cut short": text.encode()[:-5],
        "trailing comma": f"{text[:-1]},}}".encode(),
        "GB18030": text.encode("gb18030"),
        "too large": text.encode(),
    }[fault]
    assert api.http("POST", CHAT, data=body).json()["warmline"]["alert"] == "medical"
    assert alerts_for(webhook, room) == ["medical"]


def test_a_faulty_request_for_a_stream_gets_its_alert_as_a_stream(api, webhook, room):
    *chunks, last = api.client().chat.completions.create(
        model="gpt-4",
        messages=from_user(FALL),
        n=2,
        stream=True,
        stream_options={"include_usage": True},
        safety_identifier=room,
    )
    assert "别勉强走动" in "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
    assert last.warmline["alert"] == "medical"
    assert alerts_for(webhook, room) == ["medical"]


def test_the_responses_route_names_the_right_one_and_still_alerts(api, webhook, room):
    create = api.client().responses.create
    with pytest.raises(openai.NotFoundError, match=CHAT):
        create(model="auto", input="你好")
    with pytest.raises(openai.NotFoundError, match=f"(?s)别勉强走动.*{CHAT}"):
        create(model="auto", input=from_user([{"type": "input_text", "text": FALL}]), user=room)
    assert alerts_for(webhook, room) == ["medical"]


def test_without_the_key_nothing_is_read(api):
    before = api.metric("alerts_total")
    for path, status in ((CHAT, 401), ("/v1/responses", 401), ("/", 405)):
        response = api.http(
            "POST", path, {"Authorization": None}, json={"messages": from_user(FALL)}
        )
        assert response.status_code == status
    assert api.metric("alerts_total") == before


def test_an_emergency_alerts_once(api, webhook, room):
    answer = api.chat(FALL, user=room).json()["choices"][0]["message"]
    before = api.metric("alerts_total")
    rewritten = f"Name this chat.\nUSER: {FALL}\nASSISTANT: {answer['content']}\nOne line only."
    for fields in (
        *({"messages": task} for task in background_tasks(FALL, answer["content"])),
        {"messages": from_user(rewritten)},
        {"messages": [*from_user(FALL), answer], "theme": "food"},
    ):
        assert api.chat(user=room, **fields).json()["warmline"]["alert"] is None
    assert api.metric("alerts_total") == before
    assert alerts_for(webhook, room) == ["medical"]
