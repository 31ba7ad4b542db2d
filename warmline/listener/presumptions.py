"""What a reply takes for granted. It was said in another conversation, and may not hold here."""

import re
from collections.abc import Sequence

import numpy as np

from corpora.conversation import Turn
from warmline.language import folded
from warmline.listener.bank import Entry
from warmline.listener.search import Scores

_EITHER = r"老伴|爱人|朋友|孩子|邻居|\b(?:friend|partner|spouse|neighbou?r|cousin|child|baby)\b"
# A pronoun in a reply, and the words of a conversation that give it someone to stand for.
_SOMEONE = [
    (re.compile(pronoun), re.compile(f"{pronoun}|{person}|{_EITHER}"))
    for pronoun, person in (
        (
            r"她(?!们)|\b(?:she|her)\b",
            r"[妈娘母女姐妹妻婆奶姥姨婶嫂媳姑]|太太|\b(?:wife|m[ou]m|\w*mother|\w*daughter|sister|"
            r"aunt|niece|grandma|girl\w*|lady|woman)\b",
        ),
        (
            r"(?<![其吉])他(?!们)|\b(?:he|him|his)\b",
            r"[爸爹父哥弟夫爷叔伯舅婿男]|儿子|孙(?!女)|老[头公]|先生|\b(?:husband|dad|\w*father|"
            r"(?:grand)?son|brother|uncle|nephew|grandpa|boy\w*|guy|man)\b",
        ),
    )
]
_QUESTION = re.compile(r"\?|(?:吗|哪[儿里天]?|哪一天|几[点号]|礼拜几|星期几|什么时候)[了呀啊]?\W*$")
_RECENT = 4


class Presumptions:
    def __init__(self, entries: Sequence[Entry]) -> None:
        replies = [entry.text.lower() for entry in entries]
        self._needs = [np.array([bool(word.search(r)) for r in replies]) for word, _ in _SOMEONE]
        self._answers = np.array([bool(e.cues) and all(map(_asks, e.cues)) for e in entries])

    def unmet(self, turns: Sequence[Turn]) -> Scores:
        """[entries]: 1 where a reply speaks of nobody mentioned, or answers a question unasked."""
        said = " ".join(folded(turn.text) for turn in turns[-_RECENT:])
        unmet = self._answers * (not _asks(turns[-1].text))
        for needs, (_, person) in zip(self._needs, _SOMEONE, strict=True):
            unmet = np.logical_or(unmet, needs * (not person.search(said)))
        return np.asarray(unmet, np.float64)


def _asks(text: str) -> bool:
    return bool(_QUESTION.search(folded(text)))
