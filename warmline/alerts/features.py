"""What the classifier sees of a text: its passages, and each one's n-grams and word classes."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import chain, pairwise, repeat

import yaml

from warmline.alerts.context import CUE_MARKS
from warmline.language import HAN, normalize

Passage = tuple[str, ...]
Feature = tuple[str, ...]
_WORDS = yaml.safe_load((files(__package__) / "alert_words.yaml").read_text(encoding="utf-8"))
_NEEDED = {f"<{name}>" for name in _WORDS["needed"].split()}
_TOKEN = re.compile(HAN.pattern + r"|[a-z0-9]+|[A-Z_,?]")
# "He'll" and "she'll" keep theirs, which parts them from "hell" and "shell".
_APOSTROPHE = re.compile("'(?!s|ll)")
_SENTENCE = re.compile(r"[^.!?;]+\??")
# A few alarming words would be lost in a long sentence, so it is read in overlapping windows.
_WINDOW, _OVERLAP = 32, 8
# There, a cue for self-harm is also read with only this many tokens around it.
_BEFORE_CUE, _AFTER_CUE = 5, 10
# Two sentences are also read as one if they are shorter than this together.
_PAIR_TOKENS = 24
# So is a whole turn that is no longer than this.
_TURN_TOKENS = 44
# Two word classes make a feature if they are this many classes apart.
_PAIR_DISTANCES = range(1, 6)
# An English word is cut to this many letters, which joins most of its forms.
_STEM = 5
_NOT_WORDS = {",", "?", *CUE_MARKS.values()}


def passages(text: str) -> list[Passage]:
    """Return a marked text's sentences, each two short neighbours, and all of it if it is short."""
    sentences = [_tokens(sentence) for sentence in _SENTENCE.findall(text)]
    sentences = [sentence for sentence in sentences if sentence]
    windows = [
        sentence[start : start + _WINDOW]
        for sentence in sentences
        for start in range(0, max(1, len(sentence) - _OVERLAP), _WINDOW - _OVERLAP)
    ]
    windows += [
        sentence[max(0, place - _BEFORE_CUE) : place + _AFTER_CUE]
        for sentence in sentences
        for place, token in enumerate(sentence if len(sentence) > _WINDOW else ())
        if token == CUE_MARKS["self_harm_cues"]
    ]
    pairs = [(*a, ",", *b) for a, b in pairwise(sentences) if len(a) + len(b) < _PAIR_TOKENS]
    whole = tuple(token for sentence in sentences for token in (",", *sentence))[1:]
    return list(dict.fromkeys(windows + pairs + [whole] * (0 < len(whole) <= _TURN_TOKENS)))


def features(passage: Passage) -> Iterable[Feature]:
    """Without a word about life, the body, medicine or danger, a passage has no features.

    Any high score would then be chance. The n-grams leave punctuation out, as speech input does.
    """
    classes = _word_classes(passage)
    if _NEEDED.isdisjoint(classes):
        return ()
    words = ["^", *[token[:_STEM] for token in passage if token not in _NOT_WORDS], "$"]
    return chain(
        zip(words[1:-1]),
        pairwise(words),
        zip(words, words[1:], words[2:], strict=False),
        zip(classes),
        pairwise(["<^>", *classes, "<$>"]),
        zip(classes, classes[1:], classes[2:], strict=False),
        *(zip(classes, repeat("~"), classes[apart:], strict=False) for apart in _PAIR_DISTANCES),
    )


def feature_value(passage: Passage) -> float:
    """Each feature of a longer passage counts for less, so that weak ones do not add up."""
    return (1 + len(passage) / 8) ** -0.6


def _tokens(text: str) -> Passage:
    """Typed English often has no apostrophes, so "can't" and "cant" are one token."""
    return tuple(_TOKEN.findall(_APOSTROPHE.sub("", text)))


def _word_classes(tokens: Passage) -> list[str]:
    """Return the class of each word in the lexicon, taking the longest word at each place."""
    lexicon, classes, start = _lexicon(), [], 0
    while start < len(tokens):
        end, found, following = start + 1, "", start + 1
        while (name := lexicon.get(tokens[start:end])) is not None and end <= len(tokens):
            if name:
                found, following = name, end
            end += 1
        if found:
            classes.append(found)
        start = following
    return classes


@cache
def _lexicon() -> dict[Passage, str]:
    """Return each word's class. The beginning of a longer word has an empty one."""
    classes: dict[Passage, str] = {
        _tokens(word.replace("_", " ")): f"<{name}>"
        for name, words in _WORDS["classes"].items()
        for word in normalize(words).split()
    }
    classes |= {(token,): f"<{token}>" for token in ("_", *_NOT_WORDS)}
    return {word[:end]: "" for word in classes for end in range(1, len(word))} | classes
