"""Answering an emergency. It needs no model, so the endpoint does it before any queue."""

from warmline.alerts.channels import open_channels
from warmline.alerts.database import Database
from warmline.alerts.detector import AlertDetector
from warmline.alerts.outbox import Outbox
from warmline.alerts.replies import AlertReplies, OngoingEmergency
from warmline.alerts.settings import AlertSettings
from warmline.alerts.store import Alert, AlertStore
from warmline.language import Language, Script, language_of
from warmline.listener.reply import Emergency, Prompt, Reply


class AlertHandler:
    def __init__(self, settings: AlertSettings) -> None:
        self.detector = AlertDetector(settings.file.phrases)
        self.replies = AlertReplies(settings.file)
        self.store = AlertStore(Database())
        self.outbox = Outbox(self.store, open_channels(settings.addresses))

    def raise_alert(
        self,
        kind: str,
        text: str,
        prompt: Prompt,
        model: str,
        version: int | None,
        script: Script = "simplified",
    ) -> Reply:
        """Store the alert that was found in ``text``, and return its reply."""
        language = _language(text, prompt, script)
        self.outbox.add(Alert(kind, prompt.user, language, model, version), prompt.speaker)
        progress = self.store.progress(prompt.speaker) or "unconfirmed"
        ongoing = self.replies.ongoing(prompt.turns)
        if ongoing and ongoing.kind == kind:
            answer = self.replies.repeated(kind, language, progress)
        else:
            answer = self.replies.first[kind, language]
        emergency = Emergency(kind, language, progress)
        return Reply(answer, model, version, "fixed", alert=kind, emergency=emergency)

    def ongoing(self, prompt: Prompt) -> OngoingEmergency | None:
        """Return the emergency that a prompt follows. A carer who raises a theme ends it."""
        if prompt.theme or not prompt.unanswered:
            return None
        return self.replies.ongoing(prompt.turns)

    def follow_up(
        self, ongoing: OngoingEmergency, prompt: Prompt, model: str, version: int | None
    ) -> Reply | None:
        """Stay with an emergency, unless its alert is old, and say how far the alert has got."""
        if not (progress := self.store.progress(prompt.speaker)):
            return None
        # An "OK" or a "好" does not change the language of the alert's reply.
        spoken = _language(prompt.turns[-1].text, prompt, "simplified")
        language = spoken if spoken in ongoing.languages else ongoing.languages[0]
        answer = self.replies.follow_up(ongoing, language, progress)
        emergency = Emergency(ongoing.kind, language, progress)
        return Reply(answer, model, version, "fixed", emergency=emergency)


def _language(text: str, prompt: Prompt, script: Script) -> Language:
    language = language_of(text, prompt.speaker_script or script)
    return "cantonese" if language != "english" and prompt.is_cantonese else language
