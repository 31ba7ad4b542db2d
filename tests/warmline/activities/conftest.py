from datetime import date

import pytest

from corpora.conversation import Turn
from warmline.activities.leading import Leader
from warmline.activities.loading import load_activities
from warmline.activities.orientation import Today
from warmline.alerts.replies import AlertReplies
from warmline.alerts.settings import AlertsFile

ALERTS = AlertReplies(AlertsFile())


class Chat:
    """A client, which keeps the conversation and sends all of it each time."""

    def __init__(self, activity="food", language="english", **options):
        self.activity = load_activities()[activity]
        self.options = {"language": language, "today": Today(date(2026, 9, 20)), "alerts": ALERTS}
        self.options |= options
        self.turns = []
        self.say("")

    def say(self, text):
        if text:
            self.turns.append(Turn("speaker", text))
        self.last = Leader(self.activity, self.turns, **self.options).lead()
        self.turns.append(Turn("listener", self.last.text))
        return self.last

    def alert(self, text, kind="medical"):
        self.turns.append(Turn("speaker", text))
        reply = ALERTS.first[kind, self.last.language]
        self.last = Leader(self.activity, self.turns, **self.options).hold(reply)
        self.turns.append(Turn("listener", self.last.text))
        return self.last

    def reach(self, step):
        while self.last.step < step:
            self.say(self.last.answers[0])
        return self


@pytest.fixture
def chat(monkeypatch):
    monkeypatch.delenv("WARMLINE_ACTIVITIES", raising=False)
    return Chat
