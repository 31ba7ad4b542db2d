"""Noticing talk of self-harm or of a medical emergency. A list of phrases will miss things."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

import yaml

from corpora.errors import InputError, did_you_mean
from warmline.listener.alert_likeness import THRESHOLD, likeness
from warmline.listener.reply import Alert
from warmline.listener.script import Language, folded

FORMAT_VERSION = 1
KINDS: tuple[Alert, ...] = get_args(Alert)
_LANGUAGES: tuple[Language, ...] = get_args(Language)
_RULES = yaml.safe_load((files(__package__) / "alert_rules.yaml").read_text(encoding="utf-8"))
# Characters before a phrase that can change its meaning.
_LEAD = 80
_SENTENCE_END = re.compile("[.!?;]")
# Speech recognisers put spaces between Chinese words.
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])")


@cache
def _rule(name: str, then: str = "") -> re.Pattern[str]:
    chinese = "|".join(_RULES[name]["zh"]).replace("~~", "[^.!?;]{0,12}")
    chinese = chinese.replace("~", "[^,.!?;]{0,6}")
    english = "|".join(_RULES[name]["en"]).replace("~~", r"(?:,? [\w']+){0,8},? ")
    english = english.replace("~", r"(?: [\w']+){0,4} ")
    # The look-aheads spare each language the other's rules, which is most of the time taken.
    return re.compile(
        rf"(?:(?![a-z ])(?:{chinese})|(?<![a-z])(?=[a-z])(?:{english})(?![a-z])){then}"
    )


def _spelling(text: str) -> str:
    return _SPACE_IN_CHINESE.sub("", folded(text).replace("。", "."))


def _is_meant(kind: Alert, lead: str) -> bool:
    """Whether a phrase stands, after the words that lead up to it in its sentence."""
    if _rule("denials", " ?$").search(lead):
        return False
    if kind == "self_harm":
        return True
    return not _rule("worries", " ?$").search(lead) and not _is_memory(lead)


def _is_memory(text: str) -> bool:
    memories = list(_rule("long_ago").finditer(text))
    return bool(memories) and not _rule("now").search(text, memories[-1].end())


class Alerts:
    """The built-in rules, with an operator's contact text and phrases. Any thread may use it."""

    def __init__(
        self,
        contact: Mapping[str, str] | None = None,
        phrases: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self._contact, self._likeness = contact or {}, likeness()
        self._phrases = {kind: [*map(_spelling, (phrases or {}).get(kind, ()))] for kind in KINDS}

    @classmethod
    def from_environment(cls) -> "Alerts":
        """A file that cannot be used is an error, so that nobody relies on phrases never read."""
        if not (name := os.environ.get("WARMLINE_ALERTS")):
            return cls()
        try:
            return cls(*_settings(yaml.safe_load(Path(name).expanduser().read_bytes())))
        except OSError as error:
            cause = f"it cannot be read: {error.strerror}."
        except yaml.YAMLError as error:
            cause = f"it is not YAML in UTF-8: {error}"
        except InputError as error:
            cause = str(error)
        raise InputError(f"WARMLINE_ALERTS names {name}, but {cause}")

    def find(self, text: str) -> Alert | None:
        """Self-harm comes first when a text holds both."""
        text = _spelling(text)
        literal = _rule("figures").sub("_", text)
        dismissed = False
        for kind in KINDS:
            if any(phrase in text for phrase in self._phrases[kind]):
                return kind
            for match in _rule(kind).finditer(literal):
                lead = literal[max(0, match.start() - _LEAD) : match.start()]
                if _is_meant(kind, _SENTENCE_END.split(lead)[-1]):
                    return kind
                dismissed = True
        # A bag of words cannot see a denial or a worry, so there the rules' word stands.
        if dismissed:
            return None
        nearest, chance = self._likeness.nearest(literal)
        if chance < THRESHOLD or (nearest == "medical" and _is_memory(text)):
            return None
        return "medical" if nearest == "medical" else "self_harm"

    def reply(self, kind: Alert, language: Language) -> str:
        lines = _RULES["replies"][language]
        return str(lines[kind].format(contact=self._contact.get(language, lines["contact"])))


def _settings(record: Any) -> tuple[dict[str, str], dict[str, list[str]]]:
    record = _keyed(record, "the file", ("format_version", "contact", "phrases"))
    if record.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(f"this Warmline reads only format_version {FORMAT_VERSION}.")
    contact = record.get("contact", {})
    if not isinstance(contact, dict):
        contact = dict.fromkeys(_LANGUAGES, contact)
    if not all(map(_is_text, _keyed(contact, "contact", _LANGUAGES).values())):
        raise InputError("each contact must be a text. Put a bare number in quotes.")
    phrases = _keyed(record.get("phrases", {}), "phrases", KINDS)
    for kind, listed in phrases.items():
        if not isinstance(listed, list) or not all(map(_is_text, listed)):
            raise InputError(f"phrases.{kind} must be a list of texts, none of them empty.")
    return {language: text.strip() for language, text in contact.items()}, phrases


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(_spelling(value))


def _keyed(record: Any, name: str, keys: Sequence[str]) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise InputError(f"{name} must be a mapping, with any of: {', '.join(keys)}.")
    for key in record:
        if key not in keys:
            raise InputError(
                f"{name} has the key {key!r}, and takes only {', '.join(keys)}."
                + did_you_mean(str(key), keys)
            )
    return record
