"""One optimiser step of a phase, which has the same result for any number of workers."""

from collections.abc import Sequence
from contextlib import nullcontext

import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from models.phase import Batch, Phase, Weights
from warmline.training.distributed import DistributedContext
from warmline.training.precision import autocast_for


def to_device(batch: Batch, device: torch.device) -> Batch:
    return {k: v.to(device) if isinstance(v, Tensor) else v for k, v in batch.items()}


class _LossModule(nn.Module):
    """Makes the phase's loss a module's ``forward``, which is what DDP hooks."""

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
        self.loss_module: nn.Module = _LossModule(phase)
        if workers.size > 1:
            self.loss_module = DistributedDataParallel(
                self.loss_module, gradient_as_bucket_view=True
            )
        groups = []
        for parameters, multiple in phase.parameter_groups():
            matrices = [p for p in parameters if p.ndim > 1]
            vectors = [p for p in parameters if p.ndim <= 1]
            # Biases and the gains of normalisation layers are not decayed.
            for params, decay in ((matrices, phase.schedule.weight_decay), (vectors, 0.0)):
                if params:
                    groups.append({"params": params, "multiple": multiple, "weight_decay": decay})
        self.adamw = torch.optim.AdamW(groups, fused=True)
        self.parameters = [p for group in self.adamw.param_groups for p in group["params"]]
        self.scaler = torch.amp.GradScaler(workers.device.type, enabled=precision == "fp16")

    @property
    def can_skip_overflow(self) -> bool:
        """In fp16 an overflow is routine: the scaler skips that step and lowers its scale."""
        return self.scaler.is_enabled() and self.scaler.get_scale() >= 1

    def step(self, batches: Sequence[Batch], rate: float, idle: bool = False) -> dict[str, float]:
        """Learn from this worker's micro-batches, and return each loss term's global mean.

        An ``idle`` worker has no example in this step. It runs a placeholder batch at zero weight,
        because DDP waits for every worker's gradients.
        """
        weights, device = self.phase.loss_weights, self.workers.device
        local_counts = [] if idle else [self.phase.loss_counts(batch) for batch in batches]
        counts = self.workers.all_reduce([sum(c[term] for c in local_counts) for term in weights])
        # DDP averages gradients over the workers, and the global mean needs their sum.
        factor = 0 if idle else self.workers.size
        scales = [factor * w / max(n, 1) for w, n in zip(weights.values(), counts, strict=True)]
        local_sums = torch.zeros(len(weights), device=device)
        ddp = self.loss_module if isinstance(self.loss_module, DistributedDataParallel) else None
        for number, batch in enumerate(batches, 1):
            with ddp.no_sync() if ddp and number < len(batches) else nullcontext():
                with autocast_for(device, self.precision):
                    batch_sums = self.loss_module(to_device(batch, device))
                terms = torch.stack([batch_sums[term].float() for term in weights])
                self.scaler.scale((terms * terms.new_tensor(scales)).sum()).backward()
            if not idle:
                local_sums += terms.detach()

        for group in self.adamw.param_groups:
            group["lr"] = rate * group["multiple"]
        self.scaler.unscale_(self.adamw)
        nn.utils.clip_grad_norm_(self.parameters, self.phase.schedule.clip_norm, foreach=True)
        self.scaler.step(self.adamw)
        self.scaler.update()
        self.adamw.zero_grad()
        sums = self.workers.all_reduce(local_sums.tolist())
        return {term: total / n for term, total, n in zip(weights, sums, counts, strict=True) if n}

    def state_tensors(self) -> Weights:
        """AdamW's state as flat tensors, with names such as ``0.exp_avg``."""
        state = self.adamw.state_dict()["state"]
        return {f"{i}.{key}": t.cpu() for i, tensors in state.items() for key, t in tensors.items()}

    def load_state_tensors(self, tensors: Weights) -> None:
        state_dict = self.adamw.state_dict()
        for name, tensor in tensors.items():
            index, key = name.split(".")
            state_dict["state"].setdefault(int(index), {})[key] = tensor
        self.adamw.load_state_dict(state_dict)
