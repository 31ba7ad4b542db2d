"""Reading a request's newest words for an emergency, before anything can refuse the request.

Nothing here has been validated, so every field may be missing or of any type.
"""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from corpora.conversation import Turn
from serve_apps.api.background_tasks import is_background_task, without_answered_quote
from serve_apps.api.metrics import Metrics
from serve_apps.api.requests import AUTO, MAX_CHARACTERS, MAX_MESSAGES, speaker_name
from serve_apps.api.routing import choose
from serve_apps.api.throttle import Throttle
from serve_apps.release import ServedModel
from warmline.listener.alert_handler import AlertHandler
from warmline.listener.reply import Prompt, Reply, as_turns

# Passages of a long message overlap, so that no phrase is lost in the cut between two.
_OVERLAP = 200
# How far back to look for messages with text, among tool calls and empty ones.
_MAX_ENTRIES = 10_000
_TITLE = "Warmline"
_ROLES = {
    **dict.fromkeys(("assistant", "listener", "ai", "model", "bot"), "assistant"),
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("tool", "function"), "tool"),
}


@dataclass(frozen=True)
class Screened:
    """Either the ``reply`` to send whatever else is wrong, or the ``fields`` to validate."""

    fields: Mapping[str, Any]
    reply: Reply | None = None


class AlertScreen:
    def __init__(
        self, models: Mapping[str, ServedModel], metrics: Metrics, throttle: Throttle
    ) -> None:
        self._models, self._metrics, self._throttle = models, metrics, throttle
        self._sentinel = AlertHandler()
        self._alert_replies = self._sentinel.replies()

    async def screen(self, fields: Mapping[str, Any]) -> Screened:
        """The reading goes on if the client leaves, so that a carer is still told."""
        return await asyncio.shield(self._screen(fields))

    async def _screen(self, fields: Mapping[str, Any]) -> Screened:
        messages = _messages(fields)
        spoken = [(role, text) for role, text in messages if role != "system"]
        if len(spoken) == 1 and spoken[0][0] == "user":
            text = spoken[0][1]
            instructions = next((text for role, text in messages if role == "system"), "")
            if is_background_task(text, instructions):
                return Screened(fields, self._task_reply(fields, text))
            if (rest := await self._unquoted(text)) != text:
                if not rest.strip():
                    return Screened(fields, self._task_reply(fields, text))
                spoken = [("user", rest)]
                fields = {**fields, "messages": [{"role": "user", "content": rest}]}
        find = self._sentinel.alerts.find
        for at, passage in enumerate(self._newest_passages(spoken)):
            if alert := await self._throttle.run(find, passage) if at else find(passage):
                # Earlier turns show which script to answer in.
                earlier = [text[-_OVERLAP:] for role, text in spoken if role == "user"]
                turns = as_turns([Turn("speaker", text) for text in (*earlier, passage)])
                model, version = self._model(fields, turns)
                prompt = Prompt(turns, user=speaker_name(fields))
                self._metrics.alerts.labels(model, alert).inc()
                reply = self._sentinel.raise_alert(alert, passage, prompt, model, version)
                return Screened(fields, reply)
        return Screened(fields)

    async def _unquoted(self, text: str) -> str:
        if len(text) <= MAX_CHARACTERS:
            return without_answered_quote(text, self._alert_replies)
        return await self._throttle.run(without_answered_quote, text, self._alert_replies)

    def _newest_passages(self, messages: list[tuple[str, str]]) -> Iterator[str]:
        """The last run of user messages, newest first, in pieces that are quick to read.

        A tool's result or an assistant's prefill may follow them. Only an alert's own reply shows
        that they have been dealt with.
        """
        found = False
        for role, text in reversed(messages):
            if role == "user":
                found = True
                for end in range(len(text), 0, _OVERLAP - MAX_CHARACTERS):
                    yield text[max(0, end - MAX_CHARACTERS) : end]
                    if end <= MAX_CHARACTERS:
                        break
            elif found or any(reply in text[:MAX_CHARACTERS] for reply in self._alert_replies):
                return

    def _task_reply(self, fields: Mapping[str, Any], text: str) -> Reply:
        """The models cannot write titles or follow-ups, so this gives a neutral one, or none."""
        if text.startswith("### Task:"):
            content = "{}"
        else:
            content = f'{{"title": "{_TITLE}"}}' if fields.get("response_format") else _TITLE
        return Reply(content, *self._model(fields, ()), "fixed")

    def _model(self, fields: Mapping[str, Any], turns: tuple[Turn, ...]) -> tuple[str, int | None]:
        languages = {name: model.language for name, model in self._models.items()}
        asked = next((name for name in languages if name == fields.get("model")), AUTO)
        name = choose(asked, turns, languages)
        return name, self._models[name].source.version


def _messages(fields: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The role and text of the newest messages that have any. An unknown role is the user's."""
    # OpenAI's other routes call the conversation `input` or `prompt`.
    given = fields.get("messages") or fields.get("input") or fields.get("prompt")
    messages: list[tuple[str, str]] = []
    for message in reversed(given[-_MAX_ENTRIES:] if isinstance(given, list) else [given]):
        if not isinstance(message, dict):
            message = {"content": message}
        role = _ROLES.get(str(message.get("role")).strip().lower(), "user")
        if role != "tool" and (text := _text(message.get("content") or message.get("text"))):
            messages.append((role, text))
            if len(messages) == MAX_MESSAGES:
                break
    return messages[::-1]


def _text(content: object) -> str:
    parts = content if isinstance(content, list) else [content]
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return "\n".join(text for text in texts if isinstance(text, str)).strip()
