"""The nodes that a cluster has, and those that its autoscaler may launch."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import ray
import yaml

from ray_jobs.cluster import ray_internals
from ray_jobs.cluster.connection import local_cpus
from ray_jobs.cluster.ray_internals import HEAD_RESOURCE
from warmline.accelerators import LABEL


@dataclass(frozen=True)
class Node:
    """Two nodes are equal if they have the same hardware."""

    cpus: int
    gpus: int
    # Ray's label for the model of its GPUs, such as "V100".
    card: str = ""
    # Its address, or the name of its node type if it is not running.
    name: str = field(default="", compare=False)
    id: str = field(default="", compare=False)
    head: bool = field(default=False, compare=False)
    # A CPU or GPU counts as busy if any share of it is reserved.
    busy_cpus: int = field(default=0, compare=False)
    busy_gpus: int = field(default=0, compare=False)

    @property
    def free(self) -> "Node":
        return Node(self.cpus - self.busy_cpus, self.gpus - self.busy_gpus, self.card)

    def __str__(self) -> str:
        hardware = "1 CPU" if self.cpus == 1 else f"{self.cpus} CPUs"
        if self.gpus:
            hardware += f", {self.gpus} {self.card or 'GPU'}"
        return f"{self.name} ({hardware})"


def this_machine() -> Node:
    """Only the GPUs that torch finds are counted, so a CPU build of torch trains on CPUs."""
    import torch

    gpus = torch.cuda.device_count()
    card = ray_internals.detect_gpu_type() if gpus else ""
    return Node(local_cpus(), gpus, card, "this machine", head=True)


def running_nodes() -> tuple[Node, ...]:
    available = ray_internals.available_resources_per_node()
    nodes = []
    for entry in ray.nodes():
        if not entry["Alive"]:
            continue
        cpus, gpus, card = _hardware(entry["Resources"], entry["Labels"])
        free = available.get(entry["NodeID"], {})
        node = Node(
            cpus,
            gpus,
            card,
            name=entry["NodeManagerAddress"],
            id=entry["NodeID"],
            head=HEAD_RESOURCE in entry["Resources"],
            busy_cpus=cpus - int(free.get("CPU", 0)),
            busy_gpus=gpus - int(free.get("GPU", 0)),
        )
        nodes.append(node)
    return tuple(nodes)


def autoscaler_config() -> dict[str, Any]:
    """Read the file that `ray up` leaves on the head. Ray publishes its node types nowhere else."""
    # A Tune trial's tasks would otherwise be held to its placement group, which excludes the head.
    task = ray.remote(num_cpus=0, resources={HEAD_RESOURCE: 0.001}, scheduling_strategy="DEFAULT")
    return dict(ray.get(task(_read_autoscaler_config).remote()))


def _read_autoscaler_config() -> dict[str, Any]:
    file = Path.home() / "ray_bootstrap_config.yaml"
    config = yaml.safe_load(file.read_text(encoding="utf-8")) if file.exists() else {}
    return {key: config[key] for key in ("available_node_types", "max_workers") if key in config}


def launchable_nodes(
    config: Mapping[str, Any], running: Sequence[Node]
) -> tuple[tuple[Node, ...], int]:
    """Return the nodes that each type's `max_workers` allows, and how many may start in all."""
    running_workers = Counter(node for node in running if not node.head)
    max_launches = max(0, config.get("max_workers", 0) - running_workers.total())
    launchable: list[Node] = []
    for name, node_type in config.get("available_node_types", {}).items():
        node = Node(*_hardware(node_type.get("resources", {}), node_type.get("labels", {})), name)
        limit = node_type.get("max_workers", 0) if node.cpus else 0
        started = min(running_workers[node], limit)
        running_workers[node] -= started
        launchable += [node] * min(max_launches, limit - started)
    return tuple(launchable), max_launches


def _hardware(resources: Mapping[str, float], labels: Mapping[str, str]) -> tuple[int, int, str]:
    gpus = int(resources.get("GPU", 0))
    return int(resources.get("CPU", 0)), gpus, labels.get(LABEL, "") if gpus else ""
