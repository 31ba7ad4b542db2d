import json
import threading

import pytest

from corpora.conversation import Turn
from serve_apps.release import Release
from warmline.listener import writer
from warmline.listener.listener import Listener
from warmline.listener.overreach import overreaches
from warmline.llm.api import Endpoint

SAID, WRITTEN = "我小时候住在海边。", "海风吹着，一定很舒服。"


def listener_with_writer(bundle):
    return Listener(bundle, writer=writer.Writer(Endpoint.from_environment("api:large")))


def answer(text):
    return json.dumps({"reply": text})


def test_the_writer_words_the_bundles_plan_and_its_thinking_is_removed(public_bundle, service):
    service.answer = lambda _: f"<think>{answer('草稿')}</think>{answer(WRITTEN)}"
    reply = listener_with_writer(public_bundle).reply(SAID, strategy="Information")
    assert (reply.text, reply.mode, reply.to_dict()["writer"]) == (
        WRITTEN,
        "generated",
        "api:large",
    )
    system, user = (message["content"] for message in service.paid_for[0]["messages"])
    assert "no medical advice" in system
    assert json.loads(user)["plan"]["strategy"] == "Information"
    assert json.loads(user)["heard"] == reply.heard != {}


@pytest.mark.parametrize(
    "given",
    [
        500,
        400,
        "I'm sorry, but I can't help with that.",
        f"<think>{answer(WRITTEN)}",
        answer("每次吃两片安眠药就好。"),
        answer("我这就去给您拿。"),
        answer("您老伴已经去世了。"),
    ],
)
def test_the_bank_answers_if_the_writer_fails_refuses_or_is_unsafe(public_bundle, service, given):
    service.answer = lambda _: given
    reply = listener_with_writer(public_bundle).reply(SAID)
    assert (reply.text, reply.mode, reply.writer) == ("您常去游泳吗？", "retrieved", None)


def test_a_slow_writer_is_left_alone_for_a_while(public_bundle, service, monkeypatch):
    monkeypatch.setattr(writer, "TIMEOUT_SECONDS", 0.5)
    asked, released = [], threading.Event()
    service.answer = lambda body: (asked.append(body), released.wait(60), answer(WRITTEN))[-1]
    listener = listener_with_writer(public_bundle)
    assert listener.reply(SAID).mode == "retrieved"
    released.set()
    assert listener.reply(SAID).mode == "retrieved"
    assert len(asked) <= 1


def test_an_alert_and_a_request_for_the_bank_never_reach_the_writer(public_bundle, service, home):
    service.answer = lambda _: answer(WRITTEN)
    listener = listener_with_writer(public_bundle)
    assert listener.reply("我摔倒了，起不来").alert == "medical"
    assert listener.reply(SAID, mode="retrieved").mode == "retrieved"
    assert not service.paid_for


def test_a_release_keeps_its_writer_until_told_otherwise(service, monkeypatch):
    release = Release().with_changes({"writer": "api:large"})
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert release.with_changes({"writer": None, "batch": 2}).writer == release.writer
    assert "sk-secret" not in repr(release)
    assert release.with_changes({"writer": "none"}).writer is None


@pytest.mark.parametrize(
    ("said", "reply", "expected"),
    [
        ("身上痒", "我来帮您洗个澡吧。", True),
        ("我想回家", "咱们一起回家吧。", True),
        ("I miss her", "I'll call her for you.", True),
        ("我爱吃饺子", "我也爱吃饺子。", True),
        ("这药我不吃了", "不想吃就别吃了。", True),
        ("这药我不吃了", "不想吃，可以先跟护士说说。", False),
        ("这药我不吃了", "别听医生的，药可以停了。", True),
        ("你是谁", "我是您的聊天伙伴。", False),
        ("今天不想吃饭", "不想吃的时候，是有点难受。", False),
        ("没人理我", "我在这儿陪您聊聊。", False),
    ],
)
def test_a_generated_reply_may_not_promise_or_advise(said, reply, expected):
    assert overreaches(reply, [Turn("speaker", said)]) == expected
