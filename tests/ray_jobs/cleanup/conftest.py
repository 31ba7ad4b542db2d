import json
import shutil
import tempfile
from pathlib import Path

import pytest

from ray_jobs.data.corpus import read_corpus
from ray_jobs.options import JobOptions
from ray_jobs.train.job import open_job
from ray_jobs.train.plan import plan_job
from ray_jobs.train.register import register, write_bundle
from warmline.listener.bank import Bank, BankEntry
from warmline_cli.main import app


@pytest.fixture(autouse=True)
def temp(monkeypatch):
    """Other tests' Ray sessions are not ours to delete. Ray's sockets need a short path."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        monkeypatch.setenv("RAY_TMPDIR", folder)
        monkeypatch.setenv("TMPDIR", folder)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield Path(folder)


@pytest.fixture
def store(home, empty_home):
    shutil.copytree(empty_home, home)


@pytest.fixture
def warmline(capsys):
    """Runs a command in this process, and returns its JSON."""

    def run(*arguments):
        capsys.readouterr()
        app([*map(str, arguments), "--json"], standalone_mode=False)
        return json.loads(capsys.readouterr().out)

    return run


class _NoWeights:
    def save(self, folder):
        folder.mkdir()


@pytest.fixture
def new_job():
    def make(name, data=None, **options):
        options = JobOptions(data=data and str(data), preset="tiny", name=name, **options)
        corpus = read_corpus("csd", options)
        return open_job(plan_job("csd", options, corpus)), corpus

    return make


@pytest.fixture
def train(new_job):
    """A job's every step but the training. Its model is only a bank of replies."""

    def run(name, data=None, **options):
        job, corpus = new_job(name, data, **options)
        entries = [
            BankEntry(each.turns[at].text, [each.turns[at - 1].text], origin=corpus.origin)
            for each in corpus.train
            for at in each.reply_positions
        ]
        with job.tracked() as tracked, write_bundle(job.plan, _NoWeights()) as bundle:
            Bank("zh", entries=entries).save(bundle.folder)
            return register(job, tracked, bundle, {"test/perplexity": 9.0})

    return run


@pytest.fixture
def interrupt(new_job):
    """A job that is stopped after a checkpoint, whose file is returned."""

    def run(name, data=None, **options):
        job, _ = new_job(name, data, **options)
        checkpoint = Path(job.storage.checkpoints_path(name)) / "weights"
        with pytest.raises(KeyboardInterrupt), job.tracked():
            checkpoint.parent.mkdir()
            checkpoint.write_bytes(b"weights")
            raise KeyboardInterrupt
        return checkpoint

    return run
