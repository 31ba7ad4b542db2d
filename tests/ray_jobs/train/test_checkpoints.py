"""Saving checkpoints, and resuming from damaged ones. No Ray is started."""

import json
import os
from pathlib import Path

import pytest
import torch
from pyarrow import fs
from safetensors.torch import save_file

from corpora.errors import InputError
from ray_jobs.train.checkpoints import Checkpointer, read_state
from tests.faulty_recipe import zero_half
from warmline.training.checkpoint import RECORDS, PhaseState, RunState

# The decoder is trained on top of the classifier, and that on top of the first encoder alone.
DEPENDS_ON = {"first": [], "second": [], "classifier": ["first"], "decoder": ["classifier"]}


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-4])


def weights(value):
    return {"dense.weight": torch.full([900], value), "norm.weight": torch.full([9], value)}


def state_at(phases, step=0):
    names = list(DEPENDS_ON)[:phases]
    return RunState(
        {name: weights(index + 1.0) for index, name in enumerate(names)},
        {name: {"loss": 0.25} for name in names},
        PhaseState(step),
        {"model": weights(step / 10), "best": {}} if step else {},
        {name: DEPENDS_ON[name] for name in names},
    )


def assert_same(state, expected):
    torch.testing.assert_close(state.finished, expected.finished, atol=0, rtol=0)
    torch.testing.assert_close(state.current, expected.current, atol=0, rtol=0)
    assert (state.metrics, state.position) == (expected.metrics, expected.position)


class RunFolder:
    """A run's folder. Ray takes a subtree for remote storage, and downloads from it."""

    def __init__(self, root, remote):
        local, self.folder, self.warnings = fs.LocalFileSystem(), root / "train", []
        self.location = (fs.SubTreeFileSystem(str(root), local), "train")
        self.location = self.location if remote else (local, str(self.folder))

    def save(self, *states):
        checkpointer = Checkpointer(*self.location)
        return [self.folder / Path(checkpointer.save(state).path).name for state in states]

    def restore(self):
        checkpoint = Checkpointer(*self.location).restore(self.warnings.append)
        return checkpoint and read_state(checkpoint)


@pytest.fixture(params=["local", "remote"])
def run(tmp_path, request):
    return RunFolder(tmp_path, request.param == "remote")


def test_the_last_two_are_kept_and_the_newest_is_resumed(run):
    saved = run.save(state_at(1), state_at(1, 3), state_at(1, 6))
    assert sorted(run.folder.iterdir()) == saved[1:]
    assert_same(run.restore(), state_at(1, 6))
    assert not run.warnings


@pytest.mark.parametrize("damage", [zero_half, cut_short, Path.unlink])
@pytest.mark.parametrize(("files", "step"), [("*", 3), ("current.model.*", 3), ("finished.*", 6)])
def test_damage_to_the_newest_is_repaired_from_the_one_before(run, damage, files, step):
    _, newest = run.save(state_at(2, 3), state_at(2, 6))
    for file in newest.glob(files):
        damage(file)
    assert_same(run.restore(), state_at(2, step))
    assert run.warnings == [
        "The last checkpoint is damaged or incomplete. "
        f"Going on from what is intact: 2 phases and {step} steps."
    ]


@pytest.mark.parametrize(
    ("lost", "kept"),
    [
        ("current.model", ["first", "second", "classifier"]),
        ("finished.second", ["first", "classifier"]),
        ("finished.first", ["second"]),
    ],
)
def test_a_file_lost_from_both_costs_only_what_was_trained_on_top_of_it(run, lost, kept):
    for folder in run.save(state_at(3, 3), state_at(3, 6)):
        zero_half(folder / f"{lost}.safetensors")
    state = run.restore()
    assert (list(state.finished), list(state.metrics)) == (kept, kept)
    assert (state.position, state.current) == (PhaseState(), {})


def test_an_altered_record_gives_way_to_its_copy(run):
    (folder,) = run.save(state_at(1, 3))
    record = folder / RECORDS[0]
    record.write_text(record.read_text().replace('"step": 3', '"step": 7'))
    assert_same(run.restore(), state_at(1, 3))


def test_with_nothing_intact_it_says_so_and_deletes_nothing(run):
    (folder,) = run.save(state_at(1))
    zero_half(folder / "finished.first.safetensors")
    assert run.restore() is None
    assert "training starts again" in run.warnings[0]
    assert list(run.folder.iterdir()) == [folder]


def test_a_damaged_checkpoint_is_not_the_one_kept_as_the_previous(run):
    _, newest = run.save(state_at(1, 3), state_at(1, 6))
    zero_half(newest / "current.model.safetensors")
    checkpointer = Checkpointer(*run.location)
    checkpointer.restore(run.warnings.append)
    checkpointer.save(state_at(1, 9))
    assert [RunState.load(path).position.step for path in sorted(run.folder.iterdir())] == [3, 9]


def test_a_checkpoint_is_on_the_disk_before_an_older_one_is_deleted(tmp_path, monkeypatch):
    synced, fsync = {}, os.fsync

    def recording_fsync(handle):
        fsync(handle)
        synced[os.fstat(handle).st_ino] = len(list((tmp_path / "train").iterdir()))

    monkeypatch.setattr(os, "fsync", recording_fsync)
    *_, newest = RunFolder(tmp_path, remote=False).save(state_at(1), state_at(2), state_at(3))
    written = [*newest.iterdir(), newest, newest.parent]
    assert {synced[path.stat().st_ino] for path in written} == {3}


def save_format_1(state, folder):
    """The layout of format 1, which has sizes but no checksums."""
    folder.mkdir(parents=True)
    for group, parts in (("finished", state.finished), ("current", state.current)):
        for name, tensors in parts.items():
            save_file(tensors, folder / f"{group}.{name}.safetensors")
    record = {
        "format_version": 1,
        "finished": list(state.finished),
        "current": list(state.current),
        "metrics": state.metrics,
        "position": vars(state.position),
        "files": {file.name: file.stat().st_size for file in folder.iterdir()},
    }
    (folder / "state.json").write_text(json.dumps(record))


@pytest.mark.parametrize("names", [["0a"], ["0a", "ff"], ["ff", "0a"]])
def test_format_1_resumes_from_its_furthest_checkpoint(run, names):
    for name, step in zip(names, (6, 3), strict=False):
        save_format_1(state_at(2, step), run.folder / f"checkpoint-{name}")
    assert_same(run.restore(), state_at(2, 6))
    assert not run.warnings


@pytest.mark.parametrize("damage", [zero_half, cut_short])
def test_format_1_keeps_the_phases_before_a_damaged_one(run, damage):
    save_format_1(state_at(3, 6), run.folder / "checkpoint-0a")
    damage(run.folder / "checkpoint-0a" / "finished.classifier.safetensors")
    assert_same(run.restore(), state_at(2))
    assert "2 phases and 0 steps" in run.warnings[0]


def test_a_newer_warmlines_checkpoint_is_not_taken_for_a_damaged_one(run):
    saved = run.save(state_at(1), state_at(2))
    for name in RECORDS:
        (saved[1] / name).write_text('{"format_version": 99}')
    with pytest.raises(InputError, match="Upgrade"):
        run.restore()
    assert sorted(run.folder.iterdir()) == saved
