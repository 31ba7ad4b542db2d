"""Our COMET, its knowledge and then DCKS, through one real Ray and MLflow."""

import json
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import warmline
from models.dcks.exchanges import exchanges, utterances_of
from models.knowledge import RELATIONS
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.data.corpus import read_corpus
from ray_jobs.options import CometOptions, DcksOptions
from ray_jobs.prepare import prepare_dcks
from ray_jobs.train_comet import train_comet
from ray_jobs.train_dcks import train_dcks
from warmline.model_lookup import find_bundle

pytestmark = pytest.mark.slow
OPTIONS = DcksOptions(preset="tiny", limit=29, name="dcks", knowledge="comet")


@pytest.fixture(scope="module")
def comet(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    row = {"head": "PersonX eats", "relation": "xWant", "tails": ["to rest"]}
    (home / "published.jsonl").write_text(json.dumps(row | {"generations": ["to rest"]}))
    with environment_variables({"WARMLINE_HOME": str(home)}), ray_session(2):
        yield train_comet(CometOptions(preset="tiny", compare=home / "published.jsonl"))


@pytest.fixture(scope="module")
def cache(comet):
    """As an interrupted run leaves it: one shard is finished and another half written."""
    folder = Path(prepare_dcks(OPTIONS)["cache"])
    kept, *lost = sorted(folder.glob("*.parquet"))
    assert lost
    for shard in lost:
        shard.rename(shard.with_suffix(".partial"))
    return kept


@pytest.fixture(scope="module")
def dcks(cache):
    return train_dcks(OPTIONS)


def test_comet_is_registered_and_scored_beside_published_generations(comet):
    assert (comet["model"], comet["version"], comet["alias"]) == ("comet", 1, "champion")
    assert comet["metrics"]["published/bleu_2"] == 100 > comet["metrics"]["compared/bleu_2"]
    assert comet["metrics"]["test/queries"] > 0 and comet["samples"][0]["beams"]


def test_dcks_scores_every_turn_with_the_papers_metrics_and_records_its_knowledge(dcks):
    assert dcks["metrics"]["test/replies"] == len(exchanges(read_corpus("dcks", OPTIONS).test))
    names = "perplexity perplexity_reply_mean bleu_1 bleu_4 rouge_2 distinct_2 emotion_accuracy"
    assert {f"test/{name}" for name in names.split()} <= dcks["metrics"].keys()
    assert find_bundle("dcks").provenance.base_models == {"knowledge.model": "comet/1"}
    assert train_dcks(replace(OPTIONS, resume=True)) == dcks


def test_finished_shards_are_kept_and_service_gives_the_prepared_knowledge(dcks, cache):
    rows = [r for file in cache.parent.glob("*.parquet") for r in pq.read_table(file).to_pylist()]
    assert cache.exists()
    assert len(rows) == len({row["text"] for row in rows})
    corpus = read_corpus("dcks", OPTIONS)
    asked = utterances_of(exchanges([*corpus.train, *corpus.valid, *corpus.test]))
    assert {row["text"] for row in rows} == set(asked)
    source = find_bundle("dcks").load_model().source
    for row in rows:
        assert source.infer([row["text"]]) == [{name: row[name] for name in RELATIONS}]


def test_the_model_answers_new_text_with_its_trace(dcks):
    reply = warmline.load("dcks").reply("My kettle broke this morning.").to_dict()
    trace = reply["knowledge"]
    assert reply["heard"]["emotion"] and list(trace["inferences"]) == list(RELATIONS)
    assert sorted([*trace["eliminated"], trace["selected"]]) == sorted(RELATIONS)
