"""How Ray Train's workers find each other: through a file, where Ray keeps to loopback.

torch's own meeting place is a TCP store. It listens on every interface, for anyone, and its
clients ask a name server about its address, even when that is loopback.
"""

from ipaddress import ip_address
from pathlib import Path
from typing import Any
from uuid import uuid4

import ray
from ray.train.torch import config as ray_torch


class Rendezvous(ray_torch.TorchConfig):
    @property
    def backend_cls(self) -> type:
        return _Backend


class _Backend(ray_torch._TorchBackend):
    def on_start(self, worker_group: Any, backend_config: Any) -> None:
        if not ip_address(ray.util.get_node_ip_address()).is_loopback:
            super().on_start(worker_group, backend_config)
            return
        # Among Ray's own files, since a worker that is killed leaves the file behind.
        file = Path(ray.get_runtime_context().get_temp_dir()) / f"workers-{uuid4().hex}"
        worker_group.execute(ray_torch._set_torch_distributed_env_vars)
        meeting = [
            worker_group.execute_single_async(
                rank,
                ray_torch._setup_torch_process_group,
                backend=backend_config.backend,
                world_rank=rank,
                world_size=len(worker_group),
                init_method=f"file://{file}",
                timeout_s=backend_config.timeout_s,
            )
            for rank in range(len(worker_group))
        ]
        ray.get(meeting)
