"""The chat preset's whole job, through real Ray and MLflow, on a stand-in for Qwen."""

import json

import pytest
from transformers import pipeline

import warmline
from corpora.errors import InputError
from ray_jobs.options import CsdOptions
from ray_jobs.train_csd import train_csd
from tests import stand_ins
from warmline_cli.export_command import export

SMALL = ["encoder.model=random-bert", "encoder.schedule.epochs=0", "search_by_meaning=false"]
SMALL += ["classifier.schedule.min_steps=0", "evaluation.generate=false"]


@pytest.mark.slow
def test_two_workers_train_a_model_that_replies_and_is_exported(home, tmp_path, command):
    base = stand_ins.qwen(tmp_path / "qwen")
    arguments = ["--preset=chat", f"--base={base}", "--limit=9", "--workers=2", "--json"]
    done = command("train", "csd", *arguments, *(f"--set={each}" for each in SMALL))
    assert "test/next_strategy_accuracy" in json.loads(done.stdout)["metrics"]
    base.rename(tmp_path / "gone")

    reply = warmline.load("csd").reply("我想家了。", mode="generated", strategy="Question", seed=0)
    assert reply.text and reply.heard
    assert train_csd(CsdOptions(init="csd", limit=2, dry_run=True))["preset"] == "chat"

    export("csd", tmp_path / "hf", format="hf")
    chat = pipeline("text-generation", str(tmp_path / "hf"))
    [answer] = chat([{"role": "user", "content": "你好"}], max_new_tokens=4)
    assert answer["generated_text"][-1]["role"] == "assistant"
    assert "alerts and reply checks stay behind" in (tmp_path / "hf" / "README.md").read_text()
    assert not any(str(tmp_path) in file.read_text() for file in (tmp_path / "hf").glob("*.json"))


def test_another_decoder_is_not_exported_as_hf(csd_bundle, tmp_path):
    with pytest.raises(InputError, match="--preset chat"):
        export(str(csd_bundle.folder), tmp_path / "hf", format="hf")
    assert not list(tmp_path.iterdir())
