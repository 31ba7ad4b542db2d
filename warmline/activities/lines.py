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
BUTTONS, CALENDAR, NAMED = _FILE["buttons"], _FILE["calendar"], _FILE["named"]
FRAMES, STORIES = _FILE["frames"], _FILE["stories"]
FOLLOW_UPS: tuple[str, ...] = tuple(_FILE["follow_ups"])
OFFERS = ("offer", "offer_to_begin", "offer_gently", "offer_to_rest", "offer_to_end")
# These lines ask to hear a story, and the next ones to hear more of anything.
OPENINGS: tuple[str, ...] = (
    *(*_FILE["subjects"], *_FILE["topics"], "story", "aside", "own_answer", "good_reason"),
    *("suits_them", "unable", "chewing", "walking", "mistaken", "other_year", "drawing"),
    *("likeness", "heard_of", "way", "back_to_story"),
)
INVITATIONS: tuple[str, ...] = (
    *(*_FILE["troubles"], *FOLLOW_UPS, *OPENINGS),
    *("more", "anything_more", "trouble_more", "on_mind"),
)
LINES: dict[str, dict[Variety, list[str]]] = {
    name: lines
    for section in ("lines", "troubles", "questions", "subjects", "topics", "plans", "follow_ups")
    for name, lines in _FILE[section].items()
}


def choose_line(lines: Sequence[str], said: Sequence[Wording], again: bool) -> str:
    """Return the line that was said longest ago or never, or ``again`` the newest."""

    def last_said(line: str) -> int:
        return max((index for index, turn in enumerate(said) if turn.says(line)), default=-1)

    return (max if again else min)(lines, key=last_said)


def has_line(turn: Wording, *names: str) -> bool:
    """Whether a turn says a line of one of those names, in any language."""
    lines = (line for name in names for variety in LINES[name].values() for line in variety)
    return any(map(turn.says, lines))
