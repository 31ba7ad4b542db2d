"""A calculated estimate of DDP's speed-up on many GPUs that each keep a full batch."""

from typing import NamedTuple


class GpuNode(NamedTuple):
    """Eight cards, as in `cluster.yaml`. Rates are the makers', in operations or bytes a second."""

    half_precision: float
    nvlink: float  # a card's NVLink, one way
    network: float  # the node's network


NODES = {"V100": GpuNode(125e12, 150e9, 100e9 / 8), "A100": GpuNode(312e12, 300e9, 400e9 / 8)}
GPUS = (4, 16, 64)
_CARDS_IN_A_NODE = 8
# These shares are assumed: small batches leave a card mostly idle, and no link gives its full rate.
_PEAK_SHARE, _LINK_SHARE = 0.1, 0.7
# DDP sends gradients during the backward pass, which is two thirds of a step.
_OVERLAP = 2 / 3


def speed_up(step: float, gradient_bytes: int, gpus: int, node: GpuNode) -> float:
    """The speed-up with a ring all-reduce, over one GPU whose step takes ``step`` seconds."""
    link = _LINK_SHARE * (node.nvlink if gpus <= _CARDS_IN_A_NODE else node.network)
    exchange = 2 * (gpus - 1) / gpus * gradient_bytes / link
    return gpus * step / (step + max(0.0, exchange - _OVERLAP * step))


def estimate(
    operations: int, gradient_bytes: int, measured: tuple[str, float] | None
) -> dict[str, list[float]]:
    """The speed-ups at ``GPUS``, from a measured (card, seconds) or else from ``operations``."""
    steps = {card: (operations / (_PEAK_SHARE * n.half_precision), n) for card, n in NODES.items()}
    if measured:
        card, seconds = measured
        steps = {card: (seconds, NODES["V100" if "V100" in card else "A100"])}
    return {
        card: [round(speed_up(seconds, gradient_bytes, gpus, node), 1) for gpus in GPUS]
        for card, (seconds, node) in steps.items()
    }
