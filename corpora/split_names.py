"""Deciding whether the name of a file, folder or sheet says which split it holds.

Care homes name files after residents and events, so "Val Smith" and "blood test" are not splits.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from corpora.read_report import ReadReport, excerpt

_LETTER = "a-zß-ɏ"
_SPLIT_WORDS = {
    split: re.compile(f"(?<![{_LETTER}])({english})(?![{_LETTER}])|{chinese}", re.IGNORECASE)
    for split, english, chinese in (
        ("train", "train(ing)?(set)?", "[训訓][练練]集"),
        ("valid", "(val|valid|validation|dev)(set)?", "[验驗][证證]集"),
        ("test", "test(ing)?(set)?", "[测測][试試]集"),
    )
}
# These words are usual in the names of datasets' files, so they do not count against a split.
_DATASET_WORDS = re.compile(
    r"data(set)?|set|split|part|of|v|my|our|all|full|small|new|final|raw|clean(ed)?|sample|official"
    r"|excerpt|corpus|dialog(ue)?s?|conversations?|labell?ed|human|zh|cn|en|csconv|cped"
    r"|lccc|base|large|[数數][据據]"
)
_FIRST_NAMES = ("val", "dev")
_UNAMBIGUOUS_WORDS = ("train", "valid")
# A date among ordinary words, as in "Test 2024-03-01", marks the record of an event.
_DATE = re.compile(r"\d+[-.]\d+[-.]\d+")


class _Match(NamedTuple):
    """A split's word in a name, the text after it, and the words that suggest another meaning."""

    split: str
    word: str
    after: str
    other_words: list[str]


def _match(name: str) -> _Match | None:
    hits = [(split, hit) for split, word in _SPLIT_WORDS.items() if (hit := word.search(name))]
    if len(hits) != 1:
        return None
    split, hit = hits[0]
    words = re.findall(r"[^\W\d_]+", f"{name[: hit.start()]} {name[hit.end() :]}".casefold())
    others = [word for word in words if not _DATASET_WORDS.fullmatch(word)]
    dates = _DATE.findall(name) if " " in name else []
    return _Match(split, hit[0], name[hit.end() :], others + dates)


def split_word(text: str) -> str | None:
    """Return the split whose word is in ``text``. A user's own names need ``split_of_name``."""
    match = _match(text)
    return match.split if match else None


def read_split(value: str | None, report: ReadReport, number: int) -> str | None:
    """Read the value of a ``split`` column or key."""
    split = split_word(value) if value else None
    if value and not split:
        report.problem(f"the split {excerpt(value)} is not train, valid or test.", number)
    return split


def split_of_name(name: str, siblings: Collection[str], report: ReadReport) -> str | None:
    """Return the split that a file's, folder's or sheet's name gives, judged with its siblings."""
    match = _match(name)
    if match is None:
        return None
    word, has_spaces = match.word.lower(), " " in name
    if not word.isascii():
        # In 训练集体操, "group exercise training", the last character starts the next word.
        is_split = not match.other_words or not re.match("[一-鿿]", match.after)
    elif word in _FIRST_NAMES:
        # "val" alone is a resident when the files beside it are named after residents.
        is_alone = re.findall("[a-z]+", name.lower()) == [word]
        is_person = match.word.istitle() or (is_alone and not all(map(_match, siblings)))
        is_split = not match.other_words and not is_person
    else:
        is_suffix = word in _UNAMBIGUOUS_WORDS and not match.after and not has_spaces
        is_split = not match.other_words or is_suffix or word.endswith("set")
    if is_split or any(_is_pair(match, other) for other in map(_match, siblings) if other):
        return match.split
    if has_spaces or not word.isascii() or (word in _FIRST_NAMES and match.word.istitle()):
        report.note("Did not take a name for a split, though it holds a split's word")
    else:
        report.problem(
            f"cannot tell whether {match.word!r} in the name {name!r} means the {match.split} "
            f"split. If it does, rename it {match.split!r}. If not, write the name as ordinary "
            "words, as in 'Val Smith' or 'Mary blood test'."
        )
    return None


def _is_pair(one: _Match, other: _Match) -> bool:
    """Whether two names differ only in their split, as visits_train and visits_test do."""
    is_clear = one.word.lower() in _UNAMBIGUOUS_WORDS or other.word.lower() in _UNAMBIGUOUS_WORDS
    return is_clear and one.split != other.split and one.other_words == other.other_words
