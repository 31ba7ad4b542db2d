"""A recipe that meets a fault at a chosen step. Ray's workers import it from here."""

import os
import signal
from dataclasses import dataclass
from pathlib import Path

import torch

from models.phase import Recipe

PRIVATE_WORDS = "under the pillow"


def be_killed():
    os.kill(os.getpid(), signal.SIGKILL)


def zero_half(file):
    """Keeps the file's length, as a power cut can."""
    content = file.read_bytes()
    file.write_bytes(content[: len(content) // 2].ljust(len(content), b"\0"))


def damage_newest_checkpoint(folder):
    for file in max(folder.glob("checkpoint-0*")).glob("*.safetensors"):
        zero_half(file)


def be_killed_with_a_damaged_checkpoint(folder):
    damage_newest_checkpoint(folder)
    be_killed()


def quote_a_conversation():
    raise KeyError(PRIVATE_WORDS)


def run_out_of_memory(*_):
    """The allocator's real error. No address space holds this much, so nothing is taken."""
    torch.empty(2**60, dtype=torch.uint8)


@dataclass
class FaultyRecipe(Recipe):
    """The last rank calls ``fault`` in one step's backward pass, at most ``times`` times."""

    recipe: Recipe
    fault: object
    phase_name: str
    step: int
    # This file gets a line at each fault, so that the count survives a killed worker.
    fault_log: Path
    times: int = 1

    @property
    def config(self):
        return self.recipe.config

    @property
    def phase_names(self):
        return self.recipe.phase_names

    def assemble(self, finished):
        return self.recipe.assemble(finished)

    def phase(self, name, finished, workers):
        phase, steps = self.recipe.phase(name, finished, workers), []

        def on_gradient(_):
            steps.append(None)
            if len(steps) == self.step and self.faults < self.times:
                with self.fault_log.open("a") as file:
                    file.write("fault\n")
                self.fault()

        if name == self.phase_name and workers.rank == workers.size - 1:
            list(phase.module.parameters())[-1].register_hook(on_gradient)
        return phase

    @property
    def faults(self):
        return len(self.fault_log.read_text().split()) if self.fault_log.exists() else 0
