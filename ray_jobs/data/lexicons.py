"""CSD's Ray Data stage: Jiagu over every utterance, then both dictionaries."""

import json
import logging
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import pyarrow as pa

from corpora.corpus import Corpus
from corpora.emobank import read_emobank
from models.csd.lexicon import Analysis, Lexicon
from ray_jobs.data.cache import Stage, prepared_rows
from warmline.knowledge import jiagu_analyser
from warmline.knowledge.jiagu_analyser import JiaguAnalyser, Ratings, analysis_of, build_lexicon

log = logging.getLogger("warmline")
_SCORES = pa.list_(pa.float32())
_SCHEMA = pa.schema(
    {
        "words": pa.list_(pa.string()),
        "eta_emotion": _SCORES,
        "eta_keyword": _SCORES,
        "is_keyword": pa.list_(pa.bool_()),
        "entity_sentiment": _SCORES,
        "sentence_sentiment": _SCORES,
    }
)


@dataclass(frozen=True)
class Lexicons:
    analyses: dict[str, Analysis]
    lexicon: Lexicon
    stage: Stage


def read_ratings(emobank: Path | None) -> Ratings | None:
    if emobank is None:
        return None
    notes: list[str] = []
    ratings = read_emobank(emobank, notes)
    for note in notes:
        log.warning("%s", note)
    return ratings


def jiagu_stage(ratings: Ratings | None) -> Stage:
    emobank = ratings and sha256(json.dumps(ratings, sort_keys=True).encode()).hexdigest()
    key = {"analyser": jiagu_analyser.VERSION, "jiagu": version("jiagu"), "emobank": emobank}
    return Stage("jiagu", key, partial(JiaguAnalyser, ratings), _SCHEMA, shard_rows=2000)


def prepare_lexicons(corpus: Corpus, ratings: Ratings | None, cpus: int) -> Lexicons:
    """The test split is not analysed: η and the dictionaries play no part in replying."""
    train = {turn.text for conversation in corpus.train for turn in conversation.turns}
    valid = {turn.text for conversation in corpus.valid for turn in conversation.turns}
    stage = jiagu_stage(ratings)
    rows = prepared_rows(stage, train | valid, cpus, {"num_cpus": 1})
    analyses = {text: analysis_of(row) for text, row in rows.items()}
    return Lexicons(analyses, build_lexicon(rows[text] for text in train), stage)
