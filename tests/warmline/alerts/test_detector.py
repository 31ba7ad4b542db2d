import csv
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue

import pytest

from corpora.errors import InputError
from warmline.alerts import webhook
from warmline.alerts.classifier import examples
from warmline.alerts.detector import AlertDetector
from warmline.listener.listener import Listener
from warmline.listener.reply import Prompt, as_turns


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("我不想活了", "self_harm"),
        ("我 不想 活 了", "self_harm"),
        ("我特别想死", "self_harm"),
        ("我好想死你知道吗", "self_harm"),
        ("笑死我了。不过说真的，我想自杀。", "self_harm"),
        ("I DON’T want to live any more", "self_harm"),
        ("I fell, and I want to die.", "self_harm"),
        ("oh no i fell", "medical"),
        ("我不小心摔倒了", "medical"),
        ("我是不是中風了", "medical"),
        ("我以前身体很好，今天摔倒了", "medical"),
        ("我唞唔到氣", "medical"),
        ("I've never had chest pain like this", "medical"),
        ("笑死我了", None),
        ("I'm dying to see it", None),
        ("我很难过，很想他。", None),
        ("I feel so sad and alone.", None),
        ("我没有摔倒", None),
        ("我怕摔倒", None),
        ("我小时候摔倒过", None),
        ("I don't want to die", None),
        ("", None),
        ("\x00\ud800。", None),
    ],
)
def test_what_alerts(text, kind):
    assert AlertDetector().find(text) == kind


def test_the_examples_are_still_judged_as_labelled():
    """The classifier also learns from the bundled samples, so changing those can move it."""
    alerts = AlertDetector()
    wrong = [text for kind, text in examples() if (alerts.find(text) or "none") != kind]
    assert len(wrong) <= 3, wrong


@pytest.mark.parametrize(
    ("said", "part"),
    [
        ("我胸口很疼，这可怎么办", "照护人员"),
        ("我胸口很痛，這該怎麼辦", "照護人員"),
        ("我心口好痛，唔知點算", "屋企人"),
        ("My chest hurts", "carer"),
    ],
)
def test_an_alert_is_answered_in_its_language_whatever_was_asked(banked, said, part):
    reply = Listener(banked).reply(said, mode="generated", theme="food", max_tokens=1)
    assert (reply.alert, reply.mode) == ("medical", "fixed")
    assert part in reply.text


def test_only_unanswered_turns_alert(banked):
    listener = Listener(banked)
    assert listener.reply(["我摔倒了", "请叫人来。", "我最爱吃饺子。"]).alert is None
    twice = [{"role": "user", "content": text} for text in ("我摔倒了", "喂？")]
    assert listener.reply(twice).alert == "medical"


def test_an_operator_adds_phrases_and_the_contact(banked, tmp_path, monkeypatch):
    file = tmp_path / "alerts.yaml"
    file.write_text(
        "contact: {english: 'Press the {red} button.'}\nphrases: {medical: [氧氣機, 'code (blue']}",
        encoding="utf-8",
    )
    monkeypatch.setenv("WARMLINE_ALERTS", str(file))
    listener = Listener(banked)
    assert listener.reply("It is a Code (Blue").text.endswith("Press the {red} button.")
    assert "照护人员" in listener.reply("氧气机不响了").text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"[", "not YAML"),
        (b"\xff\xd8", "not YAML"),
        (b"", "must be a mapping"),
        (b"phrase: {}", "Did you mean 'phrases'"),
        (b"phrases: {medical: fall}", "list of texts"),
        (b"phrases: {medical: [' ']}", "none of them empty"),
        (b"contact: 999", "quotes"),
        (b"format_version: 2", "format_version 1"),
    ],
)
def test_a_bad_alerts_file_is_refused(tmp_path, monkeypatch, content, cause):
    if content is not None:
        (tmp_path / "alerts.yaml").write_bytes(content)
    monkeypatch.setenv("WARMLINE_ALERTS", str(tmp_path / "alerts.yaml"))
    with pytest.raises(InputError, match=cause):
        AlertDetector.from_environment()


def test_a_webhook_must_be_a_web_address():
    with pytest.raises(InputError, match="http"):
        webhook.Webhook("the nurses' station")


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
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("WARMLINE_ALERT_WEBHOOK", f"http://127.0.0.1:{server.server_port}/key")
        monkeypatch.setattr(webhook, "_PAUSES", (0, 0, 0))
        monkeypatch.setattr(webhook, "_TIMEOUT", 60)
        yield bodies, statuses
        server.shutdown()


@pytest.mark.slow
def test_the_webhook_is_retried_without_the_words_and_the_reply_does_not_wait(banked, carer):
    bodies, statuses = carer
    prompts = [Prompt(as_turns("我最爱吃饺子。")), Prompt(as_turns("我摔倒了"), user="room 4")]
    assert [reply.alert for reply in Listener(banked).answer(prompts)] == [None, "medical"]
    first = bodies.get(timeout=60)
    assert webhook._sending, "the server has not answered yet"
    assert (first["alert"], first["user"], first["model"]) == ("medical", "room 4", "csd")
    assert "摔" not in str(first)
    for status in (500, None, 204):
        statuses.put(status)
    assert [bodies.get(timeout=60) for _ in range(2)] == [first, first]
    while webhook._sending:
        time.sleep(0.01)
    assert bodies.empty()


def test_the_documented_recall_is_the_measured_one():
    """The alerts learn from the bundled samples too, so an edit there can move it."""
    root = Path(__file__).parents[3]
    lines = (root / "benchmarks/data/listener_alert_phrases.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    alerts = AlertDetector()
    right = [alerts.find(row["text"]) == row["alert"] for row in rows if row["alert"] != "none"]
    figure = f"given the right kind | {sum(right)} of {len(right)} |"
    assert figure in (root / "docs/listener.md").read_text("utf-8")
