"""Finding what a turn says beyond a plain answer, and saying it back in the speaker's own words.

Lists of phrases cannot understand a story or a worry, but its own words suit it whatever it meant.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from warmline.activities.activity import Step, Variety
from warmline.activities.cues import QUESTIONS, TROUBLES, Cues
from warmline.language import HAN

_MAX_CHARACTERS, _MAX_CLAUSES = 600, 20
# How much is said back, in Chinese characters: about twenty English words.
_MAX_LENGTH = 32
# Anything shorter may be a fragment, which is kept whole.
_MIN_SENTENCE, _MIN_CLAUSE = 9, 5
_CLAUSE = re.compile(r"(?:[^,.!?;:，。！？；：…\n—]|(?<=\d)[.,:](?=\d)|(?<=Mr)\.|(?<=Mrs)\.)+(\W*)")
_SENTENCE_END = re.compile("[.!?;。！？；…\n]")
_OPENER = re.compile(
    r"^(?:(?:oh|ooh|ah|well|and|but|so|only|though|anyway|mind you|yes|aye)\b\W*"
    r"|[哎唉嗯哦][呀哟]?|但[是係]|可是)+",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(r", (?:mind|dear|love|though|really|please)$")
# Said by the listener, these would change their meaning: a clause with its "I" left out, words to
# the listener, someone else's words, a plea and a rhetorical question.
_NOT_THEIRS = re.compile(
    r"(?i)^(?:had|got|went|used|never|can.t|don.t)\b|(?<!then )\byou|\b(?:said|says),"
    r"|[你您]|[说說話][，：]|(?:别|不要|唔好)[叫让畀]|[哪邊][会能有識]"
)
# An English clause can follow "So" if it starts so. Any other may be a fragment or a name.
_SUBJECT = re.compile(
    r"(?i)(?:i|we|he|she|they|it|there|that|my|our|his|her|their|when|every\w*|nobody|some\w+)\b"
)
_ENGLISH = {
    "i": "you",
    "we": "you",
    "me": "you",
    "us": "you",
    "my": "your",
    "our": "your",
    "ours": "yours",
    "mine": "yours",
    "myself": "yourself",
    "ourselves": "yourselves",
    "i'm": "you're",
    "am": "are",
    "was": "were",
    "wasn't": "weren't",
}
_FIRST_PERSON = re.compile(
    r"(?i)\bi'm\b|\b(?:i|we|me|us|my|ours?|myself|ourselves)\b|(?<!the )(?<!\ba )(?<!coal )\bmine\b"
)
_VERB_AFTER_I = re.compile(r"(?i)(\bi (?:never |always |still |\w+ly )?)(am|wasn't|was)\b")


class Clause(NamedTuple):
    text: str  # as it was written, with its punctuation
    cues: Cues
    news: float  # the length of its words that nothing explains
    is_question: bool

    @classmethod
    def read(cls, text: str, step: Step | None) -> "Clause":
        cues = Cues(text)
        return cls(text, cues, cues.news(step), cues.is_question or bool(cues.first_of(QUESTIONS)))


class Reflection:
    """``step`` is the one that the turn may answer, whose own words are no news."""

    def __init__(self, text: str, step: Step | None) -> None:
        text = "".join(c for c in text[-_MAX_CHARACTERS:] if c.isprintable() or c == "\n")
        texts = [match[0] for match in _CLAUSE.finditer(text.replace("’", "'"))]
        self._clauses = [Clause.read(each, step) for each in texts[-_MAX_CLAUSES:]]
        self.news = sum(clause.news for clause in self._clauses)

    @cached_property
    def plain(self) -> Cues:
        """The clauses with no news, which can be taken at their word."""
        return Cues(",".join(clause.text for clause in self._clauses if not clause.news))

    @property
    def asserted(self) -> Cues:
        """Those of them that ask nothing."""
        return Cues(",".join(c.text for c in self._clauses if not (c.news or c.is_question)))

    @property
    def opening(self) -> str:
        """The first clause, if it has no news: "Marbles", before a story about them."""
        return _join([c for c in self._clauses[:1] if not (c.news or c.is_question)])

    @property
    def last_clause(self) -> str:
        return _join(self._clauses[-1:])

    @property
    def is_one_clause(self) -> bool:
        return not re.search("[,.;，。；]", self.statement)

    @property
    def questions(self) -> list[str]:
        """The questions that are short enough to say back, with the longest last."""
        asked = [c for c in self._clauses if c.is_question and c.cues.length <= _MAX_LENGTH]
        return [_join([clause]) for clause in sorted(asked, key=lambda c: c.cues.length)]

    @property
    def question(self) -> str:
        return "".join(self.questions[-1:])

    @cached_property
    def statement(self) -> str:
        """Return the run of clauses that says most. A few words are kept whole."""
        said = [c for c in self._clauses if not (c.cues.is_empty or c.cues.is_bare_yes)]
        is_short = sum(clause.cues.length for clause in said) < _MIN_SENTENCE
        if is_short and not any(clause.is_question for clause in said):
            return _join(said)
        if not self.news:
            return _join(said) if sum(c.cues.length for c in said) <= _MAX_LENGTH else ""
        # Of two runs that say as much, the later is nearer to the story's point.
        _, start, end = max(self._runs(), default=(0, 0, 0))
        return _join(self._clauses[start:end])

    def _runs(self) -> Iterator[tuple[float, int, int]]:
        clauses = self._clauses
        # A cut in the middle of a sentence may change its sense.
        cuts = [True, *(bool(_SENTENCE_END.search(c.text)) or not c.news for c in clauses)]
        weighty = [bool(c.cues.first_of([*TROUBLES, "hardship"])) for c in clauses]
        for start in (index for index, clause in enumerate(clauses) if clause.news):
            for end in range(start + 1, len(clauses) + 1):
                run = clauses[start:end]
                if run[-1].is_question or sum(c.cues.length for c in run) > _MAX_LENGTH:
                    break
                if run[-1].news:
                    ends = cuts[end] or end == len(clauses) or not clauses[end].news
                    bonus = 8 * (cuts[start] + ends) + 30 * any(weighty[start:end])
                    yield sum(c.news for c in run) + bonus, start, end


def _join(clauses: Sequence[Clause]) -> str:
    text = "".join(re.sub(r"(?<=\w)\n", ", ", c.text) for c in clauses if not c.cues.is_tag)
    text = re.sub('["“”「」]', "", re.sub("[!?]", ".", re.sub("[！？]", "。", text)))
    return re.sub(r"^\W+|\W+$", "", _OPENER.sub("", " ".join(text.split())))


def is_clause(text: str, variety: Variety) -> bool:
    """Whether the words can follow "so" or 原来, as a phrase such as "pear drops" cannot."""
    if variety == "en":
        return bool(_SUBJECT.match(text))
    opening = re.split(r"\W", text)[0]
    is_long = len(text) >= _MIN_SENTENCE and len(opening) >= _MIN_CLAUSE
    return is_long or bool(re.search("[我俺]", opening))


def retell(text: str, variety: Variety) -> str | None:
    """Turn "my dad" into "your dad". Return None for words that can only be quoted."""
    if _NOT_THEIRS.search(text) or bool(HAN.search(text)) == (variety == "en"):
        return None
    if variety != "en":
        you = "您" if variety == "zh" else "你"
        return re.sub("(?<![自忘])[我俺]", you, re.sub("[我俺](?=[们們哋俩倆])", "你", text))
    text = _VERB_AFTER_I.sub(lambda match: match[1] + _ENGLISH[match[2].lower()], text)
    text = _FIRST_PERSON.sub(lambda match: _ENGLISH[match[0].lower()], text)
    return re.sub(r"(?<=\. )y", "Y", _AFTERTHOUGHT.sub("", text))
