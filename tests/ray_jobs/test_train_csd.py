"""The whole job, through real Ray and MLflow."""

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from corpora.loading import load_corpus
from corpora.samples import sample_path
from ray_jobs.cluster.environment import environment_variables

pytestmark = pytest.mark.slow
LIMIT = 33  # two scoring shards of unequal size, and an odd number of rows for two workers
ARGUMENTS = ("train", "csd", "--preset=tiny", f"--limit={LIMIT}", "--workers=2", "--name=first")


@dataclass
class Finished:
    home: Path
    result: dict
    log: str


@pytest.fixture(scope="module")
def finished(tmp_path_factory, command):
    folder, home = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("home")
    (folder / "models").mkdir()
    (folder / "models" / "__init__.py").write_text("raise SystemExit('the user has a models too')")
    with environment_variables({"WARMLINE_HOME": str(home)}):
        done = command(*ARGUMENTS, "--json", cwd=folder)
        assert [each.name for each in folder.iterdir()] == ["models"]
        yield Finished(home, json.loads(done.stdout), done.stderr)


def test_the_first_version_is_champion_and_every_test_turn_is_scored_once(finished):
    test = load_corpus(sample_path("csd"), limit=LIMIT).test
    result = finished.result
    assert (result["model"], result["version"], result["alias"]) == ("csd", 1, "champion")
    assert result["metrics"]["test/replies"] == sum(len(c.reply_positions) for c in test)
    expected = {"therapy_accuracy", "emotion_macro_f1", "strategy_majority", "perplexity"}
    expected |= {"bleu_2", "bleu_4_method7", "distinct_2"}
    assert {f"test/{name}" for name in expected} <= result["metrics"].keys()
    assert "η_emo comes from Jiagu" in finished.log


def test_sharded_scores_equal_those_of_one_process(finished):
    from warmline.evaluation.metrics import summarise
    from warmline.evaluation.scoring import score_conversations
    from warmline.evaluation.settings import EvaluationSettings
    from warmline.model_lookup import find_bundle

    test = load_corpus(sample_path("csd"), limit=LIMIT).test
    scored = score_conversations(find_bundle("csd").load_model(), test, EvaluationSettings(), 0)
    alone = {f"test/{name}": value for name, value in summarise(scored, "zh").items()}
    assert finished.result["metrics"] == pytest.approx(alone, rel=1e-4)


def test_mlflow_holds_the_parameters_curves_and_samples(finished):
    from warmline.tracking.store import connect

    client, run_id = connect()[0], finished.result["run_id"]
    run = client.get_run(run_id)
    assert run.info.status == "FINISHED"
    assert run.data.params["decoder.gamma"] == "[1.0, 0.5, 0.5]"
    assert (run.data.params["workers"], run.data.params["seed"]) == ("2", "0")
    assert run.data.tags["ray.job_id"] == "01000000"
    assert {"fingerprint", "packages.torch"} <= run.data.params.keys()
    for phase in (
        "keyword_encoder",
        "emotion_encoder",
        "therapy",
        "emotion",
        "strategy",
        "decoder",
    ):
        assert len(client.get_metric_history(run_id, f"{phase}/train_loss")) > 1
    assert {"samples.json", "model"} <= {each.path for each in client.list_artifacts(run_id)}


def test_mlflow_opens_the_registered_model(finished):
    import mlflow

    from warmline.tracking.store import tracking_uri

    with environment_variables({"MLFLOW_TRACKING_URI": tracking_uri()}):
        answers = mlflow.pyfunc.load_model("models:/csd@champion").predict(["我想家了。", "你好"])
    assert [answer["model"] for answer in answers] == ["csd", "csd"]
    assert all(answer["reply"] for answer in answers)


def test_a_moved_bundle_replies_offline_and_holds_no_pickle(finished, command, tmp_path):
    import warmline
    from warmline.model_lookup import find_bundle

    moved = shutil.copytree(find_bundle("csd").folder, tmp_path / "别处")
    kinds = {file.suffix for file in moved.rglob("*") if file.is_file()}
    assert kinds <= {".json", ".jsonl", ".safetensors", ".md"}
    assert os.fsencode(finished.home) not in (moved / "warmline.json").read_bytes()
    nowhere = {name: str(tmp_path / "empty") for name in ("WARMLINE_HOME", "HF_HOME")}
    done = command(
        "chat", moved, "我想家了。", "--seed=1", "--json", env=nowhere | {"HF_HUB_OFFLINE": "1"}
    )
    assert json.loads(done.stdout)["reply"] == warmline.load("csd").reply("我想家了。", seed=1).text
    assert not (tmp_path / "empty").exists()


def test_a_finished_run_is_not_trained_again_and_its_name_is_not_reused(finished):
    from corpora.errors import InputError
    from ray_jobs.options import CsdOptions
    from ray_jobs.train_csd import train_csd

    same = {"preset": "tiny", "limit": LIMIT, "name": "first"}
    assert train_csd(CsdOptions(**same, resume=True)) == finished.result
    with pytest.raises(InputError, match="Add --resume"):
        train_csd(CsdOptions(**same))
    with pytest.raises(InputError, match="seed was 0, now 1"):
        train_csd(CsdOptions(**same, resume=True, assignments=("seed=1",)))
    assert not (finished.home / "runs" / "first" / "checkpoints").exists()


def test_prepared_rows_come_from_the_cache_unless_a_setting_changed(finished, tmp_path):
    import ray

    from ray_jobs.cluster.placement import cluster_capacity
    from ray_jobs.data.lexicons import build_lexicons, jiagu_stage

    corpus = load_corpus(sample_path("csd"), limit=LIMIT)
    _, lexicon = build_lexicons(corpus, None, cluster_capacity(), tmp_path / "rows")
    assert not ray.is_initialized()
    text = "\n".join(turn.text for each in corpus.train for turn in each.turns)
    assert lexicon.keywords
    assert all(word in text for word in [*lexicon.keywords, *lexicon.entity_sentiment])
    assert jiagu_stage({"开心": (7.0, 6.0)}).folder != jiagu_stage(None).folder
