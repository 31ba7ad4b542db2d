"""What a cluster has or can start, and how a job's workers share it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from corpora.errors import InputError
from ray_jobs.cluster.connection import has_cluster, join
from ray_jobs.cluster.memory import (
    GPU_WORKER_GIB,
    WORKER_GIB,
    count_that_fits,
    memory_gib,
    require_memory,
)
from ray_jobs.cluster.nodes import Node, autoscaler_config, running_nodes, spare_nodes, this_machine
from warmline.accelerators import ANY, CPU, card_names, cards_for, label_selector, selected_cards


@dataclass(frozen=True)
class Capacity:
    nodes: tuple[Node, ...]
    # A private Ray can declare as many logical CPUs as a job needs, if its memory holds them.
    private: bool
    # The autoscaler may start any `allowed` of the spare nodes.
    spare: tuple[Node, ...] = ()
    allowed: int = 0
    # The memory of a private Ray's machine. A cluster's nodes are limited by the CPUs they declare.
    memory_gib: float | None = None

    @property
    def at_hand(self) -> tuple[Node, ...]:
        """What a job takes unless told more: the running nodes, or else the smallest spare one.

        Nodes cost money, so no default starts more than one.
        """
        spare = sorted((n for n in self.spare if n.cpus), key=lambda n: (n.gpus, n.cpus))
        return tuple(node for node in self.nodes if node.cpus) or tuple(spare[:1])

    @property
    def cpus(self) -> int:
        return sum(node.cpus for node in self.at_hand)

    @property
    def gpus(self) -> int:
        """The free ones if there are any: a deployed model never gives its share of one back."""
        free = sum(min(node.free.gpus, node.free.cpus) for node in self.at_hand)
        return free or sum(min(node.gpus, node.cpus) for node in self.at_hand)

    def most(self, fit: Callable[[Node], int]) -> int:
        """The most workers that there could ever be, if a node holds ``fit(node)``."""
        spare = sorted(map(fit, self.spare), reverse=True)
        return sum(map(fit, self.nodes)) + sum(spare[: self.allowed])

    def within_memory(self, count: int, gib_each: float) -> int:
        """Lower a default number of workers or trials to what the memory holds."""
        if self.memory_gib is None:
            return count
        return min(count, count_that_fits(gib_each, self.memory_gib))

    def require_memory(self, count: int, gib_each: float, noun: str, option: str) -> None:
        if self.memory_gib is not None:
            require_memory(count, gib_each, noun, option, self.memory_gib)

    def suited_to(self, placement: "Placement") -> "Capacity":
        nodes, spare = (tuple(filter(placement.fit, each)) for each in (self.nodes, self.spare))
        return replace(self, nodes=nodes, spare=spare)

    def __str__(self) -> str:
        running = ", ".join(map(str, self.nodes))
        spare = ", ".join(f"{n} × {kind}" for kind, n in Counter(map(str, self.spare)).items())
        return running + f", and the autoscaler may add {spare}" * bool(spare)


@dataclass(frozen=True)
class Placement:
    workers: int
    cpus_each: int
    gpu: bool
    # Ray's labels of the cards that will do. Empty if all will.
    cards: tuple[str, ...] = ()

    @property
    def cpus(self) -> int:
        return self.workers * self.cpus_each

    @property
    def device(self) -> str:
        return "cuda" if self.gpu else "cpu"

    @property
    def resources(self) -> dict[str, float]:
        """One worker's."""
        return {"CPU": self.cpus_each, **({"GPU": 1} if self.gpu else {})}

    def actor_options(self) -> dict[str, Any]:
        """What one worker asks of Ray."""
        where = {"label_selector": label_selector(self.cards)} if self.cards else {}
        return {"num_cpus": self.cpus_each, "num_gpus": int(self.gpu), **where}

    @classmethod
    def of_actors(cls, actors: int, options: dict[str, Any]) -> "Placement":
        """The inverse of ``actor_options``."""
        cards = selected_cards(options.get("label_selector", {}))
        return cls(actors, options["num_cpus"], bool(options.get("num_gpus")), cards)

    def fit(self, node: Node) -> int:
        """How many of these workers the node holds."""
        if self.cards and node.card not in self.cards:
            return 0
        by_cpus = node.cpus // self.cpus_each
        return min(by_cpus, node.gpus) if self.gpu else by_cpus

    def __str__(self) -> str:
        each = f"{self.cpus_each} CPU{'s' * (self.cpus_each > 1)}"
        if self.gpu:
            each = f"a GPU ({card_names(self.cards)})" if self.cards else "a GPU"
        return f"{self.workers} worker{'s' * (self.workers > 1)} with {each}"


def cluster_capacity() -> Capacity:
    """Looks at the cluster if there is one, and otherwise at this machine. It starts no Ray."""
    if not has_cluster():
        return Capacity((this_machine(),), private=True, memory_gib=memory_gib())
    join()
    nodes = running_nodes()
    return Capacity(nodes, False, *spare_nodes(autoscaler_config(), nodes))


def place(
    capacity: Capacity,
    workers: int | None,
    accelerator: str | None = None,
    gib_each: float = WORKER_GIB,
) -> Placement:
    """By default a worker for each GPU at hand, or else one for each node.

    ``gib_each`` is the memory that one worker takes if it runs on CPUs.
    """
    present = {node.card for node in capacity.nodes + capacity.spare if node.gpus}
    if accelerator == CPU or (accelerator is None and not present):
        capacity.require_memory(workers or 1, gib_each, "workers", "--workers")
        return _on_cpus(capacity, workers)
    one = Placement(1, 1, gpu=True, cards=cards_for(accelerator, present))
    wanted = card_names(one.cards) or "GPU"
    if not (most := capacity.most(one.fit)):
        others = sorted(present - {"", *one.cards})
        choices = [*others, ANY] if others else [CPU]
        raise InputError(
            f"No node has {wanted}s for a worker to use. The nodes: {capacity}. "
            f"Add such a node, or make --accelerator {' or '.join(choices)}."
        )
    workers = workers or capacity.within_memory(capacity.suited_to(one).gpus, GPU_WORKER_GIB)
    if workers > most:
        raise _too_many(capacity, workers, f"{wanted}s", most)
    capacity.require_memory(workers, GPU_WORKER_GIB, "workers", "--workers")
    return replace(one, workers=workers)


def _on_cpus(capacity: Capacity, workers: int | None) -> Placement:
    sizes = [node.cpus for node in capacity.at_hand]
    if not sizes:
        raise InputError(f"No node has a CPU for Ray. The nodes: {capacity}. Join a worker node.")
    workers = workers or len(sizes)
    if workers > (most := capacity.most(lambda node: node.cpus)) and not capacity.private:
        raise _too_many(capacity, workers, "CPUs", most)
    fitting = (n for n in range(max(sizes), 0, -1) if sum(size // n for size in sizes) >= workers)
    return Placement(workers, next(fitting, 1), gpu=False)


def _too_many(capacity: Capacity, workers: int, unit: str, most: int) -> InputError:
    there, more = ("can be", "raise max_workers") if capacity.spare else ("are", "add nodes")
    return InputError(
        f"--workers {workers} needs {workers} {unit}; there {there} {most}: {capacity}. "
        f"Lower --workers, or {more}."
    )
