"""Warmline's situations and stances: families of things that elders say in Chinese, with replies.

A situation is what a line is about. A stance is what the speaker does with it, such as boasting or
grumbling, so its replies name no subject and say the speaker's words back instead. They are
model-written and model-labelled. In `situation_lines/` and `stance_lines.txt`:

    # name (tone): what the speaker does
    = other situations that these replies also fit
    > a reply, perhaps with the speaker's {words}|therapy|strategy
    > a reply that names a subject|therapy|strategy|keywords of which the speaker must say one
    an example line

A broad situation has no lines of its own, and one that is too vague to answer has no replies.
Nor has a stance in which the speaker's words must not be said back.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from warmline.language import is_cantonese, normalize
from warmline.listener.bank import BankEntry

# A reply answers whole situations if this many of its cues are their example lines. Training stores
# fewer, so no reply from a conversation does so by chance.
MIN_EXAMPLE_CUES = 4
_KEYWORDS_CUE = re.compile(r"[\[【](.+)[\]】]")
_HEADING = re.compile(r"# (\S+) \((plain|glad|sad|grief)\): .+")


@dataclass(frozen=True)
class Situation:
    tone: str
    examples: Sequence[str]
    replies: Sequence[str]
    also_fits: Sequence[str]


def _parse(text: str) -> Iterator[tuple[str, Situation]]:
    for block in text.strip().split("\n\n"):
        heading, *lines = block.splitlines()
        [(name, tone)] = _HEADING.findall(heading)
        examples = [line for line in lines if line[0] not in "=>"]
        replies = [line[2:] for line in lines if line[0] == ">"]
        also_fits = [name for line in lines if line[0] == "=" for name in line[2:].split()]
        yield name, Situation(tone, examples, replies, also_fits)


@cache
def situations() -> dict[str, Situation]:
    parts = sorted((files(__package__) / "situation_lines").iterdir(), key=str)
    return dict(pair for file in parts for pair in _parse(file.read_text("utf-8")))


@cache
def stances() -> dict[str, Situation]:
    return dict(_parse((files(__package__) / "stance_lines.txt").read_text("utf-8")))


@cache
def example_lines() -> dict[str, str]:
    """The name of each example line's situation."""
    return {line: name for name, each in situations().items() for line in each.examples}


@cache
def situation_names() -> list[str]:
    """Those that have lines, and so can be told, in the order of a classifier's scores."""
    return sorted(set(example_lines().values()))


def stance_names() -> list[str]:
    return sorted(stances())


@cache
def columns() -> dict[str, int]:
    """Where each situation, and then each stance, stands in a row of scores for both."""
    return {name: column for column, name in enumerate(situation_names() + stance_names())}


@cache
def cue_columns() -> dict[str, int]:
    """The column of each example line's situation or stance."""
    both = situations() | stances()
    return {line: columns()[name] for name, each in both.items() for line in each.examples}


def situation_entries() -> list[BankEntry]:
    """A reply's cues are a few lines of its situation, and one of each other that it fits.

    One with keywords has those instead of the other situations' lines, as a cue in brackets.
    """
    entries = []
    for situation in (situations() | stances()).values():
        others = [situations()[name].examples[0] for name in situation.also_fits]
        mandarin = situation.examples[:MIN_EXAMPLE_CUES]
        cantonese = sorted(situation.examples, key=is_cantonese)[-MIN_EXAMPLE_CUES:]
        for reply in situation.replies:
            text, therapy, strategy, *keywords = reply.split("|")
            labels = {"therapy": therapy, "strategy": strategy}
            own = cantonese if is_cantonese(text) else mandarin
            cues = [*own, *([f"[{each}]" for each in keywords] or others)]
            entries.append(BankEntry(text, cues, labels, origin="sample"))
    return entries


def is_general(entry: BankEntry) -> bool:
    """Whether the reply answers whole situations or stances, and not just one line."""
    return sum(cue in cue_columns() for cue in entry.cues) >= MIN_EXAMPLE_CUES


def has_situations(entries: Sequence[BankEntry]) -> bool:
    return any(map(is_general, entries))


def keywords_of(entry: BankEntry) -> list[str]:
    cues = (_KEYWORDS_CUE.fullmatch(normalize(cue)) for cue in entry.cues)
    return [word for cue in cues if cue for word in re.findall(r"\w+", cue[1])]
