"""The statistics of a rating study. The mean and the sign test take one figure for each item."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from statistics import fmean
from typing import Any

from scipy import stats


def mean_with_interval(values: Sequence[float]) -> dict[str, Any]:
    """The interval is Student's t at 95%, and needs two values."""
    if len(values) < 2:
        return {"mean": values[0] if values else None, "interval": None, "items": len(values)}
    mean, margin = fmean(values), float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))
    return {"mean": mean, "interval": (mean - margin, mean + margin), "items": len(values)}


def sign_test(margins: Sequence[int]) -> dict[str, Any]:
    """The exact two-sided sign test. Ties are counted but not tested."""
    win, loss = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
    p = float(stats.binomtest(win, win + loss).pvalue) if win + loss else None
    return {"win": win, "loss": loss, "tie": len(margins) - win - loss, "p": p}


def fleiss_kappa(items: Iterable[Sequence[Hashable]]) -> float | None:
    """Fleiss' (1971) kappa, from the answers that each item got.

    Blanks leave items with different numbers of answers, so each item with two or more weighs
    the same; without blanks that is Fleiss' own formula. Kappa is undefined, and None, when no
    item has two answers or all the answers are alike.
    """
    agreements = []
    shares: dict[Hashable, float] = defaultdict(float)
    for answers in items:
        if (raters := len(answers)) < 2:
            continue
        counts = Counter(answers)
        agreements.append(sum(n * (n - 1) for n in counts.values()) / (raters * (raters - 1)))
        for answer, count in counts.items():
            shares[answer] += count / raters
    if len(shares) < 2:
        return None
    chance = sum((share / len(agreements)) ** 2 for share in shares.values())
    return (fmean(agreements) - chance) / (1 - chance)
