"""Answering in a guided session. It needs no model, so the endpoint does it before any queue."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast, get_args

from corpora.conversation import Turn
from corpora.errors import InputError
from warmline.activities.activity import Activity
from warmline.activities.attendance import Attendance
from warmline.activities.leading import Leader
from warmline.activities.loading import load_activities
from warmline.activities.orientation import Today
from warmline.language import Language
from warmline.listener.alert_handler import AlertHandler
from warmline.listener.reply import Prompt, Reply, check_choice

# A session reads this much of a conversation. Stories that it has answered are cut short, so that
# they do not push out the question that marks its place.
_MAX_CHARACTERS, _STORY_CHARACTERS = 16_000, 300


class ActivityHandler:
    """``own`` holds a home's own sessions. Without it, they are read from the environment."""

    def __init__(self, alerts: AlertHandler, own: Mapping[str, Activity] | None = None) -> None:
        self._own, self._alert_replies = own, alerts.replies
        self.attendance = Attendance(alerts.store.database)

    @cached_property
    def activities(self) -> dict[str, Activity]:
        return load_activities(self._own)

    def check(self, prompt: Prompt) -> None:
        check_choice("session", prompt.activity, list(self.activities))
        check_choice("language", prompt.language, get_args(Language))
        if prompt.theme:
            raise InputError("A session has its own theme, so give either activity or theme.")
        Today.in_zone(prompt.time_zone)

    def lead(self, prompt: Prompt, model: str, version: int | None, language: Language) -> Reply:
        """Take the session's next turn. It begins in ``language``, unless the prompt names one."""
        leader = self._leader(prompt, language)
        turn = leader.lead()
        has_begun = any(each.role == "listener" for each in prompt.turns)
        self.attendance.record(
            turn, leader.step if has_begun else None, prompt.user, prompt.speaker
        )
        return Reply(turn.text, model, version, "fixed", activity=turn.to_dict())

    def hold(self, prompt: Prompt, reply: Reply) -> Reply:
        """Add the session's place to an emergency's reply, which no fault in the prompt stops."""
        if not (prompt.activity and reply.emergency):
            return reply
        try:
            turn = self._leader(prompt, reply.emergency.language).hold(reply.text)
        except InputError:
            return reply
        return replace(reply, activity=turn.to_dict())

    def _leader(self, prompt: Prompt, language: Language) -> Leader:
        self.check(prompt)
        return Leader(
            self.activities[str(prompt.activity)],
            _newest(prompt.turns),
            language=cast(Language, prompt.language or language),
            today=Today.in_zone(prompt.time_zone),
            alerts=self._alert_replies,
        )


def _newest(turns: Sequence[Turn]) -> list[Turn]:
    kept: list[Turn] = []
    characters = 0
    for turn in reversed(turns):
        if kept and turn.role == "speaker":
            turn = Turn("speaker", turn.text[-_STORY_CHARACTERS:])
        characters += len(turn.text)
        if kept and characters > _MAX_CHARACTERS:
            break
        kept.append(turn)
    return kept[::-1]
