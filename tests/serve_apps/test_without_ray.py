"""The parts that need no running service."""

import asyncio
import json
import socket
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.responses import Response

from corpora.errors import InputError
from ray_jobs.deploy import deploy, serve_here
from ray_jobs.serve.rollout import Address
from serve_apps.api.gate import Gate
from serve_apps.api.metrics import Metrics
from serve_apps.api.responses import completion, events
from serve_apps.api.routing import choose
from serve_apps.release import Release, find_bundles
from serve_apps.settings import ServeSettings
from warmline.listener.reply import Reply, as_turns


@pytest.mark.parametrize(
    ("history", "model"),
    [
        (["我用 iPhone 给 Tom 打电话"], "csd"),
        (["My mother made 饺子 on Sundays."], "dcks"),
        (["我想家了。", "想家里的什么呢？", "OK"], "csd"),
        (["我想家了。", "想家里的什么呢？", "I miss my garden."], "dcks"),
        (["I miss my garden.", "What grew there?", "🙂 123"], "dcks"),
        (["hi"], "dcks"),
        ([], "csd"),
    ],
)
def test_auto_goes_by_script(history, model):
    assert choose("auto", as_turns(history), {"csd": "zh", "dcks": "en"}) == model
    assert choose("auto", as_turns(history), {"dcks": "en"}) == "dcks"


@given(st.text() | st.text("a好，。.! \n\u2028"))
def test_events_join_to_the_reply(text):
    lines = [line for line in events(completion(Reply(text, "csd")), False).splitlines() if line]
    chunks = [json.loads(line.removeprefix("data: ")) for line in lines[:-1]]
    assert "".join(chunk["choices"][0]["delta"].get("content", "") for chunk in chunks) == text


@pytest.mark.parametrize(
    ("client", "host", "status"),
    [
        ("127.0.0.1", "localhost:8000", 200),
        ("::1", "[::1]:8000", 200),
        ("192.0.2.7", "localhost:8000", 403),
        ("127.0.0.1", "care.example.org", 403),
        ("127.0.0.1", "[", 403),
    ],
)
def test_without_a_key_only_this_machine_is_answered(client, host, status):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": "/v1/models", "client": (client, 1)}
    gate = Gate(Response(), None, (), (), Metrics([]))
    asyncio.run(gate(scope | {"headers": [(b"host", host.encode())]}, None, send))
    assert sent[0]["status"] == status


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"qeue": 3}, "Did you mean 'queue'"),
        ({"batch": 0}, "from 1"),
        ({"batch": 1.5}, "whole number"),
        ({"gpus": 2}, "from 0 to 1"),
        ({"timeout": float("nan")}, "from 1"),
        ({"min_replicas": 3, "max_replicas": 2}, "below min_replicas"),
        ({"origins": ["*"]}, "not an origin"),
        ({"origins": ["https://care.example.org/chat"]}, "not an origin"),
    ],
)
def test_bad_settings_are_named(changes, words):
    with pytest.raises(InputError, match=words):
        ServeSettings().changed(changes)


def test_what_a_deployment_does_not_mention_stays(monkeypatch):
    monkeypatch.setenv("WARMLINE_API_KEY", "secret")
    monkeypatch.setenv("WARMLINE_ALERT_WEBHOOK", "http://127.0.0.1/hook")
    first = Release().configured({"min_replicas": 3, "origins": ["https://Care.example.org/"]})
    assert first.key_digest == sha256(b"secret").digest()
    assert (first.settings.max_replicas, first.settings.origins) == (
        3,
        ("https://care.example.org",),
    )
    monkeypatch.delenv("WARMLINE_API_KEY")
    monkeypatch.delenv("WARMLINE_ALERT_WEBHOOK")
    assert first.configured({"queue": None}) == first
    monkeypatch.setenv("WARMLINE_ALERT_WEBHOOK", "")
    cleared = first.configured({"origins": [""]})
    assert (cleared.alerting.webhook, cleared.settings.origins) == ("", ())


def test_mistakes_are_refused_before_ray_starts(home, csd_bundle, monkeypatch):
    with pytest.raises(InputError, match="WARMLINE_API_KEY"):
        serve_here((), {}, Address("0.0.0.0"), print)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="--port"):
        serve_here((), {}, Address(port=taken.getsockname()[1]), print)
    with pytest.raises(InputError, match="GiB of memory"):
        serve_here([str(csd_bundle.folder)], {"max_replicas": 5000}, Address(port=0), print)
    with pytest.raises(InputError, match="needs a cluster"):
        deploy()
    with pytest.raises(InputError, match="Two csd models"):
        find_bundles([str(csd_bundle.folder)] * 2)
    monkeypatch.setenv("WARMLINE_ALERTS", str(home / "absent.yaml"))
    with pytest.raises(InputError, match=r"absent\.yaml"):
        serve_here((), {}, Address(), print)
