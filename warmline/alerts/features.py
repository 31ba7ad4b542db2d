"""What the classifier sees of a text: its passages, and each one's n-grams and word classes."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise

import yaml

from warmline.alerts.context import CUE_MARKS
from warmline.language import HAN, normalize

Passage = tuple[str, ...]
_WORDS = yaml.safe_load((files(__package__) / "alert_words.yaml").read_text(encoding="utf-8"))
_NEEDED = frozenset(_WORDS["needed"].split())
_TOKEN = re.compile(HAN.pattern + r"|[a-z0-9]+(?:'(?!s)[a-z]+)?|[A-Z_,?]")
_SENTENCE = re.compile(r"[^.!?;]+\??")
# A few alarming words would be lost in a long sentence, so it is read in overlapping windows.
_WINDOW, _OVERLAP = 36, 12
# Two word classes make a feature if they are at most this many classes apart.
_PAIR_DISTANCE = 5
# An English word is cut to this many letters, which joins most of its forms.
_STEM = 5
_NOT_WORDS = {",", "?", *CUE_MARKS.values()}


def passages(text: str) -> list[Passage]:
    """Return a marked text's sentences, and each two short ones that follow each other."""
    sentences = [tuple(_TOKEN.findall(sentence)) for sentence in _SENTENCE.findall(text)]
    sentences = [sentence for sentence in sentences if sentence]
    windows = [
        sentence[start : start + _WINDOW]
        for sentence in sentences
        for start in range(0, max(1, len(sentence) - _OVERLAP), _WINDOW - _OVERLAP)
    ]
    pairs = [(*a, ",", *b) for a, b in pairwise(sentences) if len(a) + len(b) < _WINDOW]
    return list(dict.fromkeys(windows + pairs))


def could_alert(passage: Passage) -> bool:
    """Without a word about life, the body, medicine or danger, any high score would be chance."""
    return not _NEEDED.isdisjoint(_word_classes(passage))


def features(passage: Passage) -> set[str]:
    """The n-grams leave punctuation out, since speech input has none."""
    words = ["^", *(token[:_STEM] for token in passage if token not in _NOT_WORDS), "$"]
    classes = list(_word_classes(passage))
    return {
        *words[1:-1],
        *map(" ".join, pairwise(words)),
        *map(" ".join, zip(words, words[1:], words[2:], strict=False)),
        *(f"<{name}>" for name in classes),
        *(f"<{a} {b}>" for a, b in pairwise(["^", *classes, "$"])),
        *(f"<{a} {b} {c}>" for a, b, c in zip(classes, classes[1:], classes[2:], strict=False)),
        *(
            f"<{first} ~ {second}>"
            for at, first in enumerate(classes, 1)
            for second in classes[at : at + _PAIR_DISTANCE]
        ),
    }


def feature_value(passage: Passage) -> float:
    """Each feature of a longer passage counts for less, so that weak ones do not add up."""
    return (1 + len(passage) / 8) ** -0.5


def _word_classes(tokens: Passage) -> Iterator[str]:
    words_by_first_token, at = _lexicon(), 0
    while at < len(tokens):
        for word, name in words_by_first_token.get(tokens[at], ()):
            if tokens[at : at + len(word)] == word:
                yield name
                at += len(word) - 1
                break
        at += 1


@cache
def _lexicon() -> dict[str, Sequence[tuple[Passage, str]]]:
    """Return the words that begin with each token, longest first, with their classes."""
    names: dict[Passage, str] = {
        tuple(_TOKEN.findall(word.replace("_", " "))): name
        for name, words in _WORDS["classes"].items()
        for word in normalize(words).split()
    }
    names |= {(token,): token for token in ("_", *_NOT_WORDS)}
    lexicon: dict[str, list[tuple[Passage, str]]] = {}
    for word in sorted(names, key=len, reverse=True):
        lexicon.setdefault(word[0], []).append((word, names[word]))
    return dict(lexicon)
