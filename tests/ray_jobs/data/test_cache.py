from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from corpora.conversation import Conversation, Turn
from corpora.corpus import Corpus
from ray_jobs.cluster.placement import cluster_capacity
from ray_jobs.data import lexicons
from ray_jobs.data.cache import DataStage, prepared_shards
from ray_jobs.data.text_keys import RowsByText

STAGE = DataStage("lengths", {}, None, pa.schema({"length": pa.int64()}), shard_rows=10)


def store(stage, name, rows):
    stage.folder.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows, stage.row_schema), stage.folder / f"{name}.parquet")
    return stage.folder / f"{name}.parquet"


def test_each_wanted_row_comes_once_and_a_shard_that_was_cut_short_is_dropped(home, tmp_path):
    rows = [{"length": size, "text": "话" * size} for size in range(100)]
    store(STAGE, "first", rows[:70] * 2)
    store(STAGE, "second", rows[60:])
    cut = store(STAGE, "cut", rows)
    cut.write_bytes(cut.read_bytes()[:-9])

    shards = prepared_shards(STAGE, [row["text"] for row in rows[5:] * 2], None)
    found = RowsByText(tmp_path / "rows", STAGE.row_schema, shards, lambda row: row["length"])
    assert sorted(found.items()) == [(row["text"], row["length"]) for row in rows[5:]]
    assert "话" not in found and not cut.exists()


@pytest.mark.parametrize("bound", [2, 100])
def test_an_utterance_is_masked_alike_whether_or_not_the_dictionary_has_it(
    bound, home, tmp_path, monkeypatch
):
    monkeypatch.setattr(lexicons, "_DICTIONARY_UTTERANCES", bound)
    scores = {"eta_emotion": [0], "eta_keyword": [1], "is_keyword": [True]}
    scores |= {"entity_sentiment": [0.9], "sentence_sentiment": [0.9]}
    rows = [{"text": word, "words": [word], **scores} for word in "喜怒哀乐愁"]
    store(lexicons.jiagu_stage(None), "rows", rows)
    train = Conversation("1", tuple(Turn("speaker", word) for word in "喜怒哀乐"))
    corpus = Corpus("", [train], [replace(train, turns=(Turn("speaker", "愁"),))], [])

    analyses, lexicon = lexicons.build_lexicons(corpus, None, cluster_capacity(), tmp_path / "rows")
    assert lexicon.keywords == set("喜怒哀乐") >= lexicon.entity_sentiment.keys()
    assert len(lexicon.entity_sentiment) == min(bound, 4)
    for each in map(analyses.__getitem__, "喜怒哀乐"):
        entries = lexicon.entries("emotion", each.words, 0.8, each.sentiment)
        assert entries == [[range(1)], [], [], [], [range(1)]]
