"""Telling what a text denies from what it affirms. Similar words and vectors both miss that."""

import re
from functools import lru_cache

from warmline.language import normalize, tokenize
from warmline.tfidf import CLAUSE

# Questions such as 好不好 and 吃了没有, and set phrases that deny nothing.
_NOT_NEGATION = re.compile(
    r"(.)[不没唔冇]\1|[了过咗][没未]有?[啊呀呢]?$|不[错少过然得]|差不多|没想到|[对了]不[起住]|要不|"
    "唔[该错]|冇错|特别|别[人的]"
)
# In 睡不着 the verb before the negator is denied too.
_NEGATED = re.compile(
    r"(?:\w(?=[不唔][着了动起下清见到住好惯上出来进懂完]))?[不没别未唔冇]\w{1,3}"
    r"|(?:\b(?:not|no|never|nobody|cannot)|n't)(?: \w+){1,3}"
)
# A question that its speaker answers with a bare no: 考上了？没有。
_ANSWERED_NO = re.compile(r"(?<!\w)(\w+)\? ?(?:没有?|冇|不是|唔系)(?!\w)")
_IGNORED = frozenset(
    [*"不没别未唔冇有我你您他她的了得是啊呀啦也都还就很太人", "a", "the", "to", "i", "me"]
)


@lru_cache(maxsize=64)  # One turn is compared with many cues and keywords.
def polarity(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """Return the tokens that the text only affirms, and those that it only denies."""
    text = normalize(text)
    affirmed, denied = set(), set(tokenize(" ".join(_ANSWERED_NO.findall(text))))
    for clause in CLAUSE.findall(_ANSWERED_NO.sub("", text)):
        clause = _NOT_NEGATION.sub(" ", clause)
        denied.update(tokenize(" ".join(_NEGATED.findall(clause))))
        affirmed.update(tokenize(_NEGATED.sub(" ", clause)))
    return frozenset(affirmed - denied - _IGNORED), frozenset(denied - affirmed - _IGNORED)


def contradicts(text: str, other: str) -> bool:
    """Whether one of them denies something that the other affirms."""
    (affirmed, denied), (other_affirmed, other_denied) = polarity(text), polarity(other)
    return bool(affirmed & other_denied or denied & other_affirmed)
