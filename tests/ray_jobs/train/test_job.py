"""Opening and resuming a run: its record, its lock and its privacy. No Ray is started."""

import json
import shutil
import stat
import subprocess
import sys
import traceback
from dataclasses import replace
from pathlib import Path

import pytest

from corpora.errors import InputError
from corpora.loading import load_corpus
from ray_jobs.cluster.storage import Storage
from ray_jobs.data.corpus import check_splits, read_corpus
from ray_jobs.options import JobOptions
from ray_jobs.train import run_lock
from ray_jobs.train.job import open_job
from ray_jobs.train.plan import plan_job
from ray_jobs.train.run_lock import RunLock
from warmline.bundle.provenance import UNMASKED_NOTE
from warmline.errors import Fault

# Written by the release whose format is 1, for the options and data of `sample_plan`.
FORMAT_1 = Path(__file__).parent / "inputs" / "job-format-1.json"
SECRET = "存折在枕头下面"


@pytest.fixture(scope="module")
def sample_plan():
    options = JobOptions(preset="tiny", assignments=("evaluation.generate=false",), resume=True)
    return plan_job("csd", options, load_corpus(FORMAT_1.with_suffix(".jsonl")))


@pytest.fixture
def opened(sample_plan, tmp_path):
    """Opens a job on private data, with --resume and a --storage of the test's own."""

    def open_with(name=None, init=None, **provenance):
        options = replace(sample_plan.options, name=name, storage=str(tmp_path))
        origin = replace(sample_plan.provenance, **{"origin": "private"} | provenance)
        plan = replace(sample_plan, options=options, provenance=origin, init=init)
        return open_job(plan, {"emobank": None})

    return open_with


def store_format_1(folder, **changes):
    record = json.loads(FORMAT_1.read_text())
    identity = record["identity"] | changes.pop("identity", {})
    Storage(str(folder)).write("old", record | changes | {"identity": identity})


@pytest.mark.parametrize("name", ["old", None])
def test_a_format_1_record_resumes(opened, tmp_path, name):
    (tmp_path / "old").mkdir()
    shutil.copy(FORMAT_1, tmp_path / "old" / "job.json")
    job = opened(name)
    assert (job.name, job.run_id) == ("old", json.loads(FORMAT_1.read_text())["run_id"])
    job.save()
    for resumed in (job, opened(name)):
        assert resumed.plan.settings.model.classifier.context_tokens == 0  # that release's default


@pytest.mark.parametrize("name", ["old", None])
def test_a_run_from_before_masking_resumes_unmasked_and_says_so(sample_plan, tmp_path, name):
    (data := tmp_path / "train.txt").write_text("老人：秀英阿姨来过。\n护工：真好。", "utf-8")
    store_format_1(tmp_path, identity={"fingerprint": load_corpus(data).fingerprint})

    def start(**changes):
        options = replace(sample_plan.options, data=str(data), name=name, storage=str(tmp_path))
        corpus = read_corpus("csd", options := replace(options, **changes))
        job = open_job(plan_job("csd", options, corpus, check_splits(corpus)), {"emobank": None})
        return job, corpus.train[0].turns[0].text, UNMASKED_NOTE in job.plan.provenance.notes

    for _ in range(2):  # The second time, the record is in today's format.
        job, *said = start()
        assert (job.name, said) == ("old", ["秀英阿姨来过。", True])
        job.save()
    for changes in ({"name": "new"}, {"name": None, "resume": False}):
        job, *said = start(**changes)
        assert (job.run_id, said) == (None, ["某某阿姨来过。", False])
    assert job.plan.provenance.unmasked_fingerprint == load_corpus(data).fingerprint
    with pytest.raises(InputError, match="had other settings"):
        start(assignments=("evaluation.generate=false", "seed=9"))


def test_a_format_1_dcks_run_resumes_with_the_same_knowledge_model_rebuilt(sample_plan, tmp_path):
    pinned = "mismayil/comet-bart-ai2@c920ae53bb7ad34d63eb48eb818e9274bef3ea7a"
    store_format_1(tmp_path, identity={"knowledge.model": pinned, "knowledge": "old digest"})
    plan = replace(
        sample_plan, options=replace(sample_plan.options, name="old", storage=str(tmp_path))
    )

    def resume(model, digest):
        return open_job(plan, {"emobank": None, "knowledge.model": model, "knowledge": digest})

    with pytest.raises(InputError, match=r"knowledge\.model was"):
        resume("comet/1", "new digest")
    resume("mismayil/comet-bart-ai2", "new digest").save()
    with pytest.raises(InputError, match="knowledge was 'new digest'"):
        resume("mismayil/comet-bart-ai2", "a third digest")


def test_a_format_1_record_resumes_without_repeating_a_files_name(opened, tmp_path, csd_bundle):
    store_format_1(tmp_path, identity={"init": f"{csd_bundle.name}, trained on Val Smith"})
    with pytest.raises(InputError, match="init was") as refusal:
        opened("old")
    assert "Smith" not in str(refusal.value)
    job = opened(init=csd_bundle)
    job.save()
    assert job.name == "old"
    assert "Smith" not in (tmp_path / "old" / "job.json").read_text()


def test_private_exchanges_are_neither_recorded_nor_printed_again(opened, tmp_path):
    result = {"version": 1, "samples": [{"reply": "under the pillow"}]}
    store_format_1(tmp_path, result=result)
    assert opened("old").result == {"version": 1, "samples": []}
    assert opened("old", origin="sample").result == result
    opened("new").finish(result)
    assert "pillow" not in (tmp_path / "new" / "job.json").read_text()


@pytest.mark.parametrize(
    ("name", "advice"), [("ward", "choose another --name"), (None, "leave out --resume")]
)
def test_resuming_on_edited_data_is_refused_and_says_why(opened, name, advice):
    opened("ward").save()
    with pytest.raises(InputError, match=f"data has changed since the run ward began.*{advice}"):
        opened(name, fingerprint="edited")


def test_a_bare_resume_passes_over_other_data_and_damaged_records(opened, tmp_path):
    opened("ward").save()
    opened("later", fingerprint="other").save()
    opened("latest").save()
    (tmp_path / "latest" / "job.json").write_bytes(bytes(40))
    assert opened().name == "ward"
    with pytest.raises(InputError, match=r"job\.json is damaged"):
        opened("latest")


def test_a_running_job_cannot_be_resumed(opened, tmp_path):
    first, waiting = opened("ward"), opened("ward")
    with first.tracked():
        before = {file.name for file in (tmp_path / "ward").iterdir()}
        for name in ("ward", None):
            with pytest.raises(InputError, match=r"ward is still running.*on this machine"):
                opened(name)
        with pytest.raises(InputError, match="still running"), waiting.tracked():
            pass
        assert {file.name for file in (tmp_path / "ward").iterdir()} == before
    with pytest.raises(InputError, match="Another job ran ward"), waiting.tracked():
        pass
    assert opened("ward").run_id == first.run_id


def test_another_machines_lock_holds_while_it_is_renewed(tmp_path, monkeypatch):
    monkeypatch.setattr(run_lock, "HEARTBEAT_SECONDS", 0.01)
    lock, folder = RunLock(Storage(str(tmp_path)), "ward"), tmp_path / "ward"
    with lock.held():
        (file,) = folder.iterdir()
        monkeypatch.setattr(run_lock, "_machine", lambda: "elsewhere")
        with pytest.raises(InputError, match="on another machine"):
            lock.require_free()
    file.write_text("left by a job that was killed")
    monkeypatch.setattr(run_lock, "STALE_SECONDS", 0.05)
    lock.require_free()
    assert not list(folder.iterdir())


def test_the_lock_of_a_dead_process_is_stale_at_once(tmp_path, monkeypatch):
    monkeypatch.delattr(RunLock, "_is_being_rewritten")
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    (tmp_path / "ward").mkdir()
    (tmp_path / "ward" / f"running-{run_lock._machine()}-{ended.pid}-1-0a").touch()
    RunLock(Storage(str(tmp_path)), "ward").require_free()
    assert not list((tmp_path / "ward").iterdir())


@pytest.mark.parametrize(("shared", "mode"), [(0o755, 0o700), (0o1777, 0o700), (0o2775, 0o770)])
def test_a_runs_folder_is_open_only_to_a_group_that_shares_the_storage(tmp_path, shared, mode):
    tmp_path.chmod(shared)
    (tmp_path / "ward").mkdir()
    (tmp_path / "ward").chmod(0o775)
    Storage(str(tmp_path)).write("ward", {})
    assert stat.S_IMODE((tmp_path / "ward").stat().st_mode) & 0o777 == mode


def test_an_unexpected_error_does_not_quote_private_text(opened):
    job = opened("ward")
    with pytest.raises(Fault, match=r"KeyError in test_an_.*--resume") as fault, job.tracked():
        raise KeyError(SECRET)
    assert SECRET not in "".join(traceback.format_exception(fault.value))
    with pytest.raises(KeyError, match=SECRET), opened("demo", origin="sample").tracked():
        raise KeyError(SECRET)
