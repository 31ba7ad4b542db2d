"""Answering an alert. It needs no model, so the endpoint does it before any queue."""

from itertools import takewhile
from typing import get_args

from warmline.alerts.detector import AlertDetector
from warmline.alerts.webhook import Webhook
from warmline.language import Language, Script, language_of, script_of
from warmline.listener.reply import Alert, Prompt, Reply


def speakers_script(prompt: Prompt, otherwise: Script) -> Script:
    """That of the speaker's last turn that shows one: 你好 is the same in both."""
    shown = (script_of([t.text]) for t in reversed(prompt.turns) if t.role == "speaker")
    return next(filter(None, shown), otherwise)


class AlertHandler:
    def __init__(self) -> None:
        self.alerts, self._webhook = AlertDetector.from_environment(), Webhook.from_environment()

    def reply(
        self, prompt: Prompt, model: str, version: int | None, script: Script = "simplified"
    ) -> Reply | None:
        """The fixed reply, if any unanswered turn sets an alert. The webhook is then told."""
        for turn in takewhile(lambda turn: turn.role == "speaker", reversed(prompt.turns)):
            if alert := self.alerts.find(turn.text):
                return self.raise_alert(alert, turn.text, prompt, model, version, script)
        return None

    def raise_alert(
        self,
        alert: Alert,
        text: str,
        prompt: Prompt,
        model: str,
        version: int | None,
        script: Script = "simplified",
    ) -> Reply:
        """Tell the webhook of the alert that ``text`` set, and give the fixed reply."""
        language = language_of(text, speakers_script(prompt, script))
        if self._webhook:
            facts = {"alert": alert, "user": prompt.user, "language": language}
            self._webhook.send(facts | {"model": model, "version": version})
        return Reply(self.alerts.reply(alert, language), model, version, "fixed", alert=alert)

    def replies(self) -> list[str]:
        """Every fixed reply, by which an answered alert can be recognised in a history."""
        languages = get_args(Language)
        return [self.alerts.reply(kind, each) for kind in get_args(Alert) for each in languages]
