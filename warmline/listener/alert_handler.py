"""Answering an alert. It needs no model, so the endpoint does it before any queue."""

from typing import get_args

from warmline.alerts import ALERT_KINDS, Alert
from warmline.alerts.detector import AlertDetector
from warmline.alerts.webhook import Webhook
from warmline.language import Language, Script, language_of
from warmline.listener.reply import Prompt, Reply


class AlertHandler:
    def __init__(self) -> None:
        self.alerts = AlertDetector.from_environment()
        self._webhook = Webhook.from_environment()

    def raise_alert(
        self,
        alert: Alert,
        text: str,
        prompt: Prompt,
        model: str,
        version: int | None,
        script: Script = "simplified",
    ) -> Reply:
        """Tell the webhook of the alert that was found in ``text``, and return the fixed reply."""
        language = language_of(text, prompt.speaker_script or script)
        if self._webhook:
            fields = {"alert": alert, "user": prompt.user, "language": language}
            self._webhook.send(fields | {"model": model, "version": version})
        return Reply(self.alerts.reply(alert, language), model, version, "fixed", alert=alert)

    def replies(self) -> list[str]:
        """Return every fixed reply, so that an answered alert can be recognised in a history."""
        languages = get_args(Language)
        return [self.alerts.reply(kind, language) for kind in ALERT_KINDS for language in languages]
