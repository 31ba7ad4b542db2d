"""A guided session, as its file describes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from warmline.language import Language, in_script

# Mandarin, written Cantonese and English. Mandarin is converted to the speaker's script.
Variety = Literal["zh", "yue", "en"]
VARIETIES: tuple[Variety, ...] = get_args(Variety)
VARIETY_OF: dict[Language, Variety] = {
    "simplified": "zh",
    "traditional": "zh",
    "cantonese": "yue",
    "english": "en",
}


def written_in(text: str, language: Language) -> str:
    if language == "simplified" or language == "traditional":
        return in_script(text, language)
    return text


@dataclass(frozen=True)
class Picture:
    # A `data:` URL, so that a client needs no second request and an SVG's scripts cannot run.
    url: str
    description: str

    def to_dict(self, language: Language) -> dict[str, str]:
        return {"url": self.url, "description": written_in(self.description, language)}


@dataclass(frozen=True)
class Answer:
    """A likely answer. The first of its words is its button's label."""

    words: tuple[str, ...]
    reply: str


@dataclass(frozen=True)
class Step:
    """The greeting and the goodbye have only a prompt, and perhaps a picture."""

    prompt: str
    answers: tuple[Answer, ...] = ()
    # The reply to any other answer.
    other: str = ""
    # A yes-or-no question that offers the first answer, for someone who is stuck.
    easier: str = ""
    picture: Picture | None = None
    movement: bool = False


@dataclass(frozen=True)
class Session:
    """An activity in one language: greeting, orientation, warm-up, main steps and goodbye."""

    title: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Activity:
    id: str
    sessions: Mapping[Variety, Session]

    @property
    def languages(self) -> list[Language]:
        return [language for language, variety in VARIETY_OF.items() if variety in self.sessions]

    def to_dict(self) -> dict[str, Any]:
        """Describe the activity for a list to choose from."""
        languages = {}
        for language in self.languages:
            session = self.sessions[VARIETY_OF[language]]
            picture = session.steps[0].picture
            languages[language] = {
                "title": written_in(session.title, language),
                "steps": len(session.steps),
                "picture": picture and picture.to_dict(language),
            }
        return {"id": self.id, "languages": languages}
