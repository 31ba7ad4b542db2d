import multiprocessing
import os
import tempfile

from corpora.loading import load_corpus
from corpora.samples import sample_path
from ray_jobs.cleanup.temporary_files import temporary_files
from ray_jobs.data.training_data import for_workers, training_folder


def test_workers_read_the_conversations_without_their_ids_while_the_job_lasts(home):
    train = load_corpus(sample_path("dcks")).train
    with training_folder() as folder:
        stored = for_workers(train, folder / "train.arrow")
        assert [each.to_dict() for each in stored] == [c.to_dict() | {"id": ""} for c in train]
        assert stored[-1].turns == train[-1].turns
        assert for_workers([], folder / "valid.arrow") == []
    assert not any(home.rglob("*.arrow"))


def test_what_a_killed_job_left_is_deleted_and_a_running_jobs_is_not(home, tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def die():
        with training_folder() as folder:
            (folder / "killed.arrow").touch()
            os._exit(1)

    with training_folder() as folder:
        (folder / "running.arrow").touch()
        job = multiprocessing.get_context("fork").Process(target=die)
        job.start()
        job.join()
        (deletion,) = temporary_files()
        deletion.delete()
        assert [file.name for file in home.rglob("*.arrow")] == ["running.arrow"]
