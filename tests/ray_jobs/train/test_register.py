"""The end of a job, when MLflow or the job itself is lost just then. No Ray is started."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from corpora.loading import load_corpus
from corpora.samples import sample_path
from ray_jobs.options import JobOptions
from ray_jobs.train.job import Job, open_job
from ray_jobs.train.plan import plan_job
from ray_jobs.train.register import register
from warmline.errors import Fault
from warmline.tracking.registry import Registry

pytestmark = pytest.mark.slow


@pytest.fixture
def bundle(csd_bundle, tmp_path):
    return replace(csd_bundle, folder=shutil.copytree(csd_bundle.folder, tmp_path / "bundle"))


def ward():
    options = JobOptions(preset="tiny", name="ward", resume=True)
    return open_job(plan_job("csd", options, load_corpus(sample_path("csd"), limit=2)))


def test_a_long_outage_keeps_the_checkpoint_and_says_how_to_resume(relay, bundle, monkeypatch):
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    job = ward()
    checkpoints = Path(job.storage.checkpoints_path(job.name))
    checkpoints.mkdir(parents=True)
    with pytest.raises(Fault, match=r"does not answer.*--name ward --resume"), job.tracked() as run:
        relay.down = True
        register(job, run, bundle, {"test/perplexity": 9.0})
    assert checkpoints.exists()

    relay.down = False
    resumed = ward()
    with resumed.tracked() as run:
        assert register(resumed, run, bundle, {"test/perplexity": 9.0})["run_id"] == job.run_id
    assert not checkpoints.exists()


def test_a_job_stopped_just_after_registering_gets_no_second_version(home, bundle, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    job = ward()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt), job.tracked() as run:
        patch.setattr(Job, "finish", interrupt)
        register(job, run, bundle, {})
    resumed = ward()
    with resumed.tracked() as run:
        result = register(resumed, run, bundle, {})
    assert (result["version"], result["alias"]) == (1, "champion")
    assert [version.aliases for version in Registry().versions("csd")] == [("champion",)]
