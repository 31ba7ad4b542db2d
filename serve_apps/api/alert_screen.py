"""Reading a request's newest words for an emergency, before anything can refuse the request.

Nothing here has been validated, so every field may be missing or of any type.
"""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from corpora.conversation import Turn
from serve_apps.api import background_tasks
from serve_apps.api.fair_queue import FairQueue
from serve_apps.api.metrics import ApiMetrics
from serve_apps.api.requests import (
    AUTO,
    MAX_CHARACTERS,
    MAX_MESSAGES,
    as_name,
    choose_model,
    session_fields,
    speaker_name,
)
from serve_apps.release import Release
from warmline.listener.activity_handler import ActivityHandler
from warmline.listener.alert_handler import AlertHandler
from warmline.listener.reply import Prompt, Reply, as_turns

# The passages of a long message overlap by this much, so that no phrase is lost between two.
_OVERLAP = 200
# This much of the end of each message shows its language, and whether it was an alert's reply.
_TAIL = 1000
# This many of the newest entries are searched for text, as some are tool calls or empty.
_MAX_ENTRIES = 10_000
# Any other role is taken for the user's.
_ROLES = {
    **dict.fromkeys(("assistant", "listener", "ai", "model", "bot"), "assistant"),
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("tool", "function"), "tool"),
}


@dataclass(frozen=True)
class ScreenResult:
    """If there is a ``reply``, it is sent at once. Otherwise ``fields`` go on to be validated."""

    fields: Mapping[str, Any]
    reply: Reply | None = None


class AlertScreen:
    def __init__(
        self,
        release: Release,
        handler: AlertHandler,
        activities: ActivityHandler,
        metrics: ApiMetrics,
        queue: FairQueue,
    ) -> None:
        self._models, self._languages = release.models, release.languages
        self._handler, self._metrics, self._queue = handler, metrics, queue
        self._activities = activities

    async def screen(self, fields: Mapping[str, Any]) -> ScreenResult:
        # The screening goes on if the client leaves, so that a carer is still told.
        return await asyncio.shield(self._screen(fields))

    async def _screen(self, fields: Mapping[str, Any]) -> ScreenResult:
        messages = _roles_and_texts(fields)
        dialogue = [(role, text) for role, text in messages if role != "system"]
        # A chat program's background request is a lone user message that quotes the conversation.
        if [role for role, _ in dialogue] == ["user"]:
            text = dialogue[0][1]
            instructions = next((text for role, text in messages if role == "system"), "")
            new_words = await self._new_words(text, instructions)
            if not new_words.strip():
                wants_json = bool(fields.get("response_format"))
                answer = background_tasks.background_task_answer(text, wants_json)
                model, version = self._model_and_version(fields, ())
                return ScreenResult(fields, Reply(answer, model, version, mode="fixed"))
            if new_words != text:
                dialogue = [("user", new_words)]
                fields = {**fields, "messages": [{"role": "user", "content": new_words}]}
        prompt = Prompt(
            as_turns([{"role": role, "text": text[-_TAIL:]} for role, text in dialogue]),
            theme=as_name(fields.get("theme")),
            **session_fields(fields),
            user=speaker_name(fields),
            conversation=as_name(fields.get("conversation")),
        )
        reply = await self._emergency_reply(fields, dialogue, prompt)
        return ScreenResult(fields, reply and self._activities.hold(prompt, reply))

    async def _new_words(self, text: str, instructions: str) -> str:
        """Return the part of a lone message that does not merely quote an earlier request."""
        if background_tasks.is_background_task(text, instructions):
            return ""
        unquote, is_short = background_tasks.without_answered_quote, len(text) <= MAX_CHARACTERS
        alert_replies = self._handler.replies.first.values()
        return await self._queue.run(unquote, text, alert_replies, skip_queue=is_short)

    async def _emergency_reply(
        self, fields: Mapping[str, Any], dialogue: list[tuple[str, str]], prompt: Prompt
    ) -> Reply | None:
        """Raise each kind of alert in the unanswered words, or else stay with an earlier one."""
        handler = self._handler
        replies: dict[str, Reply] = {}
        # The handler waits for the disk, so it runs in a thread.
        for index, passage in enumerate(self._newest_passages(dialogue)):
            arguments = (handler.detector.find, passage, prompt.last_question)
            kind = await self._queue.run(*arguments, skip_queue=index == 0)
            if kind and kind not in replies:
                model, version = self._model_and_version(fields, prompt.turns)
                self._metrics.alerts.labels(model, kind).inc()
                replies[kind] = await asyncio.to_thread(
                    handler.raise_alert, kind, passage, prompt, model, version
                )
        if most_urgent := handler.detector.most_urgent(replies):
            return replies[most_urgent]
        if ongoing := handler.ongoing(prompt):
            model, version = self._model_and_version(fields, prompt.turns)
            return await asyncio.to_thread(handler.follow_up, ongoing, prompt, model, version)
        return None

    def _newest_passages(self, dialogue: list[tuple[str, str]]) -> Iterator[str]:
        """Yield the last run of user messages, newest first, in passages that are quick to read.

        An assistant's prefill or tool call may follow that run. Only an emergency's own reply
        shows that the run has been dealt with.
        """
        in_run = False
        for role, text in reversed(dialogue):
            if role == "user":
                in_run = True
                for end in range(len(text), 0, _OVERLAP - MAX_CHARACTERS):
                    yield text[max(0, end - MAX_CHARACTERS) : end]
                    if end <= MAX_CHARACTERS:
                        break
            elif in_run or self._handler.replies.is_emergency_reply(text[:MAX_CHARACTERS]):
                return

    def _model_and_version(
        self, fields: Mapping[str, Any], turns: tuple[Turn, ...]
    ) -> tuple[str, int | None]:
        """Choose the model that a fixed reply names. An unknown model counts as `auto`."""
        requested = next((name for name in self._models if name == fields.get("model")), AUTO)
        name = choose_model(requested, turns, self._languages)
        return name, self._models[name].source.version


def _roles_and_texts(fields: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Return the role and text of the newest messages that have any text, oldest first."""
    # OpenAI's other routes call the conversation `input` or `prompt`.
    entries = fields.get("messages") or fields.get("input") or fields.get("prompt")
    messages: list[tuple[str, str]] = []
    for entry in reversed(entries[-_MAX_ENTRIES:] if isinstance(entries, list) else [entries]):
        message = entry if isinstance(entry, dict) else {"content": entry}
        role = _ROLES.get(str(message.get("role")).strip().lower(), "user")
        if role != "tool" and (text := _text_of(message.get("content") or message.get("text"))):
            messages.append((role, text))
            if len(messages) == MAX_MESSAGES:
                break
    return messages[::-1]


def _text_of(content: object) -> str:
    parts = content if isinstance(content, list) else [content]
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return "\n".join(text for text in texts if isinstance(text, str)).strip()
