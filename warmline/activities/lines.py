"""The lines that every session shares."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import yaml

from warmline.activities.activity import Variety
from warmline.activities.position import Wording


def read_package_yaml(name: str) -> Any:
    """Every value is read as text, so `yes` and `no` are words."""
    return yaml.load((files(__package__) / name).read_text(encoding="utf-8"), yaml.CBaseLoader)


_FILE = read_package_yaml("lines.yaml")
BUTTONS, CALENDAR = _FILE["buttons"], _FILE["calendar"]
LINES: dict[str, dict[Variety, list[str]]] = _FILE["lines"] | _FILE["troubles"] | _FILE["questions"]


def freshest(name: str, variety: Variety, said: Sequence[Wording], title: str) -> str:
    """Return the line of that name which was said longest ago, or never."""

    def last_said(line: str) -> int:
        line = line.replace("{title}", title)
        return max((index for index, turn in enumerate(said) if turn.says(line)), default=-1)

    return min(LINES[name][variety], key=last_said).replace("{title}", title)


def has_line(turn: Wording, *names: str, titles: Sequence[str] = ("",)) -> bool:
    """Whether a turn says a line of one of those names, in any language."""
    lines = (line for name in names for variety in LINES[name].values() for line in variety)
    return any(turn.says(line.replace("{title}", title)) for line in lines for title in titles)
