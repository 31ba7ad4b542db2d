"""Noticing talk of self-harm or of a medical emergency. A list of phrases will miss things."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import yaml

from corpora.errors import InputError, did_you_mean
from warmline.alerts.classifier import GRAVE, likeness
from warmline.alerts.context import MASK, Context
from warmline.alerts.patterns import RULES, pattern
from warmline.language import Language, folded
from warmline.listener.reply import Alert

FORMAT_VERSION = 1
KINDS: tuple[Alert, ...] = get_args(Alert)
_LANGUAGES: tuple[Language, ...] = get_args(Language)
# A long message is read in windows. That keeps the time linear whatever the text, and lets other
# threads run, since Python holds its global lock for the whole of one search.
_WINDOW, _OVERLAP = 2000, 200
_TO_LAST_SENTENCE_END = re.compile(r".*[.!?;。！？；]", re.DOTALL)
# Speech recognisers put spaces between Chinese words.
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])")


def _spelling(text: str) -> str:
    return _SPACE_IN_CHINESE.sub("", folded(text).replace("。", "."))


def _windows(text: str) -> Iterator[str]:
    """Each ends with a sentence if it can, and otherwise shares its end with the next."""
    start = 0
    while len(text) - start > _WINDOW:
        end = start + _WINDOW
        whole = _TO_LAST_SENTENCE_END.match(text, end - _WINDOW // 2, end)
        yield text[start : whole.end() if whole else end]
        start = whole.end() if whole else end - _OVERLAP
    yield text[start:]


def _is_cancelled(kind: Alert, context: Context) -> bool:
    """Talk of self-harm alerts even when it is of the past, or of a fear."""
    return context.is_denied() or (
        kind == "medical" and (context.is_worry() or context.is_memory())
    )


def _is_memory(sentence: str) -> bool:
    """Whether all that the classifier may have been alarmed by is in the past."""
    return all(Context.of(sentence, *word.span()).is_memory() for word in GRAVE.finditer(sentence))


class AlertDetector:
    """The built-in rules, with an operator's contact text and phrases. Any thread may use it."""

    def __init__(
        self,
        contact: Mapping[str, str] | None = None,
        phrases: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self._contact, self._likeness = contact or {}, likeness()
        self._phrases = {kind: [*map(_spelling, (phrases or {}).get(kind, ()))] for kind in KINDS}

    @classmethod
    def from_environment(cls) -> "AlertDetector":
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
        """Reads the whole text. Self-harm comes first when it holds both kinds."""
        found: Alert | None = None
        for window in _windows(text):
            # Once there is a medical alert, only self-harm could change the answer.
            found = self._find_in(_spelling(window), ("self_harm",) if found else KINDS) or found
            if found == "self_harm":
                break
        return found

    def _find_in(self, text: str, kinds: Sequence[Alert]) -> Alert | None:
        literal = pattern("figures").sub(MASK, text)
        for kind in kinds:
            if any(phrase in text for phrase in self._phrases[kind]):
                return kind
            position = 0
            while match := pattern(kind).search(literal, position):
                if not _is_cancelled(kind, Context.of(literal, *match.span())):
                    return kind
                # The classifier cannot see a denial or a worry, so it is not shown this phrase.
                literal = literal[: match.start()] + MASK + literal[match.end() :]
                position = match.start() + 1
        if "medical" not in kinds:
            return None
        for sentence, nearest in self._likeness.alarming(literal):
            if nearest == "self_harm":
                return "self_harm"
            if not _is_memory(sentence):
                return "medical"
        return None

    def reply(self, kind: Alert, language: Language) -> str:
        lines = RULES["replies"][language]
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
