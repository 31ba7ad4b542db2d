"""Deciding whether the words around an alarming phrase make it a denial, a worry or a memory.

Such words cancel only a phrase that they govern. Speech input has no punctuation, so a new subject
also ends their scope. Where the grammar allows both readings, the phrase alerts. The quoted names
are sections of `alert_rules.yaml`.
"""

import re

from warmline.alerts.rules import pattern

# This replaces a figure of speech, or a phrase that was cancelled.
MASK = "_"
_CONTEXT_CHARACTERS = 80
_SENTENCE_END = re.compile("[.!?;]")
_CLAUSE_END = re.compile("[,了咗过系]")
# A cleaned text has no capitals, so these can mark where a cue begins.
CUE_MARKS = {"self_harm_cues": "S", "medical_cues": "M"}


def mark_cues(text: str) -> str:
    """Mask a cleaned text's figures of speech and cancelled cues, and mark the cues that stand."""
    text = pattern("figures").sub(MASK, text)
    for section, mark in CUE_MARKS.items():
        position = 0
        while match := pattern(section).search(text, position):
            start, end = match.span()
            context = PhraseContext(match)
            # Talk of self-harm counts even when it is about the past, or about a fear.
            is_medical = section == "medical_cues"
            if context.is_denied() or (is_medical and (context.is_worry() or context.is_memory())):
                text, position = text[:start] + MASK + text[end:], start + 1
            else:
                text, position = text[:start] + mark + text[start:], end + 1
    return text


def unmarked(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, CUE_MARKS.values())))


class PhraseContext:
    def __init__(self, match: re.Match[str]) -> None:
        text, (start, end) = match.string, match.span()
        self.phrase = match[0]
        # ``before`` stays within the phrase's sentence, but ``after`` may run into the next.
        self.before = _SENTENCE_END.split(text[max(0, start - _CONTEXT_CHARACTERS) : start])[-1]
        self.after = text[end : end + _CONTEXT_CHARACTERS]

    def is_denied(self) -> bool:
        if self._is_cry_for_help() or pattern("subjects").match(self.phrase):
            return False
        return self._follows("denials")

    def is_worry(self) -> bool:
        if self._asks_for_help():
            return False
        if self._follows("conditions"):
            return True
        if not self._follows("fears"):
            return False
        if pattern("consequences").match(self.after):
            return True
        # 我怕摔倒 is a worry, but 我好怕我摔倒了 and 好惊心口好痛 are each two clauses.
        has_happened = (self.phrase + self.after[:1]).endswith(("了", "咗"))
        if self._follows("subjects") and (has_happened or self._is_symptom()):
            return False
        return not (self._follows("exclaimed_fears") and self._is_distress())

    def is_memory(self) -> bool:
        if not (dates := list(pattern("long_ago").finditer(self.before))):
            return False
        between = self.before[dates[-1].end() :]
        if self._asks_for_help() or pattern("now").search(between + self.phrase):
            return False
        # Skip the rest of the date, and the first subject: 去年(冬天，我在家里)摔了一跤.
        rest = _strip_leading("time_words", between)
        opens_clause = self._opens_clause(dates[0]) or self._opens_clause(dates[-1])
        if not rest and (opens_clause or not pattern("subjects").search(between + self.phrase)):
            return True
        if pattern("aftermath").search(_SENTENCE_END.split(self.after)[0]):
            return True
        if not opens_clause or pattern("subjects").search(rest + self.phrase):
            return False
        # The phrase may continue a story that was itself a memory: 去年摔了一跤，爬不起来.
        if pattern("story_links", at_end=True).search(rest):
            return True
        if self._is_symptom():
            return "," not in rest and bool(pattern("habits", at_end=True).search(rest))
        has_new_clause = _CLAUSE_END.search(rest) or "是" in between
        return not (has_new_clause and self._is_distress())

    def _follows(self, section: str) -> bool:
        """Whether one of the section's rules matches just before the phrase."""
        return bool(pattern(section, at_end=True).search(self.before))

    def _opens_clause(self, date: re.Match[str]) -> bool:
        """A date that closes its clause, as in "she died last year", applies to nothing later."""
        leading = self.before[: date.start()].rpartition(",")[2]
        if not date[0].isascii():
            return not leading.endswith(("是", "系"))
        return not _strip_leading("openings", leading)

    def _is_cry_for_help(self) -> bool:
        return bool(pattern("cries").match(self.phrase)) and not self._follows("quoting")

    def _asks_for_help(self) -> bool:
        return self._is_cry_for_help() or bool(pattern("pleas").search(self.after))

    def _is_symptom(self) -> bool:
        """A symptom, unlike an event such as a fall, is taken to hold now unless it is dated."""
        return not pattern("events").search(self.phrase)

    def _is_distress(self) -> bool:
        return bool(pattern("distress").search(self.phrase + self.after))


def _strip_leading(section: str, text: str) -> str:
    text = text.lstrip(" ,")
    while match := pattern(section).match(text):
        text = text[match.end() :].lstrip(" ,")
    return text
