"""Both families in fp16 and bf16, on a card. It needs torch, transformers and pytest alone.

Each test also runs once on the CPU, which shows that the test works, and nothing about a card.
"""

import math
from dataclasses import dataclass

import pytest
import torch

from models.responder import Request
from tests import tiny_csd, tiny_dcks
from warmline.training.checkpoint import RunState
from warmline.training.distributed import DistributedContext
from warmline.training.loop import Loop, LoopCallback
from warmline.training.optimizer_step import OptimizerStep
from warmline.training.precision import DTYPES
from warmline.training.settings import LoopSettings

STEPS = 40
RECIPES = {
    "csd": lambda: tiny_csd.tiny_recipe(decoder__schedule__min_steps=STEPS),
    "dcks": lambda: tiny_dcks.tiny_recipe({"schedule.min_steps": STEPS}),
}
CONVERSATIONS = {"csd": tiny_csd.CONVERSATIONS, "dcks": tiny_dcks.CONVERSATIONS}


@pytest.fixture(
    scope="module",
    params=[
        *(f"{family} cuda {precision}" for family in RECIPES for precision in ("fp16", "bf16")),
        pytest.param("dcks cpu fp16", marks=pytest.mark.slow),
    ],
)
def case(request):
    family, device, precision = request.param.split()
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("there is no CUDA card")
    if precision == "bf16" and torch.cuda.get_device_capability() < (8, 0):
        pytest.skip(f"bf16 needs compute capability 8.0; this is a {torch.cuda.get_device_name()}")
    return family, torch.device(device), precision


class Recorder(LoopCallback):
    """Keeps the last phase's losses, and its checkpoint of the halfway step."""

    def __init__(self, folder=None):
        self.losses, self.folder, self.scaler = [], folder, None

    def progress(self, progress):
        if progress.steps == STEPS:
            self.losses.append(progress.train["loss"])

    def checkpoint(self, state):
        self.scaler = state.position.scaler or self.scaler
        if self.folder and state.position.step == STEPS // 2:
            state.save(self.folder)


@dataclass
class Trained:
    state: RunState
    recorder: Recorder


def train(family, device, precision, folder=None, state=None):
    recorder, settings = Recorder(folder), LoopSettings(precision, checkpoint_steps=STEPS // 4)
    return Trained(
        Loop(settings, 0, DistributedContext(device), recorder).run(RECIPES[family](), state),
        recorder,
    )


@pytest.fixture(scope="module")
def unbroken(case, tmp_path_factory):
    return train(*case, tmp_path_factory.mktemp("checkpoint"))


def test_it_learns_as_fp32_does(case, unbroken):
    family, device, _ = case
    exact, half = train(family, device, "fp32").recorder.losses, unbroken.recorder.losses
    assert half != exact
    assert half[0] == pytest.approx(exact[0], rel=0.02)
    # The scaler skips a few steps while it finds its scale.
    assert half[0] - half[-1] == pytest.approx(exact[0] - exact[-1], rel=0.15)
    for weights in unbroken.state.finished.values():
        for tensor in filter(torch.is_floating_point, weights.values()):
            assert tensor.dtype == torch.float32
            assert tensor.isfinite().all()


def test_a_resumed_run_goes_on_with_its_scaler(case, unbroken):
    family, device, precision = case
    resumed = train(family, device, precision, state=RunState.load(unbroken.recorder.folder))
    # A card's sums are not in a fixed order, so its runs agree closely and not exactly.
    assert resumed.recorder.losses == pytest.approx(
        unbroken.recorder.losses[STEPS // 2 :], rel=0.02
    )
    assert resumed.recorder.scaler == unbroken.recorder.scaler
    assert bool(resumed.recorder.scaler) == (precision == "fp16")


def test_a_step_runs_in_half_precision_and_an_overflow_is_skipped(case):
    family, device, precision = case
    recipe, workers = RECIPES[family](), DistributedContext(device)
    loop = Loop(LoopSettings(precision), 0, workers)
    phase = recipe.phase(recipe.phase_names[-1], {}, workers)
    optimizer, produced = OptimizerStep(phase, workers, precision), set()
    for layer in phase.module.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_hook(lambda _, __, output: produced.add(output.dtype))
    batch = loop._collate(phase, phase.train_examples, range(3), "test", 0.0)
    if precision == "fp16":
        optimizer.scaler.load_state_dict(optimizer.scaler.state_dict() | {"scale": 2.0**60})

    before = [parameter.detach().clone() for parameter in optimizer.parameters]
    assert all(map(math.isfinite, optimizer.step([batch], rate=1e-2).values()))
    assert DTYPES[precision] in produced
    assert all(map(torch.equal, before, optimizer.parameters)) == (precision == "fp16")
    assert optimizer.scaler.get_scale() == (2.0**59 if precision == "fp16" else 1)


def test_its_saved_model_replies_on_the_device_as_on_the_cpu(case, unbroken, tmp_path):
    family, device, _ = case
    responder = RECIPES[family]().assemble(unbroken.state.finished)
    responder.save(tmp_path)
    source = [tiny_dcks.WordSource()] if family == "dcks" else []
    loaded = type(responder).load(tmp_path, *source, device.type)
    dialogues = [conversation.turns for conversation in CONVERSATIONS[family]]
    requests = [Request(turns[:1], seed=0, candidates=(turns[1].text,)) for turns in dialogues]
    for there, here in zip(loaded.respond(requests), responder.respond(requests), strict=True):
        assert there.text
        assert there.likelihoods[0].nll == pytest.approx(here.likelihoods[0].nll, rel=0.01)
