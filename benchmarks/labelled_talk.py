"""Reading the model-written, model-labelled talk in `data/talk/`.

A line is an elder's turn, and a blank line parts conversations. Tabs part a line's fields:

    train-*.txt, valid.txt    the turn with its gist in 〔〕, its situations, its stances
    marks-*.txt               the turn, and judges' marks of replies to it

Situations and stances are those whose replies fit, the best first, or `?` for none. An empty field
was not labelled. A mark is the start of a reply's hash, then `+` if the reply said the gist back or
`=` if not, then 2 if it fits, 1 if it is vague or 0 if it is wrong.
"""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from warmline.language import Span
from warmline.listener.sentence_encoder import (
    ENCODER_FOLDER,
    SITUATION_MODEL,
    SentenceEncoder,
    Vectors,
    add_encoder,
)
from warmline.listener.situations import example_lines

TALK = Path(__file__).parent / "data" / "talk"
HASH_LENGTH = 8


class LabelledTurn(NamedTuple):
    text: str
    situations: Sequence[str]
    stances: Sequence[str] = ()
    gist: Span | None = None


class Mark(NamedTuple):
    reply: str
    had_gist: bool
    value: int


class MarkedTurn(NamedTuple):
    said: Sequence[str]  # the turn, after those before it
    marks: Sequence[Mark]


Talk = list[LabelledTurn]


def _conversations(pattern: str) -> Iterator[list[list[str]]]:
    for file in sorted(TALK.glob(pattern)):
        for block in file.read_text("utf-8").strip("\n").split("\n\n"):
            yield [line.split("\t") for line in block.splitlines()]


def read_talk(pattern: str) -> list[Talk]:
    return [[_labelled(*fields) for fields in rows] for rows in _conversations(pattern)]


def _labelled(text: str, situations: str, stances: str) -> LabelledTurn:
    gist = (text.index("〔"), text.index("〕") - 1) if "〔" in text else None
    text = text.replace("〔", "").replace("〕", "")
    return LabelledTurn(text, situations.split(), stances.split(), gist)


def single_lines() -> list[Talk]:
    """The package's example lines, and further ones that stand under their situation's name."""
    examples = list(example_lines().items())
    for heading, *lines in _conversations("examples.txt"):
        examples += [(line, heading[0].removeprefix("# ")) for [line] in lines]
    return [[LabelledTurn(text, [name])] for text, name in examples]


def read_marks(pattern: str) -> Iterator[MarkedTurn]:
    for rows in _conversations(pattern):
        for end, (_, marks) in enumerate(rows, 1):
            yield MarkedTurn(
                [text for text, _ in rows[:end]],
                [Mark(each[:-2], each[-2] == "+", int(each[-1])) for each in marks.split()],
            )


class CachingEncoder(SentenceEncoder):
    """A bundle's int8 encoder, so that a model learns from what it will read when it is served."""

    def __init__(self, texts: Sequence[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            if not add_encoder(Path(folder), SITUATION_MODEL):
                raise SystemExit(1)
            super().__init__(Path(folder) / ENCODER_FOLDER)
        # In half precision they take 3 GB.
        self.states: dict[str, Any] = {
            text: states.astype(np.float16) for text, states in super().token_states(texts)
        }

    def token_states(self, texts: Sequence[str]) -> Iterator[tuple[str, Vectors]]:
        return ((text, self.states[text]) for text in texts)
