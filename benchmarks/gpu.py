"""`gpu`: every check that needs a card, on models of the papers' sizes with random weights."""

import json
import time
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor

from benchmarks.speed import random_models
from benchmarks.speed.harness import BenchmarkOptions, rounded
from benchmarks.speed.inputs import client_histories
from benchmarks.speed.training import matmul_rate, step_operations
from corpora.errors import InputError
from models.phase import Phase, Recipe, Weights, Workers
from models.responder import Request, Responder
from warmline.training.checkpoint import RunState
from warmline.training.distributed import DistributedContext
from warmline.training.loop import Loop, LoopCallback, Progress
from warmline.training.optimizer_step import OptimizerStep
from warmline.training.precision import native_precision
from warmline.training.settings import LoopSettings

_STEPS = 40
# A card's sums are not in a fixed order, so even two runs in one precision differ slightly.
_MAX_LOSS_GAP = {"precision": 0.02, "resume": 0.005, "two workers": 0.005, "replies": 0.001}

Result = dict[str, Any]


class OnePhase(Recipe):
    """Each run gets a copy of the same phase, without dropout, so that runs can be compared."""

    def __init__(self, phase: Phase, steps: int) -> None:
        self.original = phase
        phase.schedule = replace(
            phase.schedule, epochs=1, min_steps=steps, max_steps=steps, learning_rate=1e-4
        )
        phase.monitor = None
        for module in phase.module.modules():
            for name in ("p", "dropout", "activation_dropout"):
                if isinstance(getattr(module, name, None), float):
                    setattr(module, name, 0.0)

    @property
    def phase_names(self) -> list[str]:
        return ["phase"]

    def phase(self, name: str, finished: Mapping[str, Weights], workers: Workers) -> Phase:
        return deepcopy(self.original)

    def assemble(self, finished: Mapping[str, Weights]) -> Any:
        raise AssertionError("The checks keep no model.")


class _Run(LoopCallback):
    """Trains a recipe, and keeps each step's loss. With ``save`` it writes a checkpoint halfway."""

    def __init__(
        self,
        recipe: OnePhase,
        device: str,
        precision: str,
        save: Path | None = None,
        resume: Path | None = None,
    ) -> None:
        self.losses: list[float] = []
        self.times: list[float] = []
        self._save, halfway = save, recipe.original.schedule.max_steps // 2
        settings = LoopSettings(precision, checkpoint_steps=halfway if save else 0)
        loop = Loop(settings, 0, DistributedContext(device), self)
        loop.run(recipe, RunState.load(resume) if resume else None)

    def progress(self, progress: Progress) -> None:
        self.losses.append(progress.train["loss"])
        self.times.append(time.perf_counter())

    def checkpoint(self, state: RunState) -> None:
        if self._save and state.current:
            state.save(self._save)


def _agreement(check: str, losses: list[float], expected: list[float]) -> Result:
    gaps: Tensor = (torch.tensor(losses) / torch.tensor(expected) - 1).abs()
    gap = gaps.max().item()  # NaN if any is
    return {"check": check, "ok": gap <= _MAX_LOSS_GAP[check], "largest_gap": rounded(gap)}


def _speed(phase: Phase, run: _Run, device: str, precision: str) -> Result:
    """The median step of a run, against the rate of a large matrix product on the same card."""
    seconds = median(later - earlier for earlier, later in pairwise(run.times))
    peak_bytes = torch.cuda.max_memory_allocated() if device == "cuda" else 0
    by_length = sorted(phase.train_examples, key=phase.length)
    typical = by_length[len(by_length) // 2 :][: phase.schedule.batch_size]
    optimizer = OptimizerStep(deepcopy(phase), DistributedContext(device), precision)
    rate = step_operations(optimizer, typical) / seconds
    return {
        "check": "speed",
        "ok": True,
        "step_ms": rounded(1000 * seconds),
        "tflops": rounded(rate / 1e12),
        "matmul_share": rounded(rate / matmul_rate(device, precision)),
        "peak_gib": rounded(peak_bytes / 2**30),
    }


def _recipe(family: str, options: BenchmarkOptions) -> OnePhase:
    return OnePhase(random_models.phase(family, options), 4 if options.tiny else _STEPS)


def _train_as_one_of_two(rank: int, family: str, options: BenchmarkOptions) -> None:
    """NCCL needs a card for each worker, so two workers on one card use Gloo."""
    backend = "nccl" if options.device == "cuda" and torch.cuda.device_count() > 1 else "gloo"
    if backend == "nccl":
        torch.cuda.set_device(rank)
    rendezvous = (options.scratch / f"{family}.rendezvous").as_uri()
    dist.init_process_group(backend, rendezvous, rank=rank, world_size=2)
    recipe = _recipe(family, options)
    losses = _Run(recipe, options.device, "fp32").losses
    if rank == 0:
        (options.scratch / f"{family}.json").write_text(json.dumps([backend, losses]))
    dist.destroy_process_group()


def _training_checks(family: str, options: BenchmarkOptions) -> Iterator[Result]:
    recipe, device = _recipe(family, options), options.device
    on_cards = ["fp16"] if device == "cuda" else []
    runs: dict[str, _Run] = {}
    for precision in dict.fromkeys(["fp32", *on_cards, native_precision(torch.device(device))]):
        named, folder = {"precision": precision}, options.scratch / "checkpoint"
        if device == "cuda":
            torch.cuda.reset_peak_memory_stats()
        runs[precision] = run = _Run(recipe, device, precision, save=folder)
        yield _speed(recipe.original, run, device, precision) | named
        if precision != "fp32":
            yield _agreement("precision", run.losses, runs["fp32"].losses) | named
        resumed = _Run(recipe, device, precision, resume=folder).losses
        yield _agreement("resume", resumed, run.losses[len(run.losses) // 2 :]) | named

    torch.multiprocessing.spawn(_train_as_one_of_two, (family, options), nprocs=2)
    backend, losses = json.loads((options.scratch / f"{family}.json").read_text())
    yield _agreement("two workers", losses, runs["fp32"].losses) | {"backend": backend}


def _responder(family: str, options: BenchmarkOptions) -> Responder:
    if family == "csd":
        return random_models.csd(options)
    return random_models.dcks(options, source=random_models.MadeUpKnowledge(options))


def _reply_checks(family: str, options: BenchmarkOptions) -> Iterator[Result]:
    """A batch's replies are written on the card, and scored there and on the CPU."""
    on_cpu, on_card = _responder(family, options), _responder(family, options)
    for network in on_card.networks:
        network.to(options.device)
    histories = [client[0] for client in client_histories(family, options.data, 8, 1)]
    replies = on_card.respond([Request(turns, seed=0) for turns in histories])
    requests = [
        Request(turns, candidates=(reply.text,), generate=False)
        for turns, reply in zip(histories, replies, strict=True)
    ]
    there, here = ([r.likelihoods[0].nll for r in m.respond(requests)] for m in (on_card, on_cpu))
    yield _agreement("replies", there, here)


def run_checks(
    families: list[str], options: BenchmarkOptions, report: Callable[[Result], None]
) -> bool:
    """Report each check as it ends, and return whether all of them passed."""
    if options.device == "cuda" and not torch.cuda.is_available():
        raise InputError("torch finds no CUDA card.")
    card = torch.cuda.get_device_name() if options.device == "cuda" else "CPU"
    passed = True
    for family in families:
        for checks in (_training_checks, _reply_checks):
            for result in checks(family, options):
                report({"card": card, "family": family} | result)
                passed &= result["ok"]
    return passed
