"""A checkpoint that `make_checkpoint.py` packed with the code of release 0.1.0 can be resumed."""

import json
import tarfile
from pathlib import Path

import pytest

from tests.released.make_checkpoint import SETTINGS, Recorder, TwoPhases
from warmline.training.checkpoint import RunState
from warmline.training.loop import Loop


def test_it_goes_on_with_the_losses_of_an_unbroken_run(tmp_path):
    with tarfile.open(Path(__file__).with_name("checkpoint-0.1.0.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    folder, recorder = tmp_path / "checkpoint", Recorder()
    state = RunState.load(folder)
    assert state.progress == (1, 4)
    Loop(SETTINGS, 0, callback=recorder).run(TwoPhases(), state)
    expected = json.loads((folder / "losses.json").read_bytes())
    assert recorder.losses == pytest.approx(expected, rel=1e-4)
