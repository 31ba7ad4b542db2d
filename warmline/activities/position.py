"""Finding where a session stands from its conversation alone, since the server keeps no state."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from corpora.conversation import Turn
from warmline.activities.activity import Activity, Step, Variety
from warmline.language import tokenize

# A turn that has this share of a line's bigrams says that line. The slack allows for a change of
# script, and for a word that was edited in the file since.
_MIN_SHARE = 0.75


def _bigrams(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(tokenize(text)))


# Only written lines are cached, and never a conversation's.
_line_bigrams = lru_cache(maxsize=4096)(_bigrams)


class Wording:
    """A listener's turn, in which written lines can be looked for."""

    def __init__(self, text: str) -> None:
        self._bigrams = _bigrams(text)

    def share_of(self, line: str) -> float:
        bigrams = _line_bigrams(line)
        return len(bigrams & self._bigrams) / max(len(bigrams), 1)

    def says(self, line: str) -> bool:
        return self.share_of(line) >= _MIN_SHARE


class Match(NamedTuple):
    share: float
    step: int
    easier: bool


class Position(NamedTuple):
    variety: Variety
    step: int  # an index into the session's steps
    easier: bool  # whether it was asked in its easier form
    turn: int  # the index of the turn that asked it


def recognise(wording: Wording, steps: Sequence[Step]) -> Match | None:
    """Return the prompt that a turn says, if any."""
    best = max(
        Match(wording.share_of(line), index, easier)
        for index, step in enumerate(steps)
        for easier, line in ((False, step.prompt), (True, step.easier))
    )
    return best if best.share >= _MIN_SHARE else None


def find_position(activity: Activity, turns: Sequence[Turn]) -> Position | None:
    """Find the newest prompt. Nothing is counted, so earlier turns may be missing."""
    for index in reversed(range(len(turns))):
        if turns[index].role == "listener":
            wording = Wording(turns[index].text)
            matches = [
                (match, variety)
                for variety, session in activity.sessions.items()
                if (match := recognise(wording, session.steps))
            ]
            if matches:
                match, variety = max(matches)
                return Position(variety, match.step, match.easier, index)
    return None
