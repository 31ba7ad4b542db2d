"""CSD's Ray Data stage: Jiagu over every utterance, then both dictionaries."""

import json
import logging
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import pyarrow as pa

from corpora.corpus import Corpus
from corpora.emobank import read_emobank
from models.csd.lexicon import Analysis, Lexicon
from ray_jobs.cluster.memory import WORKER_GIB
from ray_jobs.cluster.placement import Capacity, WorkerPlacement
from ray_jobs.data.cache import DataStage, prepared_rows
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


def read_ratings(emobank: Path | None) -> Ratings | None:
    if emobank is None:
        return None
    notes: list[str] = []
    ratings = read_emobank(emobank, notes)
    for note in notes:
        log.warning("%s", note)
    return ratings


def ratings_digest(ratings: Ratings | None) -> str | None:
    return sha256(json.dumps(ratings, sort_keys=True).encode()).hexdigest() if ratings else None


def jiagu_stage(ratings: Ratings | None) -> DataStage:
    emobank = ratings_digest(ratings)
    key = {"analyser": jiagu_analyser.VERSION, "jiagu": version("jiagu"), "emobank": emobank}
    return DataStage("jiagu", key, partial(JiaguAnalyser, ratings), _SCHEMA, shard_rows=2000)


def build_lexicons(
    corpus: Corpus, ratings: Ratings | None, capacity: Capacity, workers: int | None = None
) -> tuple[dict[str, Analysis], Lexicon]:
    """Return each utterance's analysis, and the training split's dictionaries.

    The test split is not analysed, because η and the dictionaries play no part in replying.
    """
    train = {turn.text for conversation in corpus.train for turn in conversation.turns}
    valid = {turn.text for conversation in corpus.valid for turn in conversation.turns}
    actors = capacity.within_memory(min(capacity.cpus, workers or capacity.cpus), WORKER_GIB)
    rows = prepared_rows(jiagu_stage(ratings), train | valid, WorkerPlacement(actors, 1, gpu=False))
    analyses = {text: analysis_of(row) for text, row in rows.items()}
    return analyses, build_lexicon(rows[text] for text in train)
