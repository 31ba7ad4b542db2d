"""CSD's Ray Data stage: Jiagu over every utterance, then both dictionaries."""

import json
import logging
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpora.conversation import Conversation
from corpora.corpus import Corpus
from corpora.emobank import read_emobank
from models.csd.lexicon import Analysis, Lexicon
from ray_jobs.cluster.memory import WORKER_GIB
from ray_jobs.cluster.placement import Capacity, WorkerPlacement
from ray_jobs.data.cache import DataStage, prepared_shards
from ray_jobs.data.text_keys import RowsByText, find_keys, text_keys
from warmline.knowledge import jiagu_analyser
from warmline.knowledge.jiagu_analyser import JiaguAnalyser, Ratings, analysis_of, build_lexicon

log = logging.getLogger("warmline")
# Nearly every phrase of four words is new, so the emotion dictionary would outgrow its corpus. It
# is made from this many utterances, chosen by hash. The others are masked by their own scores.
_DICTIONARY_UTTERANCES = 64_000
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
    corpus: Corpus,
    ratings: Ratings | None,
    capacity: Capacity,
    file: Path,
    workers: int | None = None,
) -> tuple[Mapping[str, Analysis], Lexicon]:
    """Return each utterance's analysis, which is kept in ``file``, and training's dictionaries.

    The test split is not analysed, because η and the dictionaries play no part in replying.
    """
    stage, lexicon = jiagu_stage(ratings), Lexicon()
    train = np.unique(text_keys(_texts(corpus.train)))

    def add_to_lexicon(shard: pa.Table) -> pa.Table:
        found, ranks = find_keys(train, text_keys(shard["text"].to_pylist()))
        words, is_keyword = (pc.list_flatten(shard[n].take(found)) for n in ("words", "is_keyword"))
        lexicon.keywords.update(words.filter(is_keyword).unique().to_pylist())
        build_lexicon(shard.take(found[ranks < _DICTIONARY_UTTERANCES]).to_pylist(), lexicon)
        return shard

    actors = capacity.within_memory(min(capacity.cpus, workers or capacity.cpus), WORKER_GIB)
    texts = _texts(chain(corpus.train, corpus.valid))
    shards = prepared_shards(stage, texts, WorkerPlacement(actors, 1, gpu=False))
    return RowsByText(file, stage.row_schema, map(add_to_lexicon, shards), analysis_of), lexicon


def _texts(conversations: Iterable[Conversation]) -> Iterator[str]:
    return (turn.text for conversation in conversations for turn in conversation.turns)
