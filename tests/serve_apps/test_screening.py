"""What is read of a request, and in which order. These tests need no running service."""

import asyncio
import json
from types import SimpleNamespace

import pytest
from starlette.requests import Request

from serve_apps.api import body
from serve_apps.api.errors import ApiError
from serve_apps.api.metrics import Metrics
from serve_apps.api.requests import MAX_HISTORY_CHARACTERS, parse_chat, speaker_name
from serve_apps.api.screening import AlertScreen
from serve_apps.api.throttle import Throttle
from tests.serve_apps.chat_programs import background_tasks
from tests.serve_apps.service import FALL, PHOTO, said
from warmline.alerts.detector import AlertDetector

CHATTER = "We walked to the market, and had tea. "
ANSWER = AlertDetector().reply("medical", "simplified")


def new_screen():
    models = {"csd": SimpleNamespace(language="zh", source=SimpleNamespace(version=1))}
    return AlertScreen(models, Metrics(models), Throttle())


def reply_to(messages):
    return asyncio.run(new_screen().screen({"messages": messages})).reply


def read(data, piece=65536, finished=True):
    pieces = [data[at : at + piece] for at in range(0, len(data), piece)][::-1]

    async def receive():
        if not pieces:
            await asyncio.Event().wait()
        chunk = pieces.pop()
        return {"type": "http.request", "body": chunk, "more_body": bool(pieces) or not finished}

    return asyncio.run(body.read_body(Request({"type": "http"}, receive), Throttle()))


@pytest.mark.parametrize("messages", background_tasks(FALL, ""))
def test_a_background_task_does_not_alert_even_before_the_answer(messages):
    reply = reply_to(messages)
    assert (reply.mode, reply.alert) == ("fixed", None)


@pytest.mark.parametrize(
    "messages",
    [
        said(f"Generate a concise title for this: {FALL}"),
        said(f"请总结上述对话为10个字以内的标题。{FALL}"),
        said(f"user: {FALL}"),
        said(f"{FALL} 你刚才说：{ANSWER}"),
        said(f"{FALL}\nUser: 你好\nAI: {ANSWER}"),
        said(f"User: 我头晕\nAI: {ANSWER}\nUser: {FALL}"),
        said(f"{background_tasks('你好', '您好')[0][0]['content']}\n{FALL}"),
        # Open WebUI puts what the person has just said into such a frame, with their documents.
        said(f"### Task:\nRespond to the query.\n<context>\n</context>\n<user_query>\n{FALL}\n"),
        [*said(FALL), *background_tasks("你好", "您好")[0]],
        [*said(FALL), {"role": "assistant", "content": ANSWER}, *said(FALL)],
    ],
)
def test_what_a_person_says_is_not_taken_for_a_background_task(messages):
    assert reply_to(messages).alert == "medical"


def test_a_phrase_is_found_wherever_a_long_message_is_cut():
    screen = new_screen()
    for after in (*range(3780, 3802, 3), *range(3980, 4002, 3)):
        fields = {"messages": said("。" * 5000 + FALL + "。" * after)}
        assert asyncio.run(screen.screen(fields)).reply.alert == "medical"


def test_a_short_request_overtakes_long_ones_which_are_still_read_whole():
    async def order():
        screen, finished = new_screen(), []

        async def ask(name, messages):
            finished.append((name, (await screen.screen({"messages": messages})).reply.alert))

        long = said(FALL) + said(CHATTER * 100) * 5
        await asyncio.gather(ask("long", long), ask("long", long), ask("short", said(FALL)))
        return finished

    assert asyncio.run(order()) == [("short", "medical"), ("long", "medical"), ("long", "medical")]


@pytest.mark.parametrize("slash", ["/", "\\/"])
@pytest.mark.parametrize("piece", [700, 65536])
def test_attachments_are_dropped_and_words_are_not(monkeypatch, slash, piece):
    monkeypatch.setattr(body, "MAX_BODY_BYTES", 10_000)
    words = f"{FALL}\n{CHATTER * 50}"
    text = json.dumps({"messages": said([{"type": "text", "text": words}, PHOTO, PHOTO])})
    found = read(text.replace("/", slash).encode(), piece)
    assert found.error is None
    assert found.fields["messages"][0]["content"][0]["text"] == words


@pytest.mark.parametrize("sort_keys", [False, True])
def test_only_the_newest_words_are_recovered_from_a_body_that_stalls(monkeypatch, sort_keys):
    monkeypatch.setattr(body, "_BODY_SECONDS", 0.01)
    answer = {"role": "assistant", "content": ANSWER}
    messages = [*said("你好"), answer, *said(f'"{FALL}"'), {"role": "system", "content": "Hush."}]
    text = json.dumps({"messages": messages, "stream": True}, sort_keys=sort_keys)
    found = read(text.encode()[:-1], finished=False)
    assert found.error.status == 408
    assert found.fields == {"messages": said(f'"{FALL}"'), "stream": True}


def test_a_model_gets_the_newest_part_of_a_long_history():
    messages = [{"role": "king"}] + said("旧" * 4000) * 300 + said("长" * 9000 + "完")
    turns = parse_chat({"messages": messages}).prompt().turns
    assert sum(len(turn.text) for turn in turns) == MAX_HISTORY_CHARACTERS
    assert turns[-1].text == "长" * 3999 + "完"
    with pytest.raises(ApiError) as raised:
        parse_chat({"messages": [*messages, {"role": "king"}]})
    assert raised.value.param == "messages[302].role"


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"user": 12}, "12"),
        ({"user": {"id": "7", "name": "Room 3", "email": "a@example.org"}}, "Room 3"),
        ({"user": "r" * 999}, "r" * 256),
        ({"user": [], "safety_identifier": "Room 4"}, "Room 4"),
        ({"user": "Room 5", "safety_identifier": "9f2c"}, "Room 5"),
        ({"user": ""}, None),
    ],
)
def test_the_speaker_is_named_from_whatever_was_sent(fields, name):
    assert speaker_name(fields) == parse_chat(fields).prompt().user == name
