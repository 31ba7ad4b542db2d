"""The replies in an emergency, and telling from a conversation that one is still going on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

import yaml

from corpora.conversation import Turn
from warmline.alerts import ALERT_KINDS
from warmline.alerts.rules import clean, pattern
from warmline.alerts.settings import AlertsFile
from warmline.alerts.store import Progress
from warmline.language import Language, is_question

_LINES = yaml.safe_load((files(__package__) / "alert_replies.yaml").read_text(encoding="utf-8"))
_PROGRESS_LINES = [line for lines in _LINES.values() for line in lines["carers"].values()]
# After this many turns the talk moves on, so that a false alarm does not hold it for ever.
_FOLLOW_UPS = 6


@dataclass(frozen=True)
class OngoingEmergency:
    kind: str
    # A home's own texts may be the same in several languages.
    languages: Sequence[Language]
    follow_ups: int


class AlertReplies:
    def __init__(self, file: AlertsFile) -> None:
        self.kinds = (*ALERT_KINDS, *file.replies)
        self.contact: dict[Language, str] = {
            language: file.contact.get(language, lines["contact"])
            for language, lines in _LINES.items()
        }
        self.first: dict[tuple[str, Language], str] = {}
        for language, lines in _LINES.items():
            for kind in self.kinds:
                built_in = lines["first"].get(kind, lines["first"]["other"])
                opening = file.replies.get(kind, {}).get(language, built_in)
                self.first[kind, language] = _joined(language, opening, self.contact[language])

    def repeated(self, kind: str, language: Language, progress: Progress) -> str:
        """Answer an emergency that the speaker has told of again."""
        opening = self.first[kind, language].removesuffix(self.contact[language]).strip()
        return self._with_progress(opening, language, progress)

    def follow_up(self, ongoing: OngoingEmergency, language: Language, progress: Progress) -> str:
        lines = _LINES[language]["staying"]
        opening = lines.get("other" if ongoing.follow_ups % 2 else ongoing.kind, lines["own_kind"])
        return self._with_progress(opening, language, progress)

    def _with_progress(self, opening: str, language: Language, progress: Progress) -> str:
        carers = _LINES[language]["carers"][progress]
        return _joined(language, opening, carers, self.contact[language])

    def is_emergency_reply(self, text: str) -> bool:
        return any(line in text for line in (*self.first.values(), *_PROGRESS_LINES))

    def answers(self, kind: str, text: str) -> bool:
        """Whether a turn is the reply to an alert of that kind."""
        return any(self.first[kind, language] in text for language in _LINES)

    def ongoing(self, turns: Sequence[Turn]) -> OngoingEmergency | None:
        """Return the emergency that the listener's last turns were all about, unless it is over."""
        follow_ups = 0
        for turn in reversed(turns):
            if turn.role == "speaker":
                continue
            if not self.is_emergency_reply(turn.text):
                break
            if answered := [key for key, line in self.first.items() if line in turn.text]:
                kind = answered[0][0]
                is_over = is_all_clear(turns[-1].text, or_arrival=kind != "abuse")
                if is_over or follow_ups >= _FOLLOW_UPS:
                    break
                return OngoingEmergency(kind, [language for _, language in answered], follow_ups)
            follow_ups += 1
        return None


def is_all_clear(text: str, *, or_arrival: bool = False) -> bool:
    """Whether the speaker says that all is well or, if that counts, that someone has come."""
    sections = ("all_clear", "arrivals") if or_arrival else ("all_clear",)
    return not is_question(text) and any(
        (match := pattern(section).search(clause))
        and not pattern("doubts").search(clause, endpos=match.start())
        for clause in re.split("[,.!;]", clean(text))
        for section in sections
    )


def _joined(language: Language, *sentences: str) -> str:
    return (" " if language == "english" else "").join(sentences)
