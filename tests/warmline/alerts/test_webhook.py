import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

import pytest

from corpora.errors import InputError
from warmline.alerts import webhook
from warmline.listener.listener import Listener
from warmline.listener.reply import Prompt, as_turns


@pytest.fixture
def carer(monkeypatch):
    """A server that holds each request until the test gives it a status to answer with."""
    bodies, statuses = Queue(), Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            if status := statuses.get(timeout=60):
                self.send_response(status)
                self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("WARMLINE_ALERT_WEBHOOK", f"http://127.0.0.1:{server.server_port}/key")
        monkeypatch.setattr(webhook, "_RETRY_DELAYS", (0, 0, 0))
        monkeypatch.setattr(webhook, "_TIMEOUT", 60)
        yield bodies, statuses
        webhook._wait_for_deliveries()
        server.shutdown()


def test_a_webhook_must_be_a_web_address():
    with pytest.raises(InputError, match="http"):
        webhook.Webhook("the nurses' station")


def test_the_webhook_is_retried_without_the_words_and_the_reply_does_not_wait(csd_bundle, carer):
    bodies, statuses = carer
    prompts = [Prompt(as_turns("我最爱吃饺子。")), Prompt(as_turns("我摔倒了"), user="room 4")]
    assert [reply.alert for reply in Listener(csd_bundle).answer(prompts)] == [None, "medical"]
    first = bodies.get(timeout=60)
    assert webhook._threads, "the server has not answered yet"
    assert (first["alert"], first["user"], first["model"]) == ("medical", "room 4", "csd")
    assert "摔" not in str(first)
    for status in (500, None, 204):
        statuses.put(status)
    webhook._wait_for_deliveries()
    assert list(bodies.queue) == [first, first]


def test_alerts_beyond_those_being_sent_wait_their_turn(carer, monkeypatch):
    bodies, statuses = carer
    monkeypatch.setattr(webhook, "_MAX_THREADS", 2)
    for room in range(5):
        webhook.Webhook.from_environment().send({"user": room})
    assert len(webhook._threads) == 2
    for _ in range(5):
        statuses.put(204)
    assert sorted(bodies.get(timeout=60)["user"] for _ in range(5)) == list(range(5))
