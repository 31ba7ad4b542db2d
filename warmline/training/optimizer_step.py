"""One optimiser step of a phase, identical for any number of workers."""

from collections.abc import Sequence
from contextlib import nullcontext

import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from models.phase import Batch, Phase, Weights
from warmline.training.distributed import DistributedContext
from warmline.training.precision import autocast


def to_device(batch: Batch, device: torch.device) -> Batch:
    return {k: v.to(device) if isinstance(v, Tensor) else v for k, v in batch.items()}


class _Objective(nn.Module):
    """DDP hooks a module's ``forward``; this makes the phase's loss one."""

    def __init__(self, phase: Phase) -> None:
        super().__init__()
        self.network = phase.module
        self.loss_sums = phase.loss_sums

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        return self.loss_sums(batch)


class OptimizerStep:
    def __init__(self, phase: Phase, workers: DistributedContext, precision: str) -> None:
        self.phase, self.workers, self.precision = phase, workers, precision
        phase.module.to(workers.device)
        self.objective: nn.Module = _Objective(phase)
        if workers.size > 1:
            self.objective = DistributedDataParallel(self.objective, gradient_as_bucket_view=True)
        groups = [
            # Biases and norms' gains are not decayed.
            {"params": chosen, "multiple": multiple, "weight_decay": decay}
            for parameters, multiple in phase.parameter_groups()
            for matrices, decay in ((True, phase.schedule.weight_decay), (False, 0.0))
            if (chosen := [p for p in parameters if (p.ndim > 1) == matrices])
        ]
        self.optimiser = torch.optim.AdamW(groups, fused=True)
        self.parameters = [p for group in self.optimiser.param_groups for p in group["params"]]
        self.scaler = torch.amp.GradScaler(workers.device.type, enabled=precision == "fp16")

    def step(self, batches: Sequence[Batch], rate: float, idle: bool = False) -> dict[str, float]:
        """Learn from this worker's micro-batches, and return each term's global mean.

        An ``idle`` worker has no example in this step. It runs a stand-in batch at zero weight,
        because DDP waits for every worker's gradients.
        """
        weights = self.phase.loss_weights
        own = [] if idle else [self.phase.loss_counts(batch) for batch in batches]
        counts = self.workers.add([sum(each[term] for each in own) for term in weights])
        # DDP averages gradients over the workers, and the global mean needs their sum.
        share = 0 if idle else self.workers.size
        scales = [share * w / max(n, 1) for w, n in zip(weights.values(), counts, strict=True)]
        totals = torch.zeros(len(weights), device=self.workers.device)
        for at, batch in enumerate(batches, 1):
            ddp = self.objective if isinstance(self.objective, DistributedDataParallel) else None
            with ddp.no_sync() if ddp and at < len(batches) else nullcontext():
                with autocast(self.workers.device, self.precision):
                    sums = self.objective(to_device(batch, self.workers.device))
                terms = torch.stack([sums[term].float() for term in weights])
                self.scaler.scale((terms * terms.new_tensor(scales)).sum()).backward()
            totals += terms.detach() * (not idle)

        for group in self.optimiser.param_groups:
            group["lr"] = rate * group["multiple"]
        self.scaler.unscale_(self.optimiser)
        nn.utils.clip_grad_norm_(self.parameters, self.phase.schedule.clip_norm, foreach=True)
        self.scaler.step(self.optimiser)
        self.scaler.update()
        self.optimiser.zero_grad()
        summed = self.workers.add(totals.tolist())
        return {t: s / n for t, s, n in zip(weights, summed, counts, strict=True) if n}

    def optimiser_tensors(self) -> Weights:
        state = self.optimiser.state_dict()["state"]
        return {f"{at}.{key}": v.cpu() for at, kept in state.items() for key, v in kept.items()}

    def restore_optimiser(self, tensors: Weights) -> None:
        whole = self.optimiser.state_dict()
        for name, tensor in tensors.items():
            at, key = name.split(".")
            whole["state"].setdefault(int(at), {})[key] = tensor
        self.optimiser.load_state_dict(whole)
