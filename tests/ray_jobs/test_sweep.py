"""A tiny sweep through real Tune, Train and MLflow, stopped between its stages."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from ray_jobs.cluster.environment import environment_variables
from tests.faulty_recipe import damage_newest_checkpoint
from tests.ray_jobs.processes import assert_all_end
from tests.tiny_csd import CONVERSATIONS
from warmline.tracking.registry import CHAMPION, Registry
from warmline.tracking.run import Run
from warmline.tracking.store import connect

pytestmark = pytest.mark.slow
SPACE = """
replace: true
lambda:
  mask.keyword.0: {choices: [0.0]}
gamma:
  decoder.gamma.1: {low: 30, high: 40}
  decoder.schedule.learning_rate: {choices: [1e-9]}  # too small to learn, so ASHA must stop it
"""


@dataclass
class Swept:
    home: Path
    result: dict
    before_resuming: dict
    children: dict
    log: str
    stopped_log: list


def children():
    client, experiment = connect()
    runs = client.search_runs([experiment], order_by=["start_time ASC"])
    return [run for run in runs if "mlflow.parentRunId" in run.data.tags]


@pytest.fixture(scope="module")
def swept(tmp_path_factory, command, csd_bundle):
    folder = tmp_path_factory.mktemp("sweep")
    (folder / "data").mkdir()
    for split in ("train", "valid", "test"):
        lines = [json.dumps(each.to_dict() | {"id": split + each.id}) for each in CONVERSATIONS]
        (folder / "data" / f"{split}.jsonl").write_text("\n".join(lines))
    (folder / "space.yaml").write_text(SPACE)
    arguments = ["sweep", "csd", "--preset=tiny", "--data", folder / "data", "--trials=4"]
    arguments += ["--space", folder / "space.yaml", "--name=tiny", "--resume", "--json"]
    # A decoder with one step is validated once, at its end, so ASHA cannot stop it.
    arguments += ["--set=decoder.schedule.batch_size=1", "--set=loop.precision=fp32"]
    arguments += ["--set=evaluation.split=valid"]  # the comparison then reuses the winner's scores

    with environment_variables({"WARMLINE_HOME": str(folder / "home")}):
        with Run("by heart") as run:
            registry = Registry()
            registry.set_alias(registry.register(csd_bundle, run), CHAMPION)
        with subprocess.Popen(
            [sys.executable, "-m", "warmline_cli", *map(str, arguments), "--concurrency=2"],
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        ) as first:
            seen = []
            for line in first.stderr:
                seen.append(line)
                if line.startswith("Stage gamma"):
                    processes = psutil.Process(first.pid).children(recursive=True)
                    first.terminate()
        assert first.returncode == 143, "".join(seen)
        assert_all_end(processes)
        (winner,) = folder.glob("home/runs/tiny/checkpoints/lambda-*")
        damage_newest_checkpoint(winner)
        before = {run.info.run_id: run for run in children()}
        # One at a time, so that the second trial is ranked against the first.
        done = command(*arguments, "--concurrency=1")
        latest = {run.info.run_name: run for run in children()}
        yield Swept(folder / "home", json.loads(done.stdout), before, latest, done.stderr, seen)


def curve(run, metric):
    return connect()[0].get_metric_history(run.info.run_id, metric)


def first_step(run, metric):
    return curve(run, metric)[0].value


def test_the_first_trial_of_each_stage_has_the_papers_settings(swept):
    assert swept.children["lambda-0"].data.params == {"mask.keyword.0": "0.9"}
    assert swept.children["gamma-0"].data.params["decoder.gamma.1"] == "0.5"


def test_a_swept_lambda_reaches_its_masker_alone(swept):
    def loss(trial, encoder):
        metrics = swept.children[trial].data.metrics
        return metrics.get(f"{encoder}_encoder/train_masked_token_loss")

    assert loss("lambda-0", "keyword") != loss("lambda-1", "keyword")
    assert loss("lambda-0", "emotion") == pytest.approx(loss("lambda-1", "emotion"))


def test_a_swept_gamma_weighs_its_loss(swept):
    run = swept.children["gamma-1"]
    gamma = float(run.data.params["decoder.gamma.1"])
    weights = {"generation": 1, "plan_therapy": 1, "plan_strategy": 1, "eta_keyword": 0.5}
    total = sum(
        weight * first_step(run, f"decoder/train_{term}_loss")
        for term, weight in (weights | {"eta_emotion": gamma}).items()
    )
    assert 30 <= gamma <= 40
    assert first_step(run, "decoder/train_loss") == pytest.approx(total)
    assert not any("encoder" in name for name in run.data.metrics)


def test_sigterm_ends_a_job_with_one_line_on_how_to_resume(swept):
    assert swept.stopped_log[-1] == (
        "warning: Stopped. Add --name tiny --resume to go on from the last checkpoint.\n"
    )
    assert "SIGTERM" not in "".join(swept.stopped_log)


def test_resuming_repeats_no_finished_trial_and_leaves_no_run_open(swept):
    names = [run.info.run_name for run in children()]
    for name in ("lambda-0", "lambda-1"):
        assert names.count(name) == 1
        assert swept.children[name].info.run_id in swept.before_resuming
    assert "RUNNING" not in {r.info.status for r in [*children(), *swept.before_resuming.values()]}


def test_asha_stops_a_trial_that_does_not_learn(swept):
    papers, weak = swept.children["gamma-0"], swept.children["gamma-1"]
    assert (papers.info.status, weak.info.status) == ("FINISHED", "KILLED")
    assert len(curve(weak, "decoder/train_loss")) < len(curve(papers, "decoder/train_loss"))


def test_a_stages_winner_trains_again_only_what_its_damaged_checkpoint_lost(swept):
    assert "is damaged, so that trial is resumed" in swept.log
    assert "Going on from what is intact: 4 phases" in swept.log


def test_a_worse_winner_does_not_take_champion(swept):
    assert (swept.result["version"], swept.result["alias"]) == (2, "candidate")
    assert "no better" in swept.result["reason"]
    assert Registry().champion("csd").number == 1


def test_the_winner_has_its_values_a_report_and_no_checkpoints_left(swept):
    registry = Registry()
    settings = registry.bundle(registry.find("csd", number=2)).provenance.settings
    assert settings["mask"]["keyword"][0] == swept.result["winner"]["mask.keyword.0"]
    assert settings["decoder"]["gamma"][1] == swept.result["winner"]["decoder.gamma.1"]
    assert Path(swept.result["report"]).read_text(encoding="utf-8").count("<svg") == 4
    assert len(list(Path(swept.result["tensorboard"]).glob("*/*/events.out.tfevents.*"))) >= 4
    assert not list((swept.home / "runs").rglob("*.safetensors"))
