"""A sweep's figures, as SVG text."""

import io
import math
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from optuna.distributions import CategoricalDistribution

from tune_spaces.space import Stage
from tune_spaces.trial import Trial

_PAPER, _WINNER, _OTHER = "#b45309", "#1d4ed8", "#9ca3af"


def format_value(value: Any) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "warmline"}):
        blank = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(text, format="svg", bbox_inches="tight", metadata=blank)
    return text.getvalue()[text.getvalue().index("<svg") :]


def _style(trial: Trial, winner: Trial | None) -> dict[str, Any]:
    marked = trial is winner or trial.number == 0
    return {
        "color": _WINNER if trial is winner else _PAPER if marked else _OTHER,
        "linewidth": 2.2 if marked else 1.1,
        "linestyle": "-" if trial.status == "finished" else ":",
        "zorder": 3 if marked else 2,
    }


def parallel_coordinates(stage: Stage, trials: Sequence[Trial], winner: Trial | None) -> str:
    """A line for each trial. One that did not finish has no score, and ends before that axis."""
    columns: list[tuple[str, list[float], list[Any]]] = []
    for name, distribution in stage.distributions.items():
        values = [trial.values[name] for trial in trials]
        if isinstance(distribution, CategoricalDistribution):
            places = [float(sorted(set(values)).index(value)) for value in values]
        elif getattr(distribution, "log", False) and min(values) > 0:
            places = [math.log(value) for value in values]
        else:
            places = values
        columns.append((name.replace(".schedule", ""), places, values))
    scores = [
        t.score if t.status == "finished" and t.score is not None else math.nan for t in trials
    ]
    columns.append((stage.objective.name, scores, scores))

    figure = Figure(figsize=(10, 3.4))
    axes = figure.subplots()
    heights = []
    for x, (_, places, values) in enumerate(columns):
        known = sorted((p, at) for at, p in enumerate(places) if not math.isnan(p)) or [(0, 0)]
        (low, lowest), (high, highest) = known[0], known[-1]
        heights.append([(p - low) / (high - low) if high > low else p * 0 + 0.5 for p in places])
        axes.plot([x, x], [0, 1], color="#374151", linewidth=0.7)
        for y, at in ((-0.07, lowest), (1.03, highest)):
            axes.text(x, y, format_value(values[at]), ha="center", fontsize=8)
    for row, trial in enumerate(trials):
        axes.plot([column[row] for column in heights], **_style(trial, winner))
    axes.set_xticks(range(len(columns)), [name for name, _, _ in columns], rotation=25, ha="right")
    axes.set(ylim=(-0.1, 1.1), yticks=[])
    axes.spines[:].set_visible(False)
    return _svg(figure)


def learning_curves(stage: Stage, trials: Sequence[Trial], winner: Trial | None) -> str:
    figure = Figure(figsize=(5, 3.2))
    axes = figure.subplots()
    for trial in trials:
        done, scores = [point[0] for point in trial.curve], [point[1] for point in trial.curve]
        axes.plot(done, scores, marker="o", markersize=3, **_style(trial, winner))
    axes.set(
        xlabel="% of the scored phases", ylabel=f"{stage.objective.name} so far", xlim=(0, 103)
    )
    axes.spines[["top", "right"]].set_visible(False)
    return _svg(figure)


def importance_bars(importances: Mapping[str, float]) -> str:
    figure = Figure(figsize=(3.4, 3.2))
    axes = figure.subplots()
    axes.barh(
        [n.replace(".schedule", "") for n in importances], [*importances.values()], color=_OTHER
    )
    axes.invert_yaxis()
    axes.set(xlabel="importance (fANOVA)")
    axes.spines[["top", "right"]].set_visible(False)
    return _svg(figure)
