"""The listener's fixed lines: openings on a theme, and what it says where no other reply fits."""

import re
from collections.abc import Sequence
from importlib.resources import files
from random import Random

import yaml

from warmline.language import normalize
from warmline.listener.checks import spent_replies
from warmline.listener.reply import Prompt

_LINES = yaml.safe_load((files(__package__) / "fixed_lines.yaml").read_text(encoding="utf-8"))
THEMES: tuple[str, ...] = tuple(_LINES["themes"])


def opening(prompt: Prompt, language: str) -> str:
    lines = _LINES["themes"][prompt.theme][_variety(prompt, language)]
    return _least_recently_said(Random(prompt.seed).sample(lines, len(lines)), prompt)


def fallback(prompt: Prompt, language: str) -> str:
    """Prefer a line with the labels that a carer asked for, else one for the speaker's words.

    Last, it invites them to say more.
    """
    labels, variety = set(prompt.plan.values()), _variety(prompt, language)
    invitations = sorted(_LINES["invitations"], key=lambda line: -len(labels & set(line["labels"])))
    lines = [line[variety] for line in invitations]
    if not labels:
        text = normalize(prompt.turns[-1].text)
        on_subject = [
            line[variety] for line in _LINES["subjects"] if re.search(line["words"], text)
        ]
        lines = on_subject[:1] + lines
    return _least_recently_said(lines, prompt)


def _variety(prompt: Prompt, language: str) -> str:
    return "yue" if language == "zh" and prompt.is_cantonese else language


def _least_recently_said(lines: Sequence[str], prompt: Prompt) -> str:
    last_said = {normalize(text): i for i, text in enumerate(spent_replies(prompt.turns))}
    return min(lines, key=lambda line: last_said.get(normalize(line), -1))
