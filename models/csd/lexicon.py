"""CSD's dictionaries and η values. They are computed beforehand: this package never runs Jiagu."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise, repeat
from pathlib import Path
from typing import Literal

Dictionary = Literal["keyword", "emotion"]
LONGEST_ENTITY = 4
_SENTENCE_ENDS = frozenset("。？！…?!")


@dataclass(frozen=True, slots=True)
class Analysis:
    """An utterance's words, which join to exactly its text, and each word's η."""

    words: tuple[str, ...]
    eta_emotion: tuple[float, ...]  # equation 5
    eta_keyword: tuple[float, ...]  # equation 6
    # The score of every span of 1, 2, 3 and 4 words, and then of every sentence.
    sentiment: tuple[float, ...] = ()

    def word_indices(self, offsets: Sequence[int]) -> list[int]:
        """The index of the word at each character offset."""
        boundaries = list(accumulate(map(len, self.words[:-1])))
        return [bisect_right(boundaries, offset) for offset in offsets]

    def token_etas(self, offsets: Sequence[int]) -> dict[str, list[float]]:
        """Both η values for tokens that start at ``offsets``. A token takes its word's."""
        words = self.word_indices(offsets)
        return {
            "emotion": [self.eta_emotion[word] for word in words],
            "keyword": [self.eta_keyword[word] for word in words],
        }


def word_spans(count: int, size: int) -> list[range]:
    """Every run of ``size`` words among ``count``."""
    return [range(start, start + size) for start in range(count - size + 1)]


def sentences(words: Sequence[str]) -> list[range]:
    """Each sentence's span of words, including its closing punctuation."""
    closes = [word[-1] in _SENTENCE_ENDS for word in words]
    ends = [i for i in range(1, len(words)) if closes[i - 1] and not closes[i]]
    bounds = [0, *ends, len(words)] if words else []
    return [range(start, end) for start, end in pairwise(bounds)]


def text_of(words: Sequence[str], span: range) -> str:
    return "".join(words[span.start : span.stop])


@dataclass
class Lexicon:
    """Both dictionaries, from the training split. Scores are kept so that λ_emo can be swept."""

    keywords: set[str] = field(default_factory=set)
    entity_sentiment: dict[str, float] = field(default_factory=dict)
    sentence_sentiment: dict[str, float] = field(default_factory=dict)

    def entries(
        self,
        dictionary: Dictionary,
        words: Sequence[str],
        threshold: float,
        sentiment: Sequence[float] = (),
    ) -> list[list[range]]:
        """The dictionary's entries in ``words``: spans of 1, 2, 3 and 4 words, then sentences.

        ``sentiment`` is their ``Analysis``'s. It supplies what a large corpus's dictionary omits.
        """
        runs = [word_spans(len(words), size) for size in range(1, LONGEST_ENTITY + 1)]
        if dictionary == "keyword":
            is_keyword = [word in self.keywords for word in words]
            matches = [[s for s in spans if all(is_keyword[i] for i in s)] for spans in runs]
            return [*matches, [s for s in sentences(words) if any(is_keyword[i] for i in s)]]

        own = chain(sentiment, repeat(0.0))

        def emotional(spans: list[range], scores: dict[str, float]) -> list[range]:
            return [
                s for s in spans if max(next(own), scores.get(text_of(words, s), 0)) > threshold
            ]

        matches = [emotional(spans, self.entity_sentiment) for spans in runs]
        return [*matches, emotional(sentences(words), self.sentence_sentiment)]

    def save(self, file: Path, threshold: float) -> None:
        """Write the entries in use. Sentences are left out, since they would quote the corpus."""
        emotional = {
            text: round(p, 3) for text, p in self.entity_sentiment.items() if p > threshold
        }
        record = {"keyword": sorted(self.keywords), "emotion": dict(sorted(emotional.items()))}
        file.write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")

    @classmethod
    def load(cls, file: Path) -> "Lexicon":
        record = json.loads(file.read_text(encoding="utf-8"))
        return cls(set(record["keyword"]), record["emotion"])
