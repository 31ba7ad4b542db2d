"""Pack a checkpoint as one release stores it, for later releases' tests to resume.

Run it from that release's checkout: `PYTHONPATH=. python make_checkpoint.py OUT.tar.xz`. The
archive holds a checkpoint from within the second phase, and the losses that came after it.
"""

import json
import sys
import tarfile
import tempfile
from pathlib import Path

import torch
from torch import nn

from models.phase import Phase, Recipe
from models.schedule import Schedule
from warmline.training.loop import Loop
from warmline.training.settings import LoopSettings

SETTINGS = LoopSettings("fp32", checkpoint_steps=4)


class Regression(Phase):
    def __init__(self):
        self.module = nn.Sequential(nn.Linear(3, 4), nn.Dropout(), nn.LayerNorm(4), nn.Linear(4, 1))
        self.schedule = Schedule(epochs=3, batch_size=2, learning_rate=0.05, patience=0)
        self.train_examples = self.valid_examples = [(1.0, n / 5, n % 2) for n in range(5)]
        self.loss_weights = {"error": 1.0}

    def length(self, example):
        return 1

    def collate(self, examples, randoms, progress):
        return {"inputs": torch.tensor(examples)}

    def loss_counts(self, batch):
        return {"error": len(batch["inputs"])}

    def loss_sums(self, batch):
        inputs = batch["inputs"]
        return {"error": (self.module(inputs) - inputs.sum(1, keepdim=True)).square().sum()}


class TwoPhases(Recipe):
    phase_names = ("first", "second")

    def phase(self, name, finished, workers):
        return Regression()

    def assemble(self, finished):
        raise NotImplementedError


class Recorder:
    """It has no base class, since that class's name differs between releases."""

    def __init__(self, folder=None):
        self.folder, self.losses = folder, []

    def begin(self, workload):
        pass

    def progress(self, progress):
        self.losses.append(progress.train["loss"])

    def checkpoint(self, state):
        if self.folder and state.finished and state.position.step == 4:
            state.save(self.folder)
            self.losses.clear()


def without_owner(member):
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(sys.argv[1], "w:xz") as archive:
        recorder = Recorder(Path(scratch))
        Loop(SETTINGS, 0, None, recorder).run(TwoPhases())
        Path(scratch, "losses.json").write_text(json.dumps(recorder.losses))
        archive.add(scratch, "checkpoint", filter=without_owner)
