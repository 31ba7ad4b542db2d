"""What `reproduce` plans or refuses, and a tiny table through real Ray and MLflow."""

import json
from dataclasses import replace
from functools import partial

import pytest

from corpora.errors import InputError
from ray_jobs.cluster.placement import Capacity, Node, Placement
from ray_jobs.evaluate.paper_table.variants import Planner
from ray_jobs.options import JobOptions
from ray_jobs.reproduce import ReproduceOptions, _queue, reproduce
from ray_jobs.train_dcks import dcks_course
from warmline.evaluation.reproduction.published import TABLES
from warmline.tracking.store import connect

DRY = JobOptions(preset="tiny", limit=16, dry_run=True)
FRACTIONS = TABLES["dcks-fractions"]


@pytest.fixture(scope="module")
def planner():
    given = replace(DRY, assignments=("schedule.epochs=2", "knowledge.encoders=1"))
    return Planner(FRACTIONS.paper, partial(dcks_course, knowledge=None), given)


def test_a_rows_settings_win_over_the_users_and_those_over_the_papers(planner):
    half, untrained = (planner.variants(r, [0])[0] for r in FRACTIONS.pick(["half", "untrained"]))
    config = half.course.plan.settings.model
    assert (config.emotion.knowledge, config.knowledge.encoders) == ("winner", 1)
    assert "knowledge.encoders is 1 (paper: 5)" in half.differences["settings"]
    assert (config.schedule.epochs, untrained.course.plan.settings.model.schedule.epochs) == (2, 0)


def test_a_fraction_is_of_what_the_limit_keeps(planner):
    whole, quarter = (
        planner.variants(r, [0])[0].course for r in FRACTIONS.pick(["dcks", "quarter"])
    )
    assert (len(whole.corpus.train), len(quarter.corpus.train)) == (16, 4)
    assert set(quarter.corpus.train) < set(whole.corpus.train)
    assert quarter.corpus.test == whole.corpus.test


@pytest.mark.parametrize(
    ("node", "shared"),
    [(Node(16, 4, "A100"), (4, 1, True)), (Node(16, 0), (1, 16, False))],
)
def test_runs_take_a_gpu_each_or_else_a_node(planner, monkeypatch, node, shared):
    placement = Placement(1, 1, bool(node.gpus))
    plan = replace(planner.base.plan, capacity=Capacity((node,), False), placement=placement)
    monkeypatch.setattr(planner, "base", replace(planner.base, plan=plan))
    each, at_once = planner.share(6, None)
    assert (each.workers, at_once, each.cpus_each, each.gpu) == (1, *shared)
    with pytest.raises(InputError, match="17 runs at once"):
        planner.share(20, 17)


def test_a_run_whose_model_has_changed_since_it_began_fails_alone(planner, home):
    parent, missing = planner.open_parent(), [(FRACTIONS.rows[0], [0, 1])]
    (_, begun), _ = _queue(planner, parent, missing, 1)[0]
    begun.identity["knowledge"] = "an earlier champion"
    begun.store()
    queued, _, (refused,) = _queue(planner, parent, missing, 1)
    assert ([variant.seed for variant, _ in queued], refused.seed) == ([1], 0)
    assert "an earlier champion" in refused.error


def test_a_dry_run_lists_the_runs_and_stores_nothing(home):
    asked = ReproduceOptions(rows=["bert"], seeds=2)
    (run,) = reproduce(TABLES["csd-classifiers"], DRY, asked)["runs"]
    assert (run["row"], run["seeds"], run["trains"]) == ("bert", [0, 1], "classifiers")
    assert run["settings"]["encoder.schedule.epochs"] == 0
    assert "--limit 16" in run["differs"]["data"]
    assert not (home / "runs").exists()


@pytest.mark.parametrize(
    ("options", "asked", "words"),
    [
        ({"init": "dcks"}, {}, "no --init"),
        ({"name": "n" * 51}, {}, "50 letters"),
        ({"assignments": ("epochs=1",)}, {}, "schedule.epochs"),
        ({}, {"emobank": "emobank"}, "--emobank is for CSD"),
    ],
)
def test_what_makes_no_sense_is_refused(options, asked, words):
    with pytest.raises(InputError, match=words):
        reproduce(FRACTIONS, replace(DRY, **options), ReproduceOptions(**asked))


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
def test_runs_side_by_side_infer_no_knowledge_of_their_own(command, home):
    arguments = ["reproduce", "dcks-fractions", "--rows=dcks,untrained", "--preset=tiny"]
    done = command(*arguments, "--limit=4", "--concurrency=2", "--json")
    assert all("bleu_2" in row["measured"] for row in json.loads(done.stdout)["rows"])
    of_runs = [line for line in done.stderr.splitlines() if "seed 0: knowledge:" in line]
    assert len(of_runs) == 2
    assert all(line.endswith("are cached") for line in of_runs)
