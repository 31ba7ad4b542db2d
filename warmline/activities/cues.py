"""Reading a speaker's turn by its words: what it asks for, and which likely answer it gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from warmline.activities.activity import Answer
from warmline.activities.lines import read_package_yaml
from warmline.language import HAN, in_script, normalize, tokenize

_FILE = read_package_yaml("cues.yaml")
TROUBLES: tuple[str, ...] = tuple(_FILE["troubles"])
QUESTIONS: tuple[str, ...] = tuple(_FILE["questions"])
SUBJECTS: tuple[str, ...] = tuple(_FILE["subjects"])
_RULES = {
    name: rules
    for section in ("grammar", "replies", "stuck", "troubles", "questions", "subjects")
    for name, rules in _FILE[section].items()
}
_MAX_CHARACTERS = 4000
_MAX_PHRASE_LENGTH = 6
# A yes that is shorter than this, without its repeats, says nothing else.
_BARE_YES_LENGTH = 5
_MURMURED_YES = re.compile("嗯+|mm+|m+h+m+|uhhuh")
# A question keeps its mark.
_CLAUSE_END = re.compile(r"[,.!;:。、~—\"“”「」()]|(?<=\?)|\bbut\b|但是|可是|不过|但系| - ")
# Speech recognisers put spaces between Chinese words.
_SPACE_IN_CHINESE = re.compile(f"(?<={HAN.pattern}) (?={HAN.pattern})")
# People often type without apostrophes.
_CONTRACTION = re.compile(r"\b((?:do|does|did|ca|wo|is|was|have|could|would)n(?=t\b)|i(?=m\b))")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    rules = (normalize(_expand(rule)) for rule in _RULES[name])
    return re.compile(
        "|".join(r if HAN.search(r) else rf"(?<![\w'])(?:{r})(?![\w'])" for r in rules)
    )


def _expand(rule: str) -> str:
    for name, words in _FILE["words"].items():
        rule = rule.replace(f"<{name}>", f"(?:{words})")
    return rule


def _clean(text: str) -> str:
    return _CONTRACTION.sub(r"\1'", _SPACE_IN_CHINESE.sub("", normalize(text)))


class Cues:
    def __init__(self, text: str) -> None:
        self._text = text[-_MAX_CHARACTERS:]
        text = _clean(self._text.replace("\n", ","))
        self.tokens = tokenize(text)
        self.length = _length(self.tokens)
        self._clauses = [clause.strip() for clause in _CLAUSE_END.split(text)]
        bare = (_pattern("padding").sub("", clause).strip(" ?") for clause in self._clauses)
        self._bare = [" ".join(clause.split()) for clause in bare if tokenize(clause)]

    @property
    def is_empty(self) -> bool:
        """Whether it is silence, or only a sound such as "mm"."""
        return not self._bare

    @property
    def is_bare_yes(self) -> bool:
        return self.has("yes") and _length(set(self.tokens)) < _BARE_YES_LENGTH

    @property
    def agrees(self) -> bool:
        """Whether it is a yes, given that a yes or a no was asked for. Then "mm" is one."""
        return self.yes_or_no == "yes" or bool(_MURMURED_YES.fullmatch("".join(self.tokens)))

    @property
    def stuck(self) -> str | None:
        """Name the reason that it gives for having no answer."""
        return self.first_of(_FILE["stuck"])

    @property
    def named(self) -> tuple[str, str] | None:
        """Return "kin" or "name" and its word, if the turn names exactly one person."""
        text = in_script(self._text, "simplified")
        people = {
            (kind, match[match.lastindex or 0])
            for kind, rules in _FILE["names"].items()
            for rule in rules
            for match in re.finditer(_expand(rule), text)
        }
        return people.pop() if len(people) == 1 else None

    @property
    def is_negative(self) -> bool:
        return any(map(_is_negated, self._bare))

    @property
    def is_question(self) -> bool:
        return any(_pattern("asking").search(_pattern("tag").sub("", c)) for c in self._clauses)

    @property
    def asks_to_stop(self) -> bool:
        """A goodbye in the middle of a long story was said by someone in it."""
        return any(map(_pattern("stop").search, self._bare[:2] + self._bare[-2:])) and self.has(
            "stop"
        )

    @property
    def is_aside(self) -> bool:
        """Whether it may be about something else, supposing that it gives no likely answer."""
        if self.has("preference"):
            return False
        words = sum(map(_length, map(tokenize, self._bare)))
        return words > _MAX_PHRASE_LENGTH or self.has("sentence")

    def has(self, name: str) -> bool:
        """Whether a clause has one of that name's phrases, and does not deny it."""
        return any(
            not _pattern("denial").search(clause[: match.start()].rstrip()[-40:])
            for clause in self._bare
            for match in _pattern(name).finditer(clause)
        )

    def first_of(self, names: Sequence[str]) -> str | None:
        return next(filter(self.has, names), None)

    def button(self, answers: Sequence[Answer]) -> Answer | None:
        """Return the answer of which the turn is exactly the label, or another of the words."""
        words = ((answer, word) for answer in answers for word in answer.words)
        return next((a for a, word in words if tokenize(_clean(word)) == self.tokens), None)

    def mentioned(self, answers: Sequence[Answer]) -> list[Answer]:
        """Return the answers that a clause names without a negation.

        An answer with a word for yes or for no is also given by any other way to say that.
        """
        named = {answer for clause in self._clauses for answer in _named_in(clause, answers)}
        if not named and (name := self.yes_or_no):
            named = {a for a in answers if name in map(_yes_or_no, a.words)}
        return [answer for answer in answers if answer in named]

    def rejects(self, answers: Sequence[Answer]) -> bool:
        """Whether a clause names one of the answers with a negation."""
        return any(any(_named_in(clause, answers, negated=True)) for clause in self._clauses)

    @property
    def yes_or_no(self) -> str | None:
        if self.stuck:
            return None
        if self.has("no"):
            return "no"
        return "yes" if self.has("yes") and not self.is_negative else None


def _length(tokens: Iterable[str]) -> float:
    """In Chinese characters. An English word says about as much as one and a half."""
    return sum(1 if HAN.match(token) else 1.5 for token in tokens)


@cache
def _yes_or_no(word: str) -> str | None:
    return Cues(word).yes_or_no


def _is_negated(clause: str) -> bool:
    return bool(_pattern("negation").search(_pattern("not_negation").sub(" ", clause)))


def _named_in(clause: str, answers: Sequence[Answer], negated: bool = False) -> Iterator[Answer]:
    # The longest word is taken out first, so that "ice cream" is not also "cream".
    words = sorted(((w, a) for a in answers for w in a.words), key=lambda pair: -len(pair[0]))
    named, rest = [], clause
    # In a long clause, one character is more likely part of another word.
    is_long = len(clause) > _MAX_PHRASE_LENGTH + 1
    for word, answer in words:
        # 好 is in too many other words, and "no" in too many other answers.
        if not _yes_or_no(word) and not (is_long and HAN.fullmatch(word)):
            rest, count = re.subn(_word_pattern(word), " ", rest)
            named += [answer] * count
    if _is_negated(rest) == negated:
        yield from named


@cache
def _word_pattern(word: str) -> str:
    body = r"\W?".join(map(re.escape, tokenize(_clean(word))))
    return body if HAN.search(word) else rf"(?<![a-z\d]){body}(?:e?s)?(?![a-z\d])"
