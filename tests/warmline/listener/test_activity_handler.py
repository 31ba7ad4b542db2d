"""Guided sessions through the Python API and `warmline chat`."""

import pytest
from typer.testing import CliRunner

from corpora.errors import InputError
from warmline.activities.lines import BUTTONS
from warmline.activities.loading import load_activities
from warmline.listener.listener import Listener
from warmline_cli.main import app


def chat(*arguments, lines=""):
    return CliRunner().invoke(app, ["chat", *map(str, arguments)], input=lines)


def test_a_session_keeps_its_script_and_gives_way_to_an_alert(csd_bundle):
    listener = Listener(csd_bundle)
    greeting = listener.reply(activity="food", language="cantonese")
    assert greeting.text.startswith("你好呀！今日我哋講飲講食")
    reply = listener.reply([greeting.text, "我跌親，起唔到身"], activity="food")
    assert (reply.alert, reply.activity["step"], reply.activity["answers"]) == ("medical", 1, [])
    assert listener.reply("我跌親，起唔到身", activity="none").alert == "medical"
    with pytest.raises(InputError, match="not a session"):
        listener.reply(activity="none")


def test_chat_hears_an_empty_line_as_silence_and_ends_with_the_session(csd_bundle):
    options = ("--activity=food", "--language=english")
    done = chat(csd_bundle.folder, *options, lines="yes\n\nstop\nnever read\n")
    _, _, easier, goodbye = done.stdout.splitlines()
    assert easier.endswith("Is hot soup something you enjoy?") and "Goodbye" in goodbye
    assert "[2/8] Hot soup | A crisp salad" in done.stderr


def test_chat_refuses_an_unknown_session_before_it_looks_for_the_model():
    assert "Did you mean 'food'" in str(chat("absent", "--activity=fod").exception)


def test_no_button_raises_an_alert(csd_bundle):
    listener = Listener(csd_bundle)
    labels = {label for buttons in BUTTONS.values() for label in buttons.values()}
    for activity in load_activities({}).values():
        steps = [step for session in activity.sessions.values() for step in session.steps]
        labels |= {answer.words[0] for step in steps for answer in step.answers}
    assert [*filter(listener.alerts.find, labels)] == []
    reply = listener.reply(["Do you like the jam to go on first?", "Yes"], activity="quiz")
    assert (reply.alert, reply.activity["step"]) == (None, 5)
