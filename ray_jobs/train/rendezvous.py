"""How the workers form their ``torch.distributed`` process group.

On a cluster of several machines, Ray Train's own ``TorchConfig`` does it, with torch's TCP store.
That store listens on every interface, and its clients ask a name server about its address even when
that is loopback. So where Ray keeps to loopback, the workers meet through a file instead.

Ray Train's controller imports this module, and starts sooner because it then needs no torch.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import ray.train
from ray.train.backend import Backend, BackendConfig
from ray.train.collective import broadcast_from_rank_zero

if TYPE_CHECKING:
    import torch

# This is `TorchConfig`'s default too.
_COLLECTIVE_TIMEOUT = timedelta(minutes=30)


class _LoopbackBackend(Backend):
    share_cuda_visible_devices = True  # NCCL needs each worker to see its peers' GPUs.


@dataclass
class _LoopbackConfig(BackendConfig):
    """Leaves the process group to ``process_group``."""

    backend: str | None = None  # `TorchTrainer` fills this in.

    @property
    def backend_cls(self) -> type[Backend]:
        return _LoopbackBackend


def torch_config() -> Any:
    """The ``torch_config`` for ``TorchTrainer``."""
    from ray.train.torch import TorchConfig

    is_loopback = ip_address(ray.util.get_node_ip_address()).is_loopback
    return _LoopbackConfig() if is_loopback else TorchConfig()


@contextmanager
def process_group(device: "torch.device") -> Iterator[None]:
    """Join this worker to the others, unless ``TorchConfig`` has done so or it is alone."""
    import torch
    import torch.distributed as dist

    if device.type == "cuda":
        torch.cuda.set_device(device)
    context = ray.train.get_context()
    if dist.is_initialized() or context.get_world_size() == 1:
        yield
        return
    # The file goes among Ray's own, since a worker that is killed leaves it behind.
    file = Path(ray.get_runtime_context().get_temp_dir()) / f"workers-{uuid4().hex}"
    dist.init_process_group(
        backend="nccl" if device.type == "cuda" else "gloo",
        init_method=f"file://{broadcast_from_rank_zero(str(file))}",
        rank=context.get_world_rank(),
        world_size=context.get_world_size(),
        timeout=_COLLECTIVE_TIMEOUT,
    )
    yield
    # After an error this could wait for a dead peer, so the group then ends with the process.
    dist.destroy_process_group()
