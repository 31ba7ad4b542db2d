"""The DCKS paper's figures 4 and 5: the round in which each relation is eliminated, by emotion."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from models.knowledge import RELATIONS
from warmline.evaluation.scoring import ScoredConversation

_MAX_EMOTIONS = 40


@dataclass(frozen=True)
class StackPlot:
    emotion: str
    turns: int
    # [relations, 5]: the percentage of turns that drop each relation in each of the four rounds,
    # and last the percentage that keep it.
    shares: np.ndarray

    def polygons(self) -> list[list[tuple[int, float]]]:
        """The outline of each relation's band, as (round, percentage) points."""
        tops = self.shares.cumsum(0)
        return [
            [*enumerate(top.tolist()), *reversed(list(enumerate(bottom.tolist())))]
            for top, bottom in zip(tops, tops - self.shares, strict=True)
        ]


def elimination_plots(scored: Sequence[ScoredConversation]) -> list[StackPlot]:
    """Plot all turns, then each emotion's. The predicted emotion stands in for a missing label."""
    orders: dict[str, list[list[str]]] = defaultdict(list)
    for record in scored:
        for turn in record.replies:
            if turn.knowledge and "selected" in turn.knowledge:
                emotion = record.conversation.emotion or turn.heard.get("emotion", "")
                orders[emotion].append([*turn.knowledge["eliminated"], turn.knowledge["selected"]])
    if not orders:
        return []
    commonest = sorted(orders, key=lambda emotion: -len(orders[emotion]))[:_MAX_EMOTIONS]
    overall = _stack_plot("All turns", [order for group in orders.values() for order in group])
    return [overall, *(_stack_plot(emotion, orders[emotion]) for emotion in sorted(commonest))]


def _stack_plot(emotion: str, orders: Sequence[Sequence[str]]) -> StackPlot:
    one_hot = np.array(orders) == np.array(RELATIONS)[:, None, None]  # [relations, turns, 5]
    return StackPlot(emotion, len(orders), 100 * one_hot.mean(1))
