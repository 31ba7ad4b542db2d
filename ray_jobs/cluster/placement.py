"""What a cluster has or can launch, and how many workers a job gets on it."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from corpora.errors import InputError
from ray_jobs.cluster import memory
from ray_jobs.cluster.connection import has_cluster, join
from ray_jobs.cluster.memory import GPU_WORKER_GIB, WORKER_GIB
from ray_jobs.cluster.nodes import (
    Node,
    autoscaler_config,
    launchable_nodes,
    running_nodes,
    this_machine,
)
from warmline.accelerators import ANY, CPU, card_names, cards_for, label_selector


@dataclass(frozen=True)
class WorkerPlacement:
    """A number of workers, and what each of them reserves."""

    workers: int
    cpus_each: int
    gpu: bool
    # Ray's labels of the GPU models that may be used. If it is empty, any may.
    cards: tuple[str, ...] = ()

    @property
    def cpus(self) -> int:
        return self.workers * self.cpus_each

    @property
    def device(self) -> str:
        return "cuda" if self.gpu else "cpu"

    @property
    def resources_per_worker(self) -> dict[str, float]:
        return {"CPU": self.cpus_each, "GPU": 1} if self.gpu else {"CPU": self.cpus_each}

    def actor_options(self) -> dict[str, Any]:
        """The options of one worker, as ``ray.remote`` and ``map_batches`` take them."""
        options: dict[str, Any] = {"num_cpus": self.cpus_each, "num_gpus": int(self.gpu)}
        if self.cards:
            options["label_selector"] = label_selector(self.cards)
        return options

    def workers_on(self, node: Node) -> int:
        """How many of these workers the node has room for."""
        if self.cards and node.card not in self.cards:
            return 0
        by_cpus = node.cpus // self.cpus_each
        return min(by_cpus, node.gpus) if self.gpu else by_cpus

    def __str__(self) -> str:
        workers = "1 worker" if self.workers == 1 else f"{self.workers} workers"
        if self.gpu:
            hardware = f"a GPU ({card_names(self.cards)})" if self.cards else "a GPU"
        else:
            hardware = "1 CPU" if self.cpus_each == 1 else f"{self.cpus_each} CPUs"
        return f"{workers} with {hardware}"


@dataclass(frozen=True)
class Capacity:
    """A cluster's running nodes, and those that its autoscaler may add."""

    nodes: tuple[Node, ...]
    # A private Ray can declare as many logical CPUs as a job needs, if its memory holds them.
    is_private_ray: bool
    # The autoscaler may start any `max_launches` of the `launchable` nodes.
    launchable: tuple[Node, ...] = ()
    max_launches: int = 0
    # The memory of a private Ray's machine. A cluster is limited by the CPUs that it declares.
    memory_gib: float | None = None

    @property
    def default_nodes(self) -> tuple[Node, ...]:
        """The running nodes, or else the smallest launchable one, since nodes cost money."""
        smallest = sorted(self.launchable, key=lambda node: (node.gpus, node.cpus))[:1]
        return tuple(node for node in self.nodes if node.cpus) or tuple(smallest)

    @property
    def cpus(self) -> int:
        return sum(node.cpus for node in self.default_nodes)

    @property
    def gpus(self) -> int:
        """The free GPUs if there are any, since a deployed model never releases its own."""
        free = sum(min(node.free.gpus, node.free.cpus) for node in self.default_nodes)
        return free or sum(min(node.gpus, node.cpus) for node in self.default_nodes)

    def max_running_workers(self, placement: WorkerPlacement) -> int:
        """How many such workers the running nodes have room for when they are idle."""
        return sum(map(placement.workers_on, self.nodes))

    def max_workers(self, placement: WorkerPlacement) -> int:
        """How many such workers there is room for once the autoscaler has added all it may."""
        per_node = sorted(map(placement.workers_on, self.launchable), reverse=True)
        return self.max_running_workers(placement) + sum(per_node[: self.max_launches])

    def within_memory(self, count: int, gib_each: float) -> int:
        """Lower a default number of workers or trials to what the memory holds."""
        if self.memory_gib is None:
            return count
        return min(count, memory.count_that_fits(gib_each, self.memory_gib))

    def require_memory(self, count: int, gib_each: float, noun: str, option: str) -> None:
        if self.memory_gib is not None:
            memory.require_memory(count, gib_each, noun, option, self.memory_gib)

    def suited_to(self, placement: WorkerPlacement) -> "Capacity":
        """This capacity, with only the nodes that have room for such a worker."""
        return replace(
            self,
            nodes=tuple(filter(placement.workers_on, self.nodes)),
            launchable=tuple(filter(placement.workers_on, self.launchable)),
        )

    def __str__(self) -> str:
        text = ", ".join(map(str, self.nodes))
        if self.launchable:
            counts = Counter(map(str, self.launchable))
            listed = ", ".join(f"{count} × {node}" for node, count in counts.items())
            text += f", and the autoscaler may add {listed}"
        return text


def cluster_capacity() -> Capacity:
    """Look at the cluster if there is one, and otherwise at this machine. No Ray is started."""
    if not has_cluster():
        return Capacity((this_machine(),), is_private_ray=True, memory_gib=memory.memory_gib())
    join()
    nodes = running_nodes()
    launchable, max_launches = launchable_nodes(autoscaler_config(), nodes)
    return Capacity(nodes, is_private_ray=False, launchable=launchable, max_launches=max_launches)


def place(
    capacity: Capacity,
    workers: int | None,
    accelerator: str | None = None,
    gib_each: float = WORKER_GIB,
) -> WorkerPlacement:
    """Resolve `--workers` and `--accelerator`. The default is a worker per GPU, or else per node.

    ``gib_each`` is the memory that one worker takes if it runs on CPUs.
    """
    cards = {node.card for node in capacity.nodes + capacity.launchable if node.gpus}
    if accelerator == CPU or (accelerator is None and not cards):
        capacity.require_memory(workers or 1, gib_each, "workers", "--workers")
        return _place_on_cpus(capacity, workers)
    one_worker = WorkerPlacement(1, 1, gpu=True, cards=cards_for(accelerator, cards))
    unit = f"{card_names(one_worker.cards) or 'GPU'}s"
    if not capacity.max_workers(one_worker):
        other_cards = sorted(cards - {"", *one_worker.cards})
        choices = [*other_cards, ANY] if other_cards else [CPU]
        raise InputError(
            f"No node has {unit} for a worker to use. The nodes: {capacity}. "
            f"Add such a node, or make --accelerator {' or '.join(choices)}."
        )
    workers = workers or capacity.within_memory(capacity.suited_to(one_worker).gpus, GPU_WORKER_GIB)
    placement = replace(one_worker, workers=workers)
    _require_room(capacity, placement, unit)
    capacity.require_memory(workers, GPU_WORKER_GIB, "workers", "--workers")
    return placement


def _place_on_cpus(capacity: Capacity, workers: int | None) -> WorkerPlacement:
    """Give each worker as many CPUs as still leaves room for all of them."""
    sizes = [node.cpus for node in capacity.default_nodes]
    if not sizes:
        raise InputError(f"No node has a CPU for Ray. The nodes: {capacity}. Join a worker node.")
    workers = workers or len(sizes)
    if not capacity.is_private_ray:
        _require_room(capacity, WorkerPlacement(workers, 1, gpu=False), "CPUs")
    cpus_each = max(sizes)
    while cpus_each > 1 and sum(size // cpus_each for size in sizes) < workers:
        cpus_each -= 1
    return WorkerPlacement(workers, cpus_each, gpu=False)


def _require_room(capacity: Capacity, placement: WorkerPlacement, unit: str) -> None:
    workers, limit = placement.workers, capacity.max_workers(placement)
    if workers > limit:
        verb, remedy = (
            ("can be", "raise max_workers") if capacity.launchable else ("are", "add nodes")
        )
        raise InputError(
            f"--workers {workers} needs {workers} {unit}; there {verb} {limit}: {capacity}. "
            f"Lower --workers, or {remedy}."
        )
