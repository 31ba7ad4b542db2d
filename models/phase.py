"""What the training loop needs of a model: phases, and a recipe that orders them."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, TypeVar

from torch import Tensor, device, nn

from models.responder import Saveable
from models.schedule import Schedule

Batch = dict[str, Any]
Weights = dict[str, Tensor]
# Sums that add up across batches and workers, so that a metric never depends on the sharding.
MetricSums = Counter[Any]

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class MonitoredMetric:
    """The validation metric that picks a phase's best weights."""

    metric: str
    higher_is_better: bool = False


class Phase(ABC):
    """Batches, a loss and metrics for one module.

    The loss is Σ weight · sum / count over named terms. The counts are known before the
    forward pass, so the loop can divide each sum by the count of the *global* batch.
    That makes any number of workers or micro-batches give the same gradient.
    """

    module: nn.Module
    schedule: Schedule
    train_examples: Sequence[Any]
    valid_examples: Sequence[Any]
    loss_weights: Mapping[str, float]
    # None keeps the last weights, for phases whose validation score says little.
    monitor: MonitoredMetric | None = None

    @abstractmethod
    def length(self, example: Any) -> int:
        """A size to bucket by, so that a batch holds little padding."""

    @abstractmethod
    def collate(self, examples: Sequence[Any], rngs: Sequence[Random], progress: float) -> Batch:
        """Build a batch. Each example has its own generator; ``progress`` runs from 0 to 1."""

    @abstractmethod
    def loss_counts(self, batch: Batch) -> dict[str, float]:
        """What each term is averaged over in this batch: tokens, rows or utterances."""

    @abstractmethod
    def loss_sums(self, batch: Batch) -> dict[str, Tensor]:
        """Each term's summed loss. Every trainable parameter must take part, as DDP requires."""

    def validation_sums(self, batch: Batch) -> MetricSums:
        """Score a validation batch."""
        counts = self.loss_counts(batch)
        totals: dict[Any, Any] = {}
        for term, loss in self.loss_sums(batch).items():
            totals[term, "sum"], totals[term, "count"] = loss.item(), counts[term]
        return Counter(totals)

    def metrics(self, totals: MetricSums) -> dict[str, float]:
        """Turn the sums over the whole validation set into metrics."""
        return {
            f"{term}_loss": totals[term, "sum"] / totals[term, "count"]
            for term in self.loss_weights
            if totals[term, "count"]
        }

    def parameter_groups(self) -> list[tuple[list[nn.Parameter], float]]:
        """Trainable parameters, each group with its multiple of the learning rate."""
        return [([p for p in self.module.parameters() if p.requires_grad], 1.0)]


class Workers(Protocol):
    """The part of the distributed context that a recipe may use."""

    device: device

    def map(
        self, work: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item]
    ) -> list[Result]:
        """Share ``items`` out, and give every worker all the results in order."""


class Recipe(ABC):
    """A family's phases in order. ``finished`` holds the best weights of the earlier ones."""

    @property
    @abstractmethod
    def phase_names(self) -> list[str]: ...

    @abstractmethod
    def phase(self, name: str, finished: Mapping[str, Weights], workers: Workers) -> Phase: ...

    @abstractmethod
    def assemble(self, finished: Mapping[str, Weights]) -> Saveable:
        """The trained model, ready to be written into a bundle."""
