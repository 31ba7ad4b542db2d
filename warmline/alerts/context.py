"""Whether the words around an alarming phrase make it a denial, a worry or a memory.

Such words cancel only a phrase that they govern. Speech input has no punctuation, so a new subject
also ends their reach. Where the grammar allows both readings, the phrase alerts.
"""

import re
from dataclasses import dataclass

from warmline.alerts.patterns import pattern

# How many characters on each side of a phrase are read.
_REACH = 80
_SENTENCE_END = re.compile("[.!?;]")
_CLAUSE_END = re.compile("[,了咗过系]")
_AT_END = " ?$"
# What stands in place of a figure of speech, or of a phrase that was cancelled.
MASK = "_"


@dataclass(frozen=True)
class Context:
    # The part of the sentence before the phrase.
    before: str
    phrase: str
    # What follows the phrase, which may run into the next sentence.
    after: str

    @classmethod
    def of(cls, text: str, start: int, end: int) -> "Context":
        before = _SENTENCE_END.split(text[max(0, start - _REACH) : start])[-1]
        return cls(before, text[start:end], text[end : end + _REACH])

    def is_denied(self) -> bool:
        if self._is_cry() or pattern("subjects").match(self.phrase):
            return False
        return bool(pattern("denials", _AT_END).search(self.before))

    def is_worry(self) -> bool:
        if self._is_cry() or pattern("pleas").search(self.after):
            return False
        if pattern("conditions", _AT_END).search(self.before):
            return True
        if not pattern("fears", _AT_END).search(self.before):
            return False
        if pattern("consequences").match(self.after):
            return True
        # 我怕摔倒 is a worry, but 我好怕我摔倒了 and 好惊心口好痛 are each two clauses.
        has_subject = pattern("subjects", _AT_END).search(self.before)
        has_happened = (self.phrase + self.after[:1]).endswith(("了", "咗"))
        is_real = (has_subject and (has_happened or self._is_symptom())) or (
            pattern("exclaimed_fears", _AT_END).search(self.before) and self._is_distress()
        )
        return not is_real

    def is_memory(self) -> bool:
        if not (markers := list(pattern("long_ago").finditer(self.before))):
            return False
        between = self.before[markers[-1].end() :]
        if (
            self._is_cry()
            or pattern("now").search(between + self.phrase)
            or pattern("pleas").search(self.after)
        ):
            return False
        # The rest of the time expression, and the first subject: 去年(冬天，我在家里)摔了一跤.
        rest = _without_leading("time_words", between)
        opens_clause = self._opens_clause(markers[0]) or self._opens_clause(markers[-1])
        if not rest and (opens_clause or not pattern("subjects").search(between + self.phrase)):
            return True
        if pattern("aftermath").search(_SENTENCE_END.split(self.after)[0]):
            return True
        if not opens_clause or pattern("subjects").search(rest + self.phrase):
            return False
        # The next phrase of the same story: 去年摔了一跤，爬不起来.
        if pattern("story_links", _AT_END).search(rest):
            return True
        if self._is_symptom():
            return "," not in rest and bool(pattern("habits", _AT_END).search(rest))
        has_new_clause = _CLAUSE_END.search(rest) or "是" in between
        return not (has_new_clause and self._is_distress())

    def _opens_clause(self, marker: re.Match[str]) -> bool:
        """A time expression that ends its clause, as in "she died last year", dates only that."""
        leading = self.before[: marker.start()].rpartition(",")[2]
        if not marker[0].isascii():
            return not leading.endswith(("是", "系"))
        return not _without_leading("openings", leading)

    def _is_cry(self) -> bool:
        quoted = pattern("quoting", _AT_END).search(self.before)
        return bool(pattern("cries").match(self.phrase)) and not quoted

    def _is_symptom(self) -> bool:
        """A state, unlike an event such as a fall, is taken to hold now unless it is dated."""
        return not pattern("events").search(self.phrase)

    def _is_distress(self) -> bool:
        return bool(pattern("distress").search(self.phrase + self.after))


def _without_leading(section: str, text: str) -> str:
    text = text.lstrip(" ,")
    while found := pattern(section).match(text):
        text = text[found.end() :].lstrip(" ,")
    return text
