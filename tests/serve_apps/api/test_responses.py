"""Writing a reply as server-sent events."""

import json

from hypothesis import given
from hypothesis import strategies as st

from serve_apps.api.responses import to_completion, to_event_stream
from warmline.listener.reply import Reply


@given(st.text(st.sampled_from("a好，。.! \n\r\x85\u2028")))
def test_events_join_to_the_reply(text):
    stream = to_event_stream(to_completion(Reply(text, "csd")), include_usage=False)
    lines = [line for line in stream.splitlines() if line]
    chunks = [json.loads(line.removeprefix("data: ")) for line in lines[:-1]]
    assert "".join(chunk["choices"][0]["delta"].get("content", "") for chunk in chunks) == text
