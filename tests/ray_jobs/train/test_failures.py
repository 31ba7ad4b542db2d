"""Workers that are killed or run out of memory, through real Ray Train."""

import atexit
import json
import logging
import os
import subprocess
import sys
import threading
import traceback
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import ray
import torch
from ray.train import Checkpoint, ControllerError, WorkerGroupError

from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.evaluate.shards import map_shards
from ray_jobs.options import JobOptions
from ray_jobs.train import ddp
from ray_jobs.train.ddp import train
from ray_jobs.train.failures import RestartCallback, describe_failure, explain_out_of_memory
from ray_jobs.train.job import open_job
from ray_jobs.train.plan import plan_job
from tests import faulty_recipe as faults
from tests.conftest import ROOT
from tests.faulty_recipe import FaultyRecipe, run_out_of_memory
from tests.serve_apps.service import eventually
from tests.tiny_csd import CONVERSATIONS, tiny_recipe
from warmline.errors import Fault
from warmline.training.memory import Workload

pytestmark = pytest.mark.slow
DECODER = Workload("training decoder", "decoder.schedule.micro_batch_size", 8)


@pytest.fixture(scope="module")
def _ray():
    with environment_variables({"PYTHONPATH": str(ROOT)}), ray_session(cpus=2):
        yield


@pytest.fixture
def progress_log(caplog, monkeypatch):
    """The lines of progress that the user sees."""
    monkeypatch.setattr(logging.getLogger("warmline"), "propagate", True)
    caplog.set_level(logging.INFO, "warmline")
    return caplog


def job_named(name, *assignments, resume=False, workers=2):
    assignments = ("loop.precision=fp32", "loop.checkpoint_steps=3", *assignments)
    options = JobOptions(
        preset="tiny", workers=workers, name=name, assignments=assignments, resume=resume
    )
    corpus = replace(load_corpus(sample_path("csd"), limit=2), origin="private")
    return open_job(plan_job("csd", options, corpus))


def recipe():
    """An encoder has three epochs of four steps, in which its masking goes through five stages."""
    return tiny_recipe(dropout=0.1, encoder__schedule__batch_size=2, encoder__schedule__epochs=3)


def trained(job, recipe):
    with job.tracked() as run:
        return train(job, run, recipe)


@pytest.fixture(scope="module")
def unbroken(_ray, tmp_path_factory):
    """A run's final state, and what Ray Train's controller saw of it."""
    file = tmp_path_factory.mktemp("unbroken") / "reports.jsonl"

    class Recording(RestartCallback):
        def after_report(self, run_context, metrics, checkpoint):
            report = {
                "metrics": metrics,
                "train_loop_config": str(run_context.train_loop_config),
            }
            with file.open("a") as stream:
                print(json.dumps(report), file=stream)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ddp, "RestartCallback", Recording)
        state = trained(job_named("unbroken"), recipe()).state
    return SimpleNamespace(state=state, reports=[*map(json.loads, file.read_text().splitlines())])


def test_every_rank_reports_its_losses_and_validations_to_ray_train(unbroken):
    assert {len(report["metrics"]) for report in unbroken.reports} == {2}
    reported = [report["metrics"][0] for report in unbroken.reports]
    validations = [metrics for metrics in reported if "valid_reply_loss" in metrics]
    assert all(m["phase"] == "decoder" and m["train_loss"] > 0 for m in validations)
    # A report at a checkpoint also has the memory, so these are the validations' own.
    losses = [m["valid_reply_loss"] for m in validations if "peak_memory_gib" not in m]
    assert unbroken.state.metrics["decoder"]["reply_loss"] in losses


def test_ray_trains_controller_gets_no_training_text_and_needs_no_torch(unbroken):
    assert CONVERSATIONS[0].turns[0].text not in str(unbroken.reports)
    # Here it is forked with torch imported, but on a cluster it would wait for that.
    modules = "ray_jobs.train.failures, ray_jobs.train.monitor, ray_jobs.train.rendezvous"
    script = f"import sys, {modules}; assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_a_run_with_a_killed_worker_and_damaged_checkpoints_ends_as_an_unbroken_one(
    unbroken, tmp_path, progress_log, monkeypatch
):
    job = job_named("killed")
    folder = Path(job.storage.checkpoints_path(job.name)) / "train"
    (folder / "checkpoint-half").mkdir(parents=True)
    (folder / "checkpoint_manager_snapshot.json").write_text('{"checkpoint_res')
    kill = partial(faults.be_killed_with_a_damaged_checkpoint, folder)
    faulty = FaultyRecipe(recipe(), kill, "emotion_encoder", 10, tmp_path / "faults")
    fit, results = ddp.fit_elastically, []

    def fit_and_damage_once(*arguments, **named):
        results.append(fit(*arguments, **named))
        if len(results) == 1:
            faults.damage_newest_checkpoint(folder)
        return results[-1]

    monkeypatch.setattr(ddp, "fit_elastically", fit_and_damage_once)
    resumed = trained(job, faulty)

    assert faulty.faults == 1
    assert "A worker failed: its process was killed." in progress_log.text
    # The ninth step's checkpoint was damaged. Both lie within an epoch.
    assert "Going on from what is intact: 1 phases and 6 steps" in progress_log.text
    assert "The final checkpoint is damaged" in progress_log.text
    assert "resumed after 5 phases" in progress_log.text
    torch.testing.assert_close(resumed.state.finished, unbroken.state.finished, atol=1e-6, rtol=0)
    assert resumed.state.metrics == unbroken.state.metrics
    assert sorted(folder.glob("checkpoint-*"))[1:] == [Path(resumed.checkpoint.path)]


@pytest.mark.usefixtures("_ray")
def test_a_failed_run_leaves_no_controller_and_quotes_no_private_text(
    tmp_path, progress_log, monkeypatch
):
    pid_file = tmp_path / "pid"

    class Hanging(RestartCallback):
        def after_exception(self, *arguments, **named):
            atexit.register(threading.Event().wait)
            pid_file.write_text(str(os.getpid()))
            super().after_exception(*arguments, **named)

    monkeypatch.setattr(ddp, "RestartCallback", Hanging)
    job = job_named("private", "loop.max_restarts=0", workers=1)
    faulty = FaultyRecipe(
        recipe(), faults.quote_a_conversation, "keyword_encoder", 1, tmp_path / "faults"
    )
    with pytest.raises(Fault, match="no restart is left") as fault:
        trained(job, faulty)
    assert "KeyError in quote_a_conversation" in progress_log.text
    assert faults.PRIVATE_WORDS not in progress_log.text + "".join(
        traceback.format_exception(fault.value)
    )
    eventually(lambda: not psutil.pid_exists(int(pid_file.read_text())), seconds=120)


@pytest.mark.usefixtures("_ray")
def test_one_worker_out_of_memory_ends_the_run_at_once_and_names_the_setting(tmp_path):
    from warmline.tracking.store import connect

    job = job_named("large")
    small = tiny_recipe(encoder__schedule__epochs=0, classifier__schedule__batch_size=12)
    faulty = FaultyRecipe(small, run_out_of_memory, "therapy", 1, tmp_path / "faults", times=9)
    with pytest.raises(Fault) as fault:
        trained(job, faulty)
    assert str(fault.value) == (
        "A worker ran out of memory while training therapy. It ran 6 examples at once. Lower that "
        "with --set classifier.schedule.micro_batch_size=3. "
        "Add --name large --resume to go on from the last checkpoint."
    )
    assert faulty.faults == 1
    assert connect()[0].get_run(job.run_id).info.status == "FAILED"

    lower = "classifier.schedule.micro_batch_size=3", "evaluation.batch_size=4"
    assert job_named("large", *lower, resume=True).run_id == job.run_id
    with pytest.raises(InputError, match="batch_size was 32, now 6"):
        job_named("large", "classifier.schedule.batch_size=6", resume=True)


@pytest.fixture(scope="module")
def death(_ray):
    """Ray's own error for a process that was killed."""

    @ray.remote(num_cpus=0)
    class Victim:
        def die(self):
            os.kill(os.getpid(), 9)

    actor = Victim.remote()
    while True:
        try:
            ray.get(actor.die.remote())
        except ray.exceptions.ActorDiedError as error:
            return error
        except ray.exceptions.ActorUnavailableError:  # until its node has reported the death
            continue


def test_a_worker_killed_twice_in_one_place_is_not_restarted_again(death, tmp_path):
    callback = RestartCallback(lambda line: None)
    errors = {0: RuntimeError("Connection reset"), 1: death}
    callback.after_exception(None, errors)
    callback.after_report(None, [], Checkpoint.from_directory(tmp_path))
    callback.after_exception(None, errors)
    callback.after_report(None, [], None)  # A validation saves no progress.
    with pytest.raises(Exception, match="killed twice") as raised:
        callback.after_exception(None, errors)
    message = str(describe_failure(ControllerError(raised.value), DECODER, 3))
    assert "probably out of memory, while training decoder" in message
    assert "--set decoder.schedule.micro_batch_size=4" in message


def test_with_no_restart_left_the_cause_is_one_line(death):
    broken_pipe = RuntimeError("Connection reset\nby peer")
    killed = str(describe_failure(WorkerGroupError("", {0: broken_pipe, 1: death}), DECODER, 3))
    assert "no restart is left (loop.max_restarts is 3): its process was killed." in killed
    other = str(describe_failure(WorkerGroupError("", {0: broken_pipe}), DECODER, 0))
    assert other.endswith("RuntimeError: Connection reset by peer.")


@pytest.mark.usefixtures("_ray")
def test_scoring_out_of_memory_names_its_batch():
    scoring = Workload("scoring", "evaluation.batch_size", 32)
    placement = WorkerPlacement(1, 1, gpu=False)
    with (
        pytest.raises(Fault, match=r"scoring.*--set evaluation\.batch_size=16"),
        explain_out_of_memory(scoring),
    ):
        list(map_shards(lambda device: run_out_of_memory, CONVERSATIONS, 4, placement))
