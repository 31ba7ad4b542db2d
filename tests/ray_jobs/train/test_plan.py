"""What a job settles, or refuses, before Ray starts."""

import pytest

from corpora.errors import InputError
from ray_jobs.cluster.environment import local_environment
from ray_jobs.cluster.placement import Capacity, Node, WorkerPlacement, place
from ray_jobs.data.corpus import check_splits, read_corpus
from ray_jobs.options import CsdOptions, JobOptions
from ray_jobs.train.plan import plan_job
from ray_jobs.train_csd import train_csd


def cluster(*nodes):
    return Capacity(tuple(Node(*node) for node in nodes), is_private_ray=False)


@pytest.mark.parametrize(
    ("capacity", "asked", "expected"),
    [
        (cluster((8, 0)), None, WorkerPlacement(1, 8, False)),
        (cluster((8, 0)), 3, WorkerPlacement(3, 2, False)),
        (cluster((0, 0), (8, 0), (4, 0)), None, WorkerPlacement(2, 4, False)),
        (cluster((8, 4), (8, 2)), None, WorkerPlacement(6, 1, True)),
        (Capacity((Node(2, 0),), is_private_ray=True), 4, WorkerPlacement(4, 1, False)),
    ],
)
def test_workers_share_the_cluster(capacity, asked, expected):
    assert place(capacity, asked) == expected


def test_too_many_workers_are_refused_with_the_counts():
    with pytest.raises(InputError, match="needs 3 CPUs; there are 2"):
        place(cluster((2, 0)), 3)
    with pytest.raises(InputError, match="needs 3 GPUs; there are 1"):
        place(cluster((8, 1)), 3)


def test_a_dry_run_gives_the_resolved_settings_and_stores_nothing(home):
    plan = train_csd(CsdOptions(preset="cpu", dry_run=True, assignments=("decoder.gamma=[1,2,3]",)))
    assert plan["settings"]["decoder"]["gamma"] == [1, 2, 3]
    assert not home.exists()


def test_a_corpus_with_no_reply_is_refused_and_a_small_one_is_described(tmp_path):
    file = tmp_path / "train.jsonl"
    speaker, listener = (f'{{"role": "{role}", "text": "好"}}' for role in ("speaker", "listener"))
    file.write_text(f'{{"turns": [{speaker}]}}\n', encoding="utf-8")
    with pytest.raises(InputError, match="1 train, 0 valid, 0 test"):
        train_csd(CsdOptions(data=str(file)))
    file.write_text(f'{{"turns": [{speaker}, {listener}]}}\n', encoding="utf-8")
    notes = check_splits(read_corpus("csd", JobOptions(data=str(file))))
    assert [note.split()[1] for note in notes] == ["valid", "test"]


def test_only_the_presets_own_decoder_is_substituted(tmp_path, monkeypatch):
    from huggingface_hub import constants

    from tests.stand_ins import chinese_bert

    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "empty"))
    chinese_bert(tmp_path / "bert")
    corpus, encoder = read_corpus("csd", JobOptions(limit=2)), f"encoder.model={tmp_path}/bert"

    origin = plan_job("csd", JobOptions(preset="cpu", assignments=(encoder,)), corpus).provenance
    assert origin.base_models["decoder.model"] == origin.base_models["encoder.model"]
    assert "in place of uer/gpt2-distil" in origin.substitutes["decoder.model"]
    named = (encoder, "decoder.model=uer/gpt2-distil-chinese-cluecorpussmall")
    with pytest.raises(InputError, match="did not download"):
        plan_job("csd", JobOptions(preset="cpu", assignments=named), corpus)


def test_ray_gets_a_home_of_its_own_and_the_users_model_cache(home, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    for name in ("HF_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    environment = local_environment()
    assert environment["HOME"] == str(home / "ray-home")
    assert "type: local" in (home / "ray-home" / "ray_bootstrap_config.yaml").read_text()
    assert environment["HF_HOME"] == str(tmp_path / "user" / ".cache" / "huggingface")
    assert not (tmp_path / "user").exists()
