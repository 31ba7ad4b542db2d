"""Reading a speaker's turn by its words: what it asks for, and which likely answer it gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from warmline.activities.activity import Answer, Step
from warmline.activities.lines import read_package_yaml
from warmline.language import HAN, in_script, normalize, tokenize

_FILE = read_package_yaml("cues.yaml")
TROUBLES: tuple[str, ...] = tuple(_FILE["troubles"])
QUESTIONS: tuple[str, ...] = tuple(_FILE["questions"])
SUBJECTS: tuple[str, ...] = tuple(_FILE["subjects"])
# The subjects that greet a story. They are the last in the file.
REACTIONS = SUBJECTS[SUBJECTS.index("glad") :]
TOPICS: tuple[str, ...] = tuple(_FILE["topics"])
PLANS: tuple[str, ...] = tuple(_FILE["plans"])
_RULES = {
    name: rules
    for section in _FILE
    if section not in ("words", "names")
    for name, rules in _FILE[section].items()
}
# What these match needs nothing said back: the session's next turn answers it.
_FORMULAS = (*_FILE["replies"], *_FILE["stuck"])
_MAX_CHARACTERS = 4000
_MAX_PHRASE_LENGTH = 6
_MURMURED_YES = re.compile("嗯+|mm+|m+h+m+|uhhuh")
# A question keeps its mark.
_CLAUSE_END = re.compile(
    r"[,.!;:。、~—\"“”「」()]|(?<=\?)|\bbut\b|但是|可是|不过(?![节年])|但系| - "
)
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
        return self.yes_or_no == "yes" and not self.news(None)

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
    def festival(self) -> str:
        """Name the festival that a question is about. 是不是过年 does not deny it."""
        return next(n for n in _FILE["festivals"] if self.mentions(n))

    @property
    def is_negative(self) -> bool:
        return any(map(_is_negated, self._bare))

    @property
    def is_question(self) -> bool:
        return any(_pattern("asking").search(c) and not _is_tag(c) for c in self._clauses)

    @property
    def is_tag(self) -> bool:
        return any(map(_is_tag, self._bare))

    @property
    def asks_to_stop(self) -> bool:
        """A goodbye in the middle of a long story was said by someone in it."""
        return any(map(_pattern("stop").search, self._bare[:2] + self._bare[-2:])) and self.has(
            "stop"
        )

    def news(self, step: Step | None) -> float:
        """Measure the words that are no formula, no small word, and not from ``step``."""
        length = 0.0
        for clause in self._bare:
            if _is_tag(clause):
                continue
            rest = _without(clause, _FORMULAS)
            # "I don't like it" answers a step, but "I don't eat" and "I don't go out" say more.
            is_denial = _is_negated(rest) and not _pattern("liking").search(rest)
            if step and (not is_denial or any(_named_in(rest, step.answers, negated=True))):
                words = (word for answer in step.answers for word in answer.words)
                for word in sorted(words, key=len, reverse=True):
                    rest = re.sub(_word_pattern(word), " ", rest)
                rest = _without(
                    rest, ("liking", "opinion", "small"), f"{step.prompt} {step.easier}"
                )
            else:
                rest = _without(rest, ["small"])
            length += _length(tokenize(rest))
        return length

    def has(self, name: str) -> bool:
        """Whether a clause has one of that name's phrases, and does not deny it."""
        return any(
            not _pattern("denial").search(clause[: match.start()].rstrip()[-40:])
            for clause in self._bare
            for match in _pattern(name).finditer(clause)
        )

    def mentions(self, name: str) -> bool:
        """Whether a clause has one of that name's phrases, denied or not."""
        return any(map(_pattern(name).search, self._bare))

    def affirms(self, name: str) -> bool:
        """Whether a clause with no negation at all has one of that name's phrases."""
        return any(_pattern(name).search(c) and not _is_negated(c) for c in self._bare)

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


def _is_tag(clause: str) -> bool:
    return bool(_pattern("tag").search(clause.rstrip("? ") + "?"))


def _without(clause: str, names: Sequence[str], prompt: str = "") -> str:
    """Blank what those rules match, and what ``prompt`` has. They may overlap."""
    spans = [match.span() for name in names for match in _pattern(name).finditer(clause)]
    tokens = tokenize(prompt)
    spans += [word.span() for word in re.finditer("[a-z']+", clause) if word[0] in tokens]
    # A Chinese word is found as a pair of characters.
    pairs = set(pairwise(tokens))
    spans += [(i, i + 2) for i, pair in enumerate(pairwise(clause)) if pair in pairs]
    for start, end in spans:
        clause = clause[:start] + " " * (end - start) + clause[end:]
    return clause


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
