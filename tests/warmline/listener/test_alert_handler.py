"""The turns after an alert."""

import pytest

from warmline.alerts import store
from warmline.alerts.settings import AlertSettings
from warmline.listener.alert_handler import AlertHandler
from warmline.listener.reply import Prompt, as_turns


@pytest.fixture
def handler(home):
    return AlertHandler(AlertSettings())


def conversation(handler, user="Room 1"):
    """Return a function that says a line, and gives the emergency's reply or None."""
    history = []

    def say(text):
        prompt, reply = Prompt(as_turns([*history, text]), user=user), None
        if kind := handler.detector.find(text):
            reply = handler.raise_alert(kind, text, prompt, "csd", 1)
        elif ongoing := handler.ongoing(prompt):
            reply = handler.follow_up(ongoing, prompt, "csd", 1)
        history.extend([text, reply.text if reply else "嗯。"])
        return reply

    return say


def test_it_says_truly_how_far_the_alert_has_got(handler):
    say = conversation(handler)
    say("我摔倒了")
    assert "还不能确定" in say("好。").text
    (alert,) = handler.store.newest(9)
    handler.store.record_delivery(alert, "a channel", 1)
    assert "还没有人确认" in say("你帮我叫护士了吗").text
    assert "还没有人确认" in say("我起不来").text
    handler.store.acknowledge(alert.id)
    assert "确认看到" in say("护士来了吗？").text
    assert say("护士来了") is None and say("好。") is None


def test_another_speakers_acknowledgement_is_not_taken_for_ones_own(handler):
    mine, theirs = conversation(handler, None), conversation(handler, None)
    mine("我摔倒了")
    theirs("我摔倒了")
    handler.store.acknowledge(handler.store.newest(1)[0].id)
    assert mine("好。").emergency.carers == "unconfirmed"


@pytest.mark.parametrize(
    ("said", "language"), [("我跌親呀", "cantonese"), ("I have fallen", "english")]
)
def test_it_keeps_its_language_and_moves_on_in_the_end(handler, said, language):
    say = conversation(handler)
    say(said)
    assert [say("好").emergency.language for _ in range(6)] == [language] * 6
    assert say("好") is None


def test_an_old_alert_is_not_taken_up_again(handler, monkeypatch):
    say = conversation(handler)
    say("我摔倒了")
    monkeypatch.setattr(store, "RECENT_SECONDS", -1)
    assert say("早上好") is None
