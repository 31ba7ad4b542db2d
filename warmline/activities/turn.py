"""A session's turn, as a client receives it."""

from dataclasses import dataclass
from typing import Any

from warmline.activities.activity import Picture
from warmline.language import Language


@dataclass(frozen=True)
class ActivityTurn:
    text: str
    language: Language
    id: str
    # From 1, the greeting, to ``steps``, the goodbye. A session that was stopped keeps its step.
    step: int
    steps: int
    finished: bool
    # Likely answers, for buttons. A client sends one back as the speaker's words.
    answers: tuple[str, ...]
    picture: Picture | None

    def to_dict(self) -> dict[str, Any]:
        """Return a reply's `activity`."""
        return {
            "id": self.id,
            "step": self.step,
            "steps": self.steps,
            "finished": self.finished,
            "language": self.language,
            "answers": list(self.answers),
            "picture": self.picture and self.picture.to_dict(self.language),
        }
