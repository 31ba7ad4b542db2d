"""Detecting talk of self-harm or of a medical emergency: by rules first, then by a classifier."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import yaml

from corpora.errors import InputError, did_you_mean
from warmline.alerts import ALERT_KINDS, Alert
from warmline.alerts.classifier import RISK_WORD, fitted_classifier
from warmline.alerts.context import MASK, PhraseContext
from warmline.alerts.rules import RULES, pattern
from warmline.language import Language, normalize

FORMAT_VERSION = 1
# A long message is read in windows. That keeps the time linear whatever the text, and lets other
# threads run, since Python holds its global lock for the whole of one search.
_WINDOW, _OVERLAP = 2000, 200
_TO_LAST_SENTENCE_END = re.compile(r".*[.!?;。！？；]", re.DOTALL)
# Speech recognisers put spaces between Chinese words.
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])")


class AlertDetector:
    """The built-in rules, with an operator's contact text and phrases. It is thread-safe."""

    def __init__(
        self,
        contact: Mapping[str, str] | None = None,
        phrases: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self._contact = contact or {}
        self._phrases = {kind: [*map(_clean, texts)] for kind, texts in (phrases or {}).items()}
        self._classifier = fitted_classifier()

    @classmethod
    def from_environment(cls) -> "AlertDetector":
        """A file that cannot be used is an error, so that nobody relies on phrases never read."""
        if not (path := os.environ.get("WARMLINE_ALERTS")):
            return cls()
        try:
            return cls(*_parse_settings(yaml.safe_load(Path(path).expanduser().read_bytes())))
        except OSError as error:
            cause = f"it cannot be read: {error.strerror}."
        except yaml.YAMLError as error:
            cause = f"it is not YAML in UTF-8: {error}"
        except InputError as error:
            cause = str(error)
        raise InputError(f"WARMLINE_ALERTS names {path}, but {cause}")

    def find(self, text: str) -> Alert | None:
        """Read the whole text for an alert. Self-harm wins where the rules find both kinds."""
        alert: Alert | None = None
        for window in map(_clean, _windows(text)):
            # Once there is a medical alert, only self-harm could change the answer.
            alert = self._find_in(window, ("self_harm",) if alert else ALERT_KINDS) or alert
            if alert == "self_harm":
                break
        return alert

    def _find_in(self, text: str, kinds: Sequence[Alert]) -> Alert | None:
        masked = pattern("figures").sub(MASK, text)
        for kind in kinds:
            if any(phrase in text for phrase in self._phrases.get(kind, ())):
                return kind
            position = 0
            while match := pattern(kind).search(masked, position):
                if not _is_cancelled(kind, PhraseContext(match)):
                    return kind
                # The classifier cannot see a denial or a worry, so it is not shown this phrase.
                masked = masked[: match.start()] + MASK + masked[match.end() :]
                position = match.start() + 1
        return self._classify(masked) if "medical" in kinds else None

    def _classify(self, text: str) -> Alert | None:
        for sentence, kind in self._classifier.alarming_sentences(text):
            if kind == "self_harm":
                return "self_harm"
            if not all(PhraseContext(word).is_memory() for word in RISK_WORD.finditer(sentence)):
                return "medical"
        return None

    def reply(self, kind: Alert, language: Language) -> str:
        lines = RULES["replies"][language]
        return str(lines[kind].format(contact=self._contact.get(language, lines["contact"])))


def _clean(text: str) -> str:
    return _SPACE_IN_CHINESE.sub("", normalize(text).replace("。", "."))


def _windows(text: str) -> Iterator[str]:
    """Each window ends with a sentence if it can, and otherwise overlaps the next."""
    start = 0
    while len(text) - start > _WINDOW:
        end = start + _WINDOW
        sentences = _TO_LAST_SENTENCE_END.match(text, end - _WINDOW // 2, end)
        yield text[start : sentences.end() if sentences else end]
        start = sentences.end() if sentences else end - _OVERLAP
    yield text[start:]


def _is_cancelled(kind: Alert, context: PhraseContext) -> bool:
    """Talk of self-harm alerts even when it is about the past, or about a fear."""
    return context.is_denied() or (
        kind == "medical" and (context.is_worry() or context.is_memory())
    )


def _parse_settings(record: Any) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Check the operator's file, and return its contact texts and its phrases."""
    _check_keys(record, "the file", ("format_version", "contact", "phrases"))
    if record.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(f"this Warmline reads only format_version {FORMAT_VERSION}.")
    contact, phrases = record.get("contact", {}), record.get("phrases", {})
    if not isinstance(contact, dict):
        contact = dict.fromkeys(get_args(Language), contact)
    _check_keys(contact, "contact", get_args(Language))
    if not all(map(_is_text, contact.values())):
        raise InputError("each contact must be a text. Put a bare number in quotes.")
    _check_keys(phrases, "phrases", ALERT_KINDS)
    for kind, texts in phrases.items():
        if not isinstance(texts, list) or not all(map(_is_text, texts)):
            raise InputError(f"phrases.{kind} must be a list of texts, none of them empty.")
    return {language: text.strip() for language, text in contact.items()}, phrases


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(_clean(value))


def _check_keys(record: Any, name: str, allowed: Sequence[str]) -> None:
    if not isinstance(record, dict):
        raise InputError(f"{name} must be a mapping, with any of: {', '.join(allowed)}.")
    for key in record:
        if key not in allowed:
            raise InputError(
                f"{name} has the key {key!r}, and takes only {', '.join(allowed)}."
                + did_you_mean(str(key), allowed)
            )
