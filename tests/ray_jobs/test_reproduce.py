"""What `reproduce` plans or refuses, and a tiny table through real Ray and MLflow."""

import json
import logging
from dataclasses import replace

import pytest

from corpora.errors import InputError
from ray_jobs.cluster.placement import Capacity, Node, WorkerPlacement
from ray_jobs.evaluate.paper_table.plan import TablePlan
from ray_jobs.options import ReproduceOptions
from ray_jobs.reproduce import reproduce
from ray_jobs.train_dcks import plan_dcks
from warmline.evaluation.reproduction.published import TABLES
from warmline.tracking.store import connect

DRY = ReproduceOptions(preset="tiny", limit=16, dry_run=True)
FRACTIONS = TABLES["dcks-fractions"]


def table_plan(**options):
    return TablePlan(FRACTIONS, replace(DRY, **options), plan_dcks)


def test_a_rows_settings_win_over_the_users_and_those_over_the_papers(home):
    assignments = ("schedule.epochs=2", "knowledge.encoders=1")
    half, untrained = (
        table_plan(rows=["half,untrained"], assignments=assignments).open_runs().pending
    )
    config = half.job.plan.settings.model
    assert (config.emotion.knowledge, config.knowledge.encoders) == ("winner", 1)
    assert "knowledge.encoders is 1 (paper: 5)" in half.differences["settings"]
    assert (config.schedule.epochs, untrained.job.plan.settings.model.schedule.epochs) == (2, 0)


def test_a_fraction_is_of_what_the_limit_keeps(home):
    whole, quarter = (
        run.corpus for run in table_plan(rows=["dcks", "quarter"]).open_runs().pending
    )
    assert (len(whole.train), len(quarter.train)) == (16, 4)
    assert set(quarter.train) < set(whole.train)
    assert quarter.test == whole.test


@pytest.mark.parametrize(
    ("node", "expected"),
    [(Node(16, 4, "A100"), (4, 1, True)), (Node(16, 0), (1, 16, False))],
)
def test_runs_take_a_gpu_each_or_else_a_node(node, expected):
    plan, placement = table_plan(), WorkerPlacement(1, 1, bool(node.gpus))
    plan.base = replace(plan.base, capacity=Capacity((node,), False), placement=placement)
    placement, concurrency = plan.place_runs(6)
    assert (placement.workers, concurrency, placement.cpus_each, placement.gpu) == (1, *expected)
    plan.options = replace(plan.options, concurrency=17)
    with pytest.raises(InputError, match="17 runs at once"):
        plan.place_runs(20)


def test_a_run_whose_model_has_changed_since_it_began_fails_alone(home):
    plan = table_plan(rows=["dcks"], seeds=2)
    begun = plan.open_runs().pending[0].job
    begun.identity["knowledge"] = "an earlier champion"
    begun.save()
    runs = plan.open_runs()
    (refused,) = runs.results
    assert ([run.seed for run in runs.pending], refused.seed) == ([1], 0)
    assert "an earlier champion" in refused.error


def test_a_dry_run_lists_the_runs_and_stores_nothing(home):
    (run,) = reproduce("csd-classifiers", replace(DRY, rows=["bert"], seeds=2))["runs"]
    assert (run["row"], run["seeds"], run["trains"]) == ("bert", [0, 1], "classifiers")
    assert run["settings"]["encoder.schedule.epochs"] == 0
    assert "--limit 16" in run["differs"]["data"]
    assert not (home / "runs").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"init": "dcks"}, "no --init"),
        ({"name": "n" * 51}, "50 characters"),
        ({"assignments": ("epochs=1",)}, "schedule.epochs"),
        ({"emobank": "emobank"}, "--emobank is for CSD"),
    ],
)
def test_what_makes_no_sense_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        table_plan(**options)


@pytest.mark.slow
def test_a_table_survives_a_missing_model_registers_nothing_and_resumes(command, home, tmp_path):
    arguments = ["reproduce", "csd-decoders", "--rows=gpt2_chitchat,cluecorpus,csd"]
    arguments += ["--preset=tiny", "--limit=4", "--concurrency=2", "--set=sampling.max_tokens=4"]
    offline = {"env": {"HF_HUB_OFFLINE": "1"}, "cwd": tmp_path}
    first = command(*arguments, "--json", **offline)
    result = json.loads(first.stdout)
    missing, plain, csd = result["rows"]
    assert not missing["measured"]
    assert "GPT2-chitchat" in missing["marks"][0]["text"]
    for row in (plain, csd):
        assert {"bleu_2_method7", "distinct_2"} <= row["measured"].keys()
        assert {"data", "base model"} <= {mark["kind"] for mark in row["marks"]}
    assert first.stderr.count("jiagu: done") == 1
    assert "csd, seed 0: decoder: step" in first.stderr

    client, experiment = connect()
    runs = client.search_runs([experiment], f"tags.`mlflow.parentRunId` = '{result['run_id']}'")
    children = {run.info.run_name.split(".")[1]: run for run in runs}
    statuses = {name: run.info.status for name, run in children.items()}
    assert statuses == {"gpt2_chitchat": "FAILED", "cluecorpus": "FINISHED", "csd": "FINISHED"}
    assert {key.split("/")[0] for key in children["cluecorpus"].data.metrics if "/" in key} == {
        "decoder",
        "test",
    }
    tracked = children["csd"].data
    assert tracked.metrics["test/distinct_2"] == csd["measured"]["distinct_2"]["mean"]
    assert (tracked.params["decoder.planning"], tracked.params["decoder.raw_eta"]) == (
        "False",
        "True",
    )
    assert not client.search_registered_models()

    report = (home / "reports" / f"{result['run']}.csd-decoders.md").read_text(encoding="utf-8")
    again = command(*arguments, "--resume", **offline)
    assert again.stdout == report
    assert "Starting a private Ray" not in again.stderr


@pytest.mark.slow
def test_a_dcks_row_infers_no_knowledge_of_its_own(home, caplog):
    caplog.set_level(logging.INFO, "warmline")
    options = ReproduceOptions(preset="tiny", limit=4, rows=["untrained"])
    (row,) = reproduce("dcks-fractions", options)["rows"]
    assert "bleu_2" in row["measured"]
    (line,) = [line for line in caplog.messages if "seed 0: knowledge:" in line]
    assert line.endswith("are cached")
