"""What a cluster has, and how a job's workers share it."""

import math
from dataclasses import dataclass
from typing import Any

import ray

from corpora.errors import InputError
from ray_jobs.cluster.connection import has_cluster, join, local_cpus


@dataclass(frozen=True)
class Node:
    cpus: int
    gpus: int


@dataclass(frozen=True)
class Capacity:
    nodes: tuple[Node, ...]
    # A private Ray can declare as many logical CPUs as a job needs.
    private: bool
    # Whole GPUs that nothing holds now, or CPUs where there is no GPU.
    free: float = math.inf

    @property
    def cpus(self) -> int:
        return sum(node.cpus for node in self.nodes)

    @property
    def gpus(self) -> int:
        return sum(node.gpus for node in self.nodes)


@dataclass(frozen=True)
class Placement:
    workers: int
    cpus_each: int
    gpu: bool

    @property
    def cpus(self) -> int:
        return self.workers * self.cpus_each

    @property
    def device(self) -> str:
        return "cuda" if self.gpu else "cpu"

    def actor_options(self) -> dict[str, Any]:
        """What one worker asks of Ray."""
        return {"num_cpus": self.cpus_each, "num_gpus": int(self.gpu)}

    def __str__(self) -> str:
        each = "a GPU" if self.gpu else f"{self.cpus_each} CPU{'s' * (self.cpus_each > 1)}"
        return f"{self.workers} worker{'s' * (self.workers > 1)} with {each}"


def survey() -> Capacity:
    """Looks at the cluster if there is one, and otherwise at this machine. It starts nothing."""
    if not has_cluster():
        import torch

        return Capacity((Node(local_cpus(), torch.cuda.device_count()),), private=True)
    join()
    held = [node["Resources"] for node in ray.nodes() if node["Alive"]]
    nodes = tuple(Node(int(each.get("CPU", 0)), int(each.get("GPU", 0))) for each in held)
    kind = "GPU" if any(node.gpus for node in nodes) else "CPU"
    return Capacity(nodes, private=False, free=int(ray.available_resources().get(kind, 0)))


def place(capacity: Capacity, workers: int | None) -> Placement:
    """By default a worker for each GPU, or else one for each node."""
    if capacity.gpus:
        workers = workers or capacity.gpus
        if workers > capacity.gpus:
            raise InputError(
                f"--workers {workers} needs {workers} GPUs; there are {capacity.gpus}."
            )
        return Placement(workers, 1, gpu=True)
    sizes = [node.cpus for node in capacity.nodes if node.cpus]
    workers = workers or max(1, len(sizes))
    if workers > capacity.cpus and not capacity.private:
        raise InputError(f"--workers {workers} needs {workers} CPUs; there are {capacity.cpus}.")
    fitting = (n for n in range(max(sizes), 0, -1) if sum(size // n for size in sizes) >= workers)
    return Placement(workers, next(fitting, 1), gpu=False)
