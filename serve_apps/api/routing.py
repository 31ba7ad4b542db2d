"""Choosing the model that answers a request."""

import re
from collections.abc import Mapping, Sequence

from corpora.conversation import Turn
from serve_apps.api.errors import ApiError
from serve_apps.api.requests import AUTO

_HAN = re.compile(r"[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
_WORD = re.compile(r"[A-Za-z]+(?:['’][A-Za-z]+)?")
# An "OK" or a "好" alone does not change a conversation's language.
_ENOUGH = 3


def language_of(turns: Sequence[Turn]) -> str | None:
    """By the script of the speaker's latest words. A character counts as much as a word."""
    characters = words = 0
    for turn in reversed([turn for turn in turns if turn.role == "speaker"] or turns):
        characters += len(_HAN.findall(turn.text))
        words += len(_WORD.findall(turn.text))
        if characters + words >= _ENOUGH:
            break
    if not characters + words:
        return None
    return "zh" if characters >= words else "en"


def choose(asked: str, turns: Sequence[Turn], languages: Mapping[str, str]) -> str:
    """``languages`` maps each served model to its language.

    With no model for the language, `auto` takes the first: alerts work in every language, and
    a refusal would silence them.
    """
    if asked in languages:
        return asked
    if asked != AUTO:
        raise not_served(asked, list(languages))
    spoken = language_of(turns)
    return next((name for name, each in languages.items() if each == spoken), next(iter(languages)))


def not_served(asked: str, served: Sequence[str]) -> ApiError:
    message = f"The model {asked[:40]!r} is not served. Choose from {', '.join([AUTO, *served])}."
    return ApiError(404, "model_not_found", message, "model")
