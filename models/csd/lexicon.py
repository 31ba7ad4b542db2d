"""What CSD knows of words. It arrives as data: this package never runs Jiagu."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Literal

Dictionary = Literal["keyword", "emotion"]
LONGEST_ENTITY = 4
_SENTENCE_ENDS = frozenset("。？！…?!")


@dataclass(frozen=True, slots=True)
class Analysis:
    """An utterance's words, which join to exactly its text, and each word's η."""

    words: tuple[str, ...]
    eta_emotion: tuple[float, ...]
    eta_keyword: tuple[float, ...]


def entities(count: int, size: int) -> list[range]:
    """Every run of ``size`` words among ``count``."""
    return [range(start, start + size) for start in range(count - size + 1)]


def sentences(words: Sequence[str]) -> list[range]:
    """Each sentence's words, with its closing marks."""
    closes = [word[-1] in _SENTENCE_ENDS for word in words]
    ends = [at for at in range(1, len(words)) if closes[at - 1] and not closes[at]]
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
        self, dictionary: Dictionary, words: Sequence[str], threshold: float
    ) -> list[list[range]]:
        """Five lists: the dictionary's entries of one to four words here, and its sentences."""
        runs = [entities(len(words), size) for size in range(1, LONGEST_ENTITY + 1)]
        if dictionary == "keyword":
            known = [word in self.keywords for word in words]
            found = [[span for span in spans if all(known[at] for at in span)] for spans in runs]
            return [*found, [span for span in sentences(words) if any(known[at] for at in span)]]

        def passing(spans: list[range], scores: dict[str, float]) -> list[range]:
            return [span for span in spans if scores.get(text_of(words, span), 0) > threshold]

        found = [passing(spans, self.entity_sentiment) for spans in runs]
        return [*found, passing(sentences(words), self.sentence_sentiment)]

    def save(self, file: Path, threshold: float) -> None:
        """Write the entries in use, less the sentences, which would quote the corpus."""
        emotional = {
            text: round(p, 3) for text, p in self.entity_sentiment.items() if p > threshold
        }
        record = {"keyword": sorted(self.keywords), "emotion": dict(sorted(emotional.items()))}
        file.write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")

    @classmethod
    def load(cls, file: Path) -> "Lexicon":
        record = json.loads(file.read_text(encoding="utf-8"))
        return cls(set(record["keyword"]), record["emotion"])
