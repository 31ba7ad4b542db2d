"""Finding English names by their capitals, their titles and a list of first names."""

import re
from collections.abc import Iterator
from functools import cache

from warmline.deidentification.chinese_names import Span
from warmline.everyday_lines import everyday_lines

_WORD = re.compile(r"(?<![A-Za-zÀ-ÿ'’])(?:O['’])?[A-Za-zÀ-ÿ]{2,}(?![A-Za-zÀ-ÿ]|['’]t)")
TITLES = "mr|mrs|ms|miss|dr|doctor|nurse|sister|father|aunt|auntie|aunty|uncle|grandma|grandpa|nan"
_ALWAYS_BEFORE_NAME = re.compile(r"(?i)\b(?:(?:mrs?|ms|dr)\.?|(?:my|his|her) name(?: is|['’]s)) $")
_OFTEN_BEFORE_NAME = re.compile(
    r"\b(?:wife|husband|son|daughter|called|named|thanks|hello|hi|morning)(?: is| was|,)? $"
)
_INFLECTED = re.compile("(?:ing|ly|ed|[^iuy]s)$")
_SENTENCE_START = re.compile(r"(?:^|[.!?:…\n])[\s\"“'‘(-]*$")
_AS_SUBJECT = re.compile(
    r"(?:['’]s|,| (?:and|is|was|has|had|will|would|never|always|says|said|came|comes|used|made|took"
    r"|brought|gave|told|went|rang|kept|got|left|does|did|can|could|[a-z]+(?:ed|s)|[A-Z][a-z]+))(?![a-z])"
)
_NOT_NAMES = re.compile(
    f"{TITLES}|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|july|august"
    "|(?:septem|octo|novem|decem)ber|christmas|easter|thanksgiving|halloween|new|years?|eve|day|god"
    "|lord|english|french|british|[a-z]+ese|american|im|ive|ok|okay|oh|ah|aw+|wow|well|mum|mom|dad"
    "|one|hm+|m+|u+[hm]+|o+h|whoa|(?:ha)+h?"
)


@cache
def _first_names() -> frozenset[str]:
    from nicknames import NickNamer

    names = NickNamer()
    return frozenset([*names.nickname_lookup, *names.canonical_lookup])


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(word for line in everyday_lines() for word in _WORD.findall(line))


def is_everyday(word: str) -> bool:
    return word.lower() in _everyday_words()


def is_never_a_name(word: str) -> bool:
    return _NOT_NAMES.fullmatch(word.lower()) is not None


def english_names(text: str, lower_case_words: frozenset[str]) -> Iterator[Span]:
    """``lower_case_words`` are those that the corpus writes without a capital."""
    for match in _WORD.finditer(text):
        if _is_name(match, is_everyday(match[0]) or match[0].lower() in lower_case_words):
            yield match.span()


def _is_name(match: re.Match[str], is_ordinary: bool) -> bool:
    word, before = match[0], match.string[max(0, match.start() - 16) : match.start()]
    is_listed = word.lower() in _first_names()
    if _ALWAYS_BEFORE_NAME.search(before):
        return word.istitle() or not is_everyday(word)
    if is_never_a_name(word) or word.isupper():
        return False
    if word.islower():
        return is_listed and not is_everyday(word) and bool(_OFTEN_BEFORE_NAME.search(before))
    if not _SENTENCE_START.search(before):
        return is_listed or not is_ordinary
    # Any word has a capital here, so it must be a first name, or a rare word that does something.
    is_rare = not (is_ordinary or word in _everyday_words() or _INFLECTED.search(word))
    is_subject = bool(_AS_SUBJECT.match(match.string, match.end()))
    return (is_listed and not is_ordinary) or (is_subject and (is_listed or is_rare))
