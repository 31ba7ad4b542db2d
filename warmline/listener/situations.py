"""Warmline's situations: families of things that elders say in Chinese, with replies to each.

A reply from a conversation answered one line, and seldom fits another. A situation's replies are
written to fit all of its lines. They are model-written and model-labelled. In `situation_lines/`:

    # name (tone): what the speaker does
    = other situations that these replies also fit
    > a reply|therapy|strategy
    > a reply that names a subject|therapy|strategy|keywords of which the speaker must say one
    an example line

A broad situation has no lines of its own, and one that is too vague to answer has no replies.
"""

import re
from collections.abc import Sequence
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


@cache
def situations() -> dict[str, Situation]:
    found = {}
    for file in sorted((files(__package__) / "situation_lines").iterdir(), key=str):
        for block in file.read_text(encoding="utf-8").strip().split("\n\n"):
            heading, *lines = block.splitlines()
            [(name, tone)] = _HEADING.findall(heading)
            found[name] = Situation(
                tone,
                examples=[line for line in lines if line[0] not in "=>"],
                replies=[line[2:] for line in lines if line[0] == ">"],
                also_fits=[name for line in lines if line[0] == "=" for name in line[2:].split()],
            )
    return found


@cache
def example_lines() -> dict[str, str]:
    """The name of each example line's situation."""
    return {line: name for name, each in situations().items() for line in each.examples}


@cache
def situation_names() -> list[str]:
    """Those that have lines, and so can be told, in the order of a classifier's scores."""
    return sorted(set(example_lines().values()))


@cache
def situation_columns() -> dict[str, int]:
    return {name: column for column, name in enumerate(situation_names())}


def situation_entries() -> list[BankEntry]:
    """A reply's cues are a few lines of its situation, and one of each other that it fits.

    One with keywords has those instead of the other situations' lines, as a cue in brackets.
    """
    entries = []
    for situation in situations().values():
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


def has_situations(entries: Sequence[BankEntry]) -> bool:
    lines = example_lines()
    return any(sum(cue in lines for cue in entry.cues) >= MIN_EXAMPLE_CUES for entry in entries)


def keywords_of(entry: BankEntry) -> list[str]:
    cues = (_KEYWORDS_CUE.fullmatch(normalize(cue)) for cue in entry.cues)
    return [word for cue in cues if cue for word in re.findall(r"\w+", cue[1])]
