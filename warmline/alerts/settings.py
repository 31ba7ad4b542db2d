"""What a home chooses about its alerts: the alerts file, and the addresses that are told."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

import yaml

from corpora.errors import InputError, did_you_mean
from warmline.alerts import ALERT_KINDS
from warmline.alerts.channels import ADDRESSES, open_channels
from warmline.language import Language, normalize

ALERTS_FILE = "WARMLINE_ALERTS"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class AlertsFile:
    # The contact text in each language that the home gave one for.
    contact: Mapping[str, str] = field(default_factory=dict)
    # The home's phrases for each kind, its own kinds among them.
    phrases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The reply to each of its own kinds, by language.
    replies: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    @classmethod
    def read(cls, path: str) -> "AlertsFile":
        """A file that cannot be used is an error, so that nobody relies on phrases never read."""
        try:
            return _parse(yaml.safe_load(Path(path).expanduser().read_bytes()))
        except OSError as error:
            cause = f"it cannot be read: {error.strerror}."
        except yaml.YAMLError as error:
            cause = f"it is not YAML in UTF-8: {error}"
        except InputError as error:
            cause = str(error)
        raise InputError(f"{ALERTS_FILE} names {path}, but {cause}")


@dataclass(frozen=True)
class AlertSettings:
    """These reach a cluster as an argument. Ray's dashboard would show a runtime environment."""

    file: AlertsFile = field(default_factory=AlertsFile)
    addresses: str = field(default="", repr=False)

    def updated_from_environment(self) -> "AlertSettings":
        """An unset variable keeps the present value, and an empty one clears it."""
        settings = replace(self, addresses=os.environ.get(ADDRESSES, self.addresses).strip())
        open_channels(settings.addresses)  # This refuses a bad address before anything starts.
        if (path := os.environ.get(ALERTS_FILE)) is None:
            return settings
        return replace(settings, file=AlertsFile.read(path) if path else AlertsFile())


def _parse(record: Any) -> AlertsFile:
    _check_keys(record, "the file", ("format_version", "contact", "phrases", "kinds"))
    if record.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(f"this Warmline reads only format_version {FORMAT_VERSION}.")
    _check_keys(record.get("phrases", {}), "phrases", ALERT_KINDS)
    phrases = {
        kind: _phrases(texts, f"phrases.{kind}")
        for kind, texts in record.get("phrases", {}).items()
    }
    kinds, replies = record.get("kinds", {}), {}
    if not isinstance(kinds, dict) or not all(map(_is_text, kinds)):
        raise InputError("kinds must map each new kind's name to its phrases and its reply.")
    for kind, entry in kinds.items():
        if kind in ALERT_KINDS:
            raise InputError(f"{kind} is already a kind. List its phrases under phrases.")
        _check_keys(entry, f"kinds.{kind}", ("phrases", "reply"))
        phrases[kind] = _phrases(entry.get("phrases"), f"kinds.{kind}.phrases")
        replies[kind] = _by_language(entry.get("reply", {}), f"kinds.{kind}.reply")
    return AlertsFile(_by_language(record.get("contact", {}), "contact"), phrases, replies)


def _phrases(texts: Any, name: str) -> list[str]:
    if not isinstance(texts, list) or not all(map(_is_text, texts)):
        raise InputError(f"{name} must be a list of texts, none of them empty.")
    return texts


def _by_language(texts: Any, name: str) -> dict[str, str]:
    """One text stands for every language."""
    if not isinstance(texts, dict):
        texts = dict.fromkeys(get_args(Language), texts)
    _check_keys(texts, name, get_args(Language))
    if not all(map(_is_text, texts.values())):
        raise InputError(f"each {name} must be a text. Put a bare number in quotes.")
    return {language: text.strip() for language, text in texts.items()}


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(normalize(value))


def _check_keys(record: Any, name: str, allowed: Sequence[str]) -> None:
    if not isinstance(record, dict):
        raise InputError(f"{name} must be a mapping, with any of: {', '.join(allowed)}.")
    for key in record:
        if key not in allowed:
            raise InputError(
                f"{name} has the key {key!r}, and takes only {', '.join(allowed)}."
                + did_you_mean(str(key), allowed)
            )
