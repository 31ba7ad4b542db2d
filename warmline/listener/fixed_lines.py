"""The listener's fixed lines: openings on a theme, and invitations to say more."""

import re
from collections.abc import Sequence
from importlib.resources import files
from random import Random

import yaml

from corpora.conversation import Turn
from warmline.language import normalize
from warmline.listener.reply import Prompt

_LINES = yaml.safe_load((files(__package__) / "fixed_lines.yaml").read_text(encoding="utf-8"))
THEMES: tuple[str, ...] = tuple(_LINES["themes"])


def opening(prompt: Prompt, language: str) -> str:
    lines = _LINES["themes"][prompt.theme][language]
    return _least_recently_said(Random(prompt.seed).sample(lines, len(lines)), prompt.turns)


def invitation(prompt: Prompt, language: str) -> str:
    """Prefer a line with the labels that a carer asked for, else one on the speaker's subject."""
    labels, text = set(prompt.plan.values()), normalize(prompt.turns[-1].text)
    lines = sorted(_LINES["invitations"], key=lambda line: -len(labels & set(line["labels"])))
    if not labels:
        on_subject = [line for line in _LINES["subjects"] if re.search(line["words"], text)]
        lines = on_subject[:1] + lines
    return _least_recently_said([line[language] for line in lines], prompt.turns)


def _least_recently_said(lines: Sequence[str], turns: Sequence[Turn]) -> str:
    last_said = {normalize(turn.text): i for i, turn in enumerate(turns) if turn.role == "listener"}
    return min(lines, key=lambda line: last_said.get(normalize(line), -1))
