"""`--resume` after the command itself is killed, and the processes that it leaves."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest

from corpora.errors import InputError
from ray_jobs.cluster.storage import Storage
from ray_jobs.train.run_lock import RunLock
from tests.conftest import ROOT
from tests.faulty_recipe import damage_newest_checkpoint
from tests.ray_jobs.processes import assert_all_end
from tests.serve_apps.service import eventually
from warmline.tracking.store import connect

pytestmark = pytest.mark.slow
ARGUMENTS = ["train", "csd", "--preset=tiny", "--limit=12", "--workers=1", "--json"]
ARGUMENTS += ["--set=encoder.schedule.min_steps=40", "--set=evaluation.generate=false"]


@contextmanager
def training(home, log):
    """Yield the command and its processes, once it has saved checkpoints."""
    seen = set()

    def saved():
        seen.update(home.glob("runs/*/checkpoints/train/checkpoint-*"))
        return seen

    command = [sys.executable, "-P", "-m", "warmline_cli", *ARGUMENTS]
    with log.open("w") as stream:
        driver = psutil.Popen(
            [*command, "--resume", "--set=loop.checkpoint_steps=2"],
            env=os.environ | {"PYTHONPATH": str(ROOT), "RAY_ADDRESS": "local"},
            stdout=subprocess.DEVNULL,
            stderr=stream,
        )
    try:
        # The newest may be half written, and one more will be damaged.
        eventually(lambda: len(saved()) > 2 or driver.poll() is not None)
        assert driver.poll() is None, log.read_text()
        yield driver, driver.children(recursive=True)
    finally:
        with suppress(psutil.NoSuchProcess):
            driver.kill()
        driver.wait()


def is_train_worker(process):
    with suppress(psutil.NoSuchProcess):
        return "RayTrainWorker" in "".join(process.cmdline())


def test_a_killed_job_leaves_no_process_and_resumes(home, command, tmp_path):
    with training(home, tmp_path / "log") as (driver, processes):
        (folder,) = (home / "runs").iterdir()
        with pytest.raises(InputError, match=f"still running, as process {driver.pid}"):
            RunLock(Storage(None), folder.name).require_free()
        workers = [each for each in processes if is_train_worker(each)]
        driver.kill()
    assert workers
    assert_all_end(workers)
    damage_newest_checkpoint(folder / "checkpoints" / "train")

    client, experiment = connect()
    (run,) = client.search_runs([experiment])
    assert run.info.status == "RUNNING"
    smaller_batch = "--set=encoder.schedule.micro_batch_size=16"
    done = command(*ARGUMENTS, "--resume", smaller_batch, env={"RAY_ADDRESS": "local"})
    result = json.loads(done.stdout)
    assert f"Resuming {folder.name}" in done.stderr
    assert "The last checkpoint is damaged" in done.stderr
    assert "resumed after 0 phases and" in done.stderr
    assert (result["run_id"], result["version"]) == (run.info.run_id, 1)
    assert client.get_run(run.info.run_id).info.status == "FINISHED"
    assert not any(home.glob("runs/*/checkpoints"))
    assert_all_end(processes)  # checked last, as one of Ray's agents takes a minute to notice
