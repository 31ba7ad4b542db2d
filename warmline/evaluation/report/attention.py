"""The report's figure of CSD's attention against η, on a sample of the conversations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpora.conversation import Conversation
from corpora.splitting import subsample
from warmline.bundle.bundle import Bundle
from warmline.knowledge.jiagu_analyser import JiaguAnalyser, Ratings, analysis_of

if TYPE_CHECKING:
    from models.csd.attention_map import AttendedUtterance

_CONVERSATIONS = 40
_MAX_POINTS = 1200
_EXAMPLES = 4


@dataclass(frozen=True)
class ScatterPlot:
    """Points are (η, attention), both in multiples of an even share of the utterance."""

    eta: str
    tokens: int
    correlation: float | None
    points: list[tuple[float, float]]
    # The axes end at about the 99th percentile, so that outliers do not squash the plot.
    limits: tuple[float, float]


@dataclass(frozen=True)
class AttentionFigure:
    conversations: int
    from_emobank: bool
    plots: list[ScatterPlot]
    examples: list["AttendedUtterance"]


def attention_figure(
    bundle: Bundle, conversations: Sequence[Conversation], ratings: Ratings | None
) -> AttentionFigure | None:
    from models.csd.attention_map import attention_map

    model, analyser = bundle.load_model(), JiaguAnalyser(ratings)
    sample = subsample(list(conversations), _CONVERSATIONS)
    utterances = [
        utterance
        for c in sample
        for utterance in attention_map(model, c.turns, lambda t: analysis_of(analyser.analyse(t)))
    ]
    plots = [plot for eta in ("emotion", "keyword") if (plot := scatter_plot(utterances, eta))]
    if not plots:
        return None
    # The examples are chosen by their text alone, and not for how well the model attends to them.
    examples = [u for u in utterances if any(u.etas["emotion"]) and 8 <= len(u.tokens) <= 28]
    return AttentionFigure(len(sample), bool(ratings), plots, (examples or utterances)[:_EXAMPLES])


def scatter_plot(utterances: Sequence["AttendedUtterance"], eta: str) -> ScatterPlot | None:
    """As in the attention loss, an utterance whose η is all zero is left out."""
    points = [
        point
        for utterance in utterances
        if any(utterance.etas[eta])
        for point in zip(utterance.etas[eta], utterance.attention, strict=True)
    ]
    if not points:
        return None
    values = np.array(points).T
    correlation = float(np.corrcoef(values)[0, 1]) if values.std(1).min() > 1e-6 else None
    max_x, max_y = np.maximum(2, np.ceil(np.percentile(values, 99, axis=1))).tolist()
    visible = [(x, y) for x, y in points if x <= max_x and y <= max_y]
    stride = 1 + len(visible) // _MAX_POINTS
    return ScatterPlot(eta, len(points), correlation, visible[::stride], (max_x, max_y))
