"""A bank's reply that answers whole situations or stances, as its cues describe it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from warmline.language import normalize
from warmline.listener.bank import BankEntry
from warmline.listener.mandarin import as_mandarin
from warmline.listener.negation import contradicts
from warmline.listener.situations import MIN_EXAMPLE_CUES, cue_columns, keywords_of


class GeneralReply(NamedTuple):
    text: str
    cues: Mapping[int, int]  # how many of its cues are in each column that it fits
    keywords: Sequence[str]

    @classmethod
    def of(cls, entry: BankEntry) -> "GeneralReply":
        cues = Counter(cue_columns()[cue] for cue in entry.cues if cue in cue_columns())
        return cls(entry.text, cues, keywords_of(entry))

    def is_written_for(self, column: int) -> bool:
        return self.cues[column] >= MIN_EXAMPLE_CUES

    def may_answer(self, text: str) -> bool:
        """One with keywords answers only a text that affirms one of them."""
        said = _both_wordings(text)
        return not self.keywords or any(
            word in said and not contradicts(text, word) for word in self.keywords
        )


@lru_cache(maxsize=1)  # One turn is compared with many replies.
def _both_wordings(text: str) -> str:
    return f"{normalize(text)} {as_mandarin(text)}"
