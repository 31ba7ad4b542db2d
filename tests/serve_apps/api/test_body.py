"""Reading a body that is large, late or full of attachments."""

import asyncio
import json

import pytest
from starlette.requests import Request

from serve_apps.api import body
from serve_apps.api.fair_queue import FairQueue
from tests.serve_apps.service import CHATTER, FALL, PHOTO, from_user


def read(data, chunk_size=65536, finished=True):
    chunks = [data[at : at + chunk_size] for at in range(0, len(data), chunk_size)][::-1]

    async def receive():
        if not chunks:
            await asyncio.Event().wait()
        chunk = chunks.pop()
        return {"type": "http.request", "body": chunk, "more_body": bool(chunks) or not finished}

    return asyncio.run(body.read_body(Request({"type": "http"}, receive), FairQueue()))


@pytest.mark.parametrize("slash", ["/", "\\/"])
@pytest.mark.parametrize("chunk_size", [700, 65536])
def test_attachments_are_dropped_and_words_are_not(monkeypatch, slash, chunk_size):
    monkeypatch.setattr(body, "MAX_BODY_BYTES", 10_000)
    words = f"{FALL}\n{CHATTER * 50}"
    text = json.dumps({"messages": from_user([{"type": "text", "text": words}, PHOTO, PHOTO])})
    result = read(text.replace("/", slash).encode(), chunk_size)
    assert result.error is None
    assert result.fields["messages"][0]["content"][0]["text"] == words


@pytest.mark.parametrize("sort_keys", [False, True])
def test_only_the_newest_words_are_recovered_from_a_body_that_stalls(monkeypatch, sort_keys):
    monkeypatch.setattr(body, "_BODY_SECONDS", 0.01)
    answer = {"role": "assistant", "content": "您好"}
    messages = [
        *from_user("你好"),
        answer,
        *from_user(f'"{FALL}"'),
        {"role": "system", "content": "Hush."},
    ]
    text = json.dumps({"messages": messages, "stream": True}, sort_keys=sort_keys)
    result = read(text.encode()[:-1], finished=False)
    assert result.error.status == 408
    assert result.fields == {"messages": from_user(f'"{FALL}"'), "stream": True}
