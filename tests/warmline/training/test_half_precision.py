"""Both families in fp16 and bf16, on a card. It needs torch, transformers and pytest alone.

Each test also runs on the CPU, which shows that the test works, and nothing about a card.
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


@pytest.fixture(scope="module", params=["cuda", pytest.param("cpu", marks=pytest.mark.slow)])
def device(request):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("there is no CUDA card")
    return torch.device(request.param)


@pytest.fixture(scope="module", params=["fp16", "bf16"])
def precision(request, device):
    old_card = device.type == "cuda" and torch.cuda.get_device_capability(device) < (8, 0)
    if request.param == "bf16" and old_card:
        pytest.skip(f"bf16 needs compute capability 8.0; this is a {torch.cuda.get_device_name()}")
    return request.param


@pytest.fixture(scope="module", params=RECIPES)
def family(request):
    return request.param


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
    seen: Recorder


def train(family, device, precision, folder=None, state=None):
    seen, settings = Recorder(folder), LoopSettings(precision, checkpoint_steps=STEPS // 4)
    return Trained(
        Loop(settings, 0, DistributedContext(device), seen).run(RECIPES[family](), state), seen
    )


@pytest.fixture(scope="module")
def unbroken(family, device, precision, tmp_path_factory):
    return train(family, device, precision, tmp_path_factory.mktemp("checkpoint"))


def test_it_learns_as_fp32_does(family, device, unbroken):
    exact, half = train(family, device, "fp32").seen.losses, unbroken.seen.losses
    assert half != exact
    assert half[0] == pytest.approx(exact[0], rel=0.02)
    # The scaler skips a few steps while it finds its scale.
    assert half[0] - half[-1] == pytest.approx(exact[0] - exact[-1], rel=0.15)
    for weights in unbroken.state.finished.values():
        for tensor in filter(torch.is_floating_point, weights.values()):
            assert tensor.dtype == torch.float32
            assert tensor.isfinite().all()


def test_a_resumed_run_goes_on_with_its_scaler(family, device, precision, unbroken):
    resumed = train(family, device, precision, state=RunState.load(unbroken.seen.folder))
    # A card's sums are not in a fixed order, so its runs agree closely and not exactly.
    assert resumed.seen.losses == pytest.approx(unbroken.seen.losses[STEPS // 2 :], rel=0.02)
    assert resumed.seen.scaler == unbroken.seen.scaler
    assert bool(resumed.seen.scaler) == (precision == "fp16")


def test_a_step_runs_in_half_precision_and_an_overflow_is_skipped(family, device, precision):
    recipe, workers = RECIPES[family](), DistributedContext(device)
    loop = Loop(LoopSettings(precision), 0, workers)
    phase = recipe.phase(recipe.phase_names[-1], {}, workers)
    stepper, produced = OptimizerStep(phase, workers, precision), set()
    for layer in phase.module.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_hook(lambda _, __, output: produced.add(output.dtype))
    batch = loop._collate(phase, phase.train_examples, range(3), "test", 0.0)
    if precision == "fp16":
        stepper.scaler.load_state_dict(stepper.scaler.state_dict() | {"scale": 2.0**60})

    before = [parameter.detach().clone() for parameter in stepper.parameters]
    assert all(map(math.isfinite, stepper.step([batch], rate=1e-2).values()))
    assert DTYPES[precision] in produced
    assert all(map(torch.equal, before, stepper.parameters)) == (precision == "fp16")
    assert stepper.scaler.get_scale() == (2.0**59 if precision == "fp16" else 1)


def test_its_saved_model_replies_on_the_device_as_on_the_cpu(family, device, unbroken, tmp_path):
    responder = RECIPES[family]().assemble(unbroken.state.finished)
    responder.save(tmp_path)
    source = [tiny_dcks.WordSource()] * (family == "dcks")
    loaded = type(responder).load(tmp_path, *source, device.type)
    turns = [each.turns for each in CONVERSATIONS[family]]
    requests = [Request(said[:1], seed=0, candidates=(said[1].text,)) for said in turns]
    for there, here in zip(loaded.respond(requests), responder.respond(requests), strict=True):
        assert there.text
        assert there.likelihoods[0].nll == pytest.approx(here.likelihoods[0].nll, rel=0.01)
