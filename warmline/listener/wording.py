"""The listener's fixed lines: openings on a theme, and invitations to say more."""

import re
from collections.abc import Sequence
from importlib.resources import files
from random import Random

import yaml

from corpora.conversation import Turn
from warmline.language import folded
from warmline.listener.reply import Prompt

_WORDING = yaml.safe_load((files(__package__) / "wording.yaml").read_text(encoding="utf-8"))
THEMES: tuple[str, ...] = tuple(_WORDING["themes"])


def opening(prompt: Prompt, language: str) -> str:
    lines = _WORDING["themes"][prompt.theme][language]
    return _freshest(Random(prompt.seed).sample(lines, len(lines)), prompt.turns)


def invitation(prompt: Prompt, language: str) -> str:
    """One with the labels that a carer asked for, else one on the speaker's subject."""
    wanted, said = set(prompt.plan.values()), folded(prompt.turns[-1].text)
    subjects = [each for each in _WORDING["subjects"] if re.search(each["words"], said)]
    lines = sorted(_WORDING["invitations"], key=lambda line: -len(wanted & set(line["labels"])))
    lines = lines if wanted else [*subjects[:1], *lines]
    return _freshest([line[language] for line in lines], prompt.turns)


def _freshest(lines: Sequence[str], turns: Sequence[Turn]) -> str:
    """The first line that has not been said, else the one said longest ago."""
    said = {folded(turn.text): at for at, turn in enumerate(turns) if turn.role == "listener"}
    return min(lines, key=lambda line: said.get(folded(line), -1))
