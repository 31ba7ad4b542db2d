"""Detecting an emergency: by a home's phrases, by rules that are certain, and by a classifier."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from warmline.alerts import ALERT_KINDS
from warmline.alerts.classifier import trained_classifier
from warmline.alerts.context import mark_cues, unmarked
from warmline.alerts.questions import restated
from warmline.alerts.rules import clean, pattern

# A long message is read in windows. That keeps the time linear whatever the text, and lets other
# threads run, since Python holds its global lock for the whole of one search.
_WINDOW, _OVERLAP = 2000, 200
_TO_LAST_SENTENCE_END = re.compile(r".*[.!?;。！？；]", re.DOTALL)
_KINDS_WITH_RULES = ("self_harm", "medical")


class AlertDetector:
    """``phrases`` holds a home's own, by kind. It is thread-safe."""

    def __init__(self, phrases: Mapping[str, Sequence[str]] | None = None) -> None:
        self._phrases = {kind: [*map(clean, texts)] for kind, texts in (phrases or {}).items()}
        own_kinds = [kind for kind in self._phrases if kind not in ALERT_KINDS]
        self._by_priority = [ALERT_KINDS[0], *own_kinds, *ALERT_KINDS[1:]]
        self._classifier = trained_classifier()

    def find(self, text: str, before: str = "") -> str | None:
        """Read the whole of a turn for an alert. ``before`` is the listener's turn before it."""
        windows = [*map(clean, _windows(text))]
        windows.append(restated(windows[0], clean(before[-_WINDOW:])))
        found = {kind for window in windows if window for kind in self._kinds_in(window)}
        return self.most_urgent(found)

    def most_urgent(self, kinds: Iterable[str]) -> str | None:
        return min(kinds, key=self._by_priority.index, default=None)

    def _kinds_in(self, text: str) -> Iterator[str]:
        for kind, phrases in self._phrases.items():
            if any(phrase in text for phrase in phrases):
                yield kind
        marked = mark_cues(text)
        yield from (kind for kind in _KINDS_WITH_RULES if pattern(kind).search(unmarked(marked)))
        yield from self._classifier.kinds(marked)


def _windows(text: str) -> Iterator[str]:
    """Each window ends with a sentence if it can, and otherwise overlaps the next."""
    start = 0
    while len(text) - start > _WINDOW:
        end = start + _WINDOW
        sentences = _TO_LAST_SENTENCE_END.match(text, end - _WINDOW // 2, end)
        yield text[start : sentences.end() if sentences else end]
        start = sentences.end() if sentences else end - _OVERLAP
    yield text[start:]
