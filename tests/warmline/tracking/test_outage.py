"""Runs and the registry against a real MLflow server whose connection is cut."""

import subprocess
import threading
from dataclasses import replace

import pytest

from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.tracking.registry import Registry
from warmline.tracking.run import Run
from warmline.tracking.store import MlflowUnavailable

pytestmark = pytest.mark.slow


@pytest.fixture
def no_retries(monkeypatch):
    """Every outage is a long one."""
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")


@pytest.fixture
def bundle(tmp_path, request):
    """It has a family name of its own, since the tests share a server."""
    family = replace(FAMILIES["csd"], name=request.node.name)
    return Bundle.write(tmp_path / "bundle", family, Provenance(), lambda _: None)


def curve(run):
    return sorted((point.step, point.value) for point in run.client.get_metric_history(run.id, "y"))


def status(run):
    return run.client.get_run(run.id).info.status


def test_a_brief_outage_holds_up_no_step_and_loses_nothing(relay, bundle, capsys, monkeypatch):
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR", "1")
    monkeypatch.setattr("warmline.tracking.metric_buffer._TIMEOUT_SECONDS", 0.2)
    with Run("brief") as run:
        run.log_metrics({"y": 0}, 0)
        relay.down = True
        for step in range(1, 1100):
            run.log_metrics({"y": step / 2}, step)
        threading.Timer(0.5, setattr, [relay, "down", False]).start()
        run.log_json({"samples": []}, "samples.json")
        version = Registry().register(bundle, run)
    assert relay.dropped
    assert (status(run), version.number) == ("FINISHED", 1)
    assert curve(run) == [(step, step / 2) for step in range(1100)]
    assert capsys.readouterr().out == ""


def test_a_long_outage_is_named_and_its_metrics_arrive_on_resuming(relay, bundle, no_retries):
    with (
        pytest.raises(MlflowUnavailable, match=f"127.0.0.1:{relay.port} does not answer"),
        Run("long") as run,
    ):
        relay.down = True
        run.log_metrics({"y": 3}, 1)
        Registry().register(bundle, run)
    relay.down = False
    assert (status(run), curve(run)) == ("RUNNING", [])
    with Run("long", run_id=run.id) as resumed:
        resumed.log_metrics({"y": 4}, 2)
    assert (status(run), curve(run)) == ("FINISHED", [(1, 3), (2, 4)])


def test_an_outage_hides_neither_an_error_nor_a_success(relay, no_retries, caplog):
    with pytest.raises(ZeroDivisionError), Run("failing"):
        relay.down = True
        raise ZeroDivisionError
    relay.down = False
    with Run("succeeding"):
        relay.down = True
    assert "could not be told" in caplog.text
    assert "has finished, but is not marked so" in caplog.text


def test_a_run_has_one_version_even_if_its_creation_went_unanswered(relay, bundle):
    registry, relay.unanswered = Registry(), b"model-versions/create"
    with Run("once") as run:
        first = registry.register(bundle, run)
    assert relay.dropped == 1
    with Run("once", run_id=run.id) as resumed:
        assert registry.register(bundle, resumed) == first
    assert registry.versions(bundle.family.name) == [first]


@pytest.mark.parametrize(("error", "marked"), [(KeyError, "FAILED"), (KeyboardInterrupt, "KILLED")])
def test_a_run_is_marked_by_how_it_ended(relay, error, marked):
    with pytest.raises(error), Run("ending") as run:
        raise error
    files = [file.path for file in run.client.list_artifacts(run.id)]
    assert (status(run), files) == (marked, ["failure.txt"] if marked == "FAILED" else [])


def test_a_refused_point_holds_up_no_other(relay):
    with Run("refused") as run:
        run.log_metrics({"../y": 1})
        run.log_metrics({"y": 2})
    assert curve(run) == [(0, 2)]


def test_a_run_that_mlflow_no_longer_has_resumes_as_a_new_one(relay):
    deleted = Run("deleted")
    deleted.client.delete_run(deleted.id)
    for gone in (deleted.id, "0" * 32):
        with Run("again", run_id=gone) as run:
            assert run.id != gone
        assert status(run) == "FINISHED"


def test_a_run_is_tagged_with_the_commit_of_a_checkout_and_of_nothing_else(
    relay, tmp_path, monkeypatch
):
    def tags_in(checkout):
        monkeypatch.setattr("warmline.tracking.run._CHECKOUT", checkout)
        with Run("tagged") as run:
            run.set_tags({"job": "7"})
        return run.client.get_run(run.id).data.tags

    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=tmp_path, text=True)

    git("init")
    git("commit", "--allow-empty", "--no-gpg-sign", "--message=First")
    tags = tags_in(tmp_path)
    assert (tags["mlflow.source.git.commit"], tags["job"]) == (
        git("rev-parse", "HEAD").strip(),
        "7",
    )
    (installed := tmp_path / "site-packages").mkdir()
    assert "mlflow.source.git.commit" not in tags_in(installed)
