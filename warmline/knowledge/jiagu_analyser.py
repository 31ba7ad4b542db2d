"""Words, sentiment, keywords and η for Chinese utterances, from Jiagu and EmoBank."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from models.csd.lexicon import LONGEST_ENTITY, Analysis, Lexicon, sentences, text_of, word_spans

# This is part of the cache's key, so raise it whenever a row would come out differently.
VERSION = 1
KEYWORDS_PER_UTTERANCE = 5
# EmoBank's scales run from 1 to 9.
R_MIN, R_MAX = 1.0, 9.0
# Jiagu's probability for a neutral word is 0.5 to 0.7.
_EMOTIONAL_PROBABILITY = 0.8
# TextRank is quadratic in the words, and no model reads this far into an utterance.
_MAX_RANKED_WORDS = 128

Ratings = Mapping[str, tuple[float, float]]


def eta_from_ratings(valence: float, arousal: float) -> float:
    """The paper's η_emo. It is clipped at 0, since one of EmoBank's valences is below 1."""
    return max(0.0, (valence + arousal - 2 * R_MIN) / (R_MAX - R_MIN))


def eta_from_sentiment(probability: float) -> float:
    """η_emo without EmoBank: how sure Jiagu is of either polarity, and 0 for a neutral word."""
    return 2 * probability - 1 if probability > _EMOTIONAL_PROBABILITY else 0.0


def softmax(scores: Sequence[float]) -> list[float]:
    """The paper's η_kw is the softmax of the words' keyword scores."""
    powers = [math.exp(score) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]


def _entity_spans(count: int) -> list[range]:
    return [span for size in range(1, LONGEST_ENTITY + 1) for span in word_spans(count, size)]


class JiaguAnalyser:
    def __init__(self, ratings: Ratings | None = None) -> None:
        import jiagu
        from opencc import OpenCC

        self._jiagu, self._ratings, self._simplify = jiagu, ratings, OpenCC("t2s").convert
        stop_words = Path(jiagu.utils.default_stopwords_file()).read_text(encoding="utf-8")
        self._stop_words = set(stop_words.split())

    def __call__(self, texts: Sequence[str]) -> list[dict[str, Any]]:
        return [self.analyse(text) for text in texts]

    def analyse(self, text: str) -> dict[str, Any]:
        """Return the utterance's row of the prepared data."""
        words, simplified = self._segment(text)
        entity_scores = [self._sentiment(simplified, span) for span in _entity_spans(len(words))]
        if self._ratings is None:
            eta_emotion = [eta_from_sentiment(score) for score in entity_scores[: len(words)]]
        else:
            rated = map(self._ratings.get, simplified)
            eta_emotion = [eta_from_ratings(*rating) if rating else 0.0 for rating in rated]
        ranks = self.keyword_scores(simplified)
        keywords = sorted(ranks, key=ranks.__getitem__, reverse=True)[:KEYWORDS_PER_UTTERANCE]
        return {
            "words": words,
            "eta_emotion": eta_emotion,
            "eta_keyword": softmax([ranks.get(word, 0.0) for word in simplified]),
            "is_keyword": [word in keywords for word in simplified],
            "entity_sentiment": entity_scores,
            "sentence_sentiment": [self._sentiment(simplified, span) for span in sentences(words)],
        }

    def keyword_scores(self, words: Sequence[str]) -> dict[str, float]:
        """The TextRank scores behind ``jiagu.keywords``, which gives only their order."""
        words = words[:_MAX_RANKED_WORDS]
        content = [
            [w for w in words[span.start : span.stop] if self._is_content(w)]
            for span in sentences(words)
        ]
        ranker = self._jiagu.textrank.Keywords
        index, _, count = ranker.build_vocab(content)
        graph = ranker.create_graph(content, count, index)
        return dict(zip(index, self._jiagu.utils.weight_map_rank(graph, 100, 1e-4), strict=True))

    def _is_content(self, word: str) -> bool:
        return word not in self._stop_words and any(character.isalnum() for character in word)

    def _sentiment(self, words: Sequence[str], span: range) -> float:
        return float(self._jiagu.any.sentiment_model.classify(words[span.start : span.stop])[1])

    def _segment(self, text: str) -> tuple[list[str], list[str]]:
        """Return the words as written, and in Simplified Chinese, which Jiagu needs."""
        simplified = self._simplify(text)
        if len(simplified) != len(text):
            simplified = text
        bounds, end = {0, len(text)}, 0
        for word in self._jiagu.seg(simplified):
            if word and (start := simplified.find(word, end)) >= 0:
                end = start + len(word)
                bounds |= {start, end}
        spans = list(pairwise(sorted(bounds)))
        return [text[a:b] for a, b in spans], [simplified[a:b] for a, b in spans]


def analysis_of(row: Mapping[str, Any]) -> Analysis:
    etas = tuple(row["eta_emotion"]), tuple(row["eta_keyword"])
    sentiment = (*row["entity_sentiment"], *row["sentence_sentiment"])
    return Analysis(tuple(row["words"]), *etas, sentiment)


def build_lexicon(rows: Iterable[Mapping[str, Any]], lexicon: Lexicon | None = None) -> Lexicon:
    """Build both dictionaries, or add to ``lexicon``. Pass the training split's rows only."""
    lexicon = lexicon or Lexicon()
    for row in rows:
        words = row["words"]
        lexicon.keywords.update(w for w, key in zip(words, row["is_keyword"], strict=True) if key)
        for table, spans, scores in (
            (lexicon.entity_sentiment, _entity_spans(len(words)), row["entity_sentiment"]),
            (lexicon.sentence_sentiment, sentences(words), row["sentence_sentiment"]),
        ):
            for span, score in zip(spans, scores, strict=True):
                text = text_of(words, span)
                table[text] = max(score, table.get(text, 0.0))
    return lexicon
