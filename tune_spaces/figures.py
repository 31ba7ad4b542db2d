"""A sweep's figures, as SVG text."""

import io
import math
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from optuna.distributions import CategoricalDistribution

from tune_spaces.space import SearchStage
from tune_spaces.trial import TrialRecord

_ORANGE, _BLUE, _GREY = "#b45309", "#1d4ed8", "#9ca3af"


def format_value(value: Any) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "warmline"}):
        no_metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(text, format="svg", bbox_inches="tight", metadata=no_metadata)
    return text.getvalue()[text.getvalue().index("<svg") :]


def _line_style(trial: TrialRecord, winner: TrialRecord | None) -> dict[str, Any]:
    """The winner is blue, the paper's settings are orange, and an unfinished trial is dotted."""
    linestyle = "-" if trial.status == "finished" else ":"
    if trial is not winner and trial.number != 0:
        return {"color": _GREY, "linewidth": 1.1, "linestyle": linestyle, "zorder": 2}
    color = _BLUE if trial is winner else _ORANGE
    return {"color": color, "linewidth": 2.2, "linestyle": linestyle, "zorder": 3}


def parallel_coordinates(
    stage: SearchStage, trials: Sequence[TrialRecord], winner: TrialRecord | None
) -> str:
    """Draw a line for each trial. An unfinished trial's line stops short of the score's axis."""
    # Each axis has its name, the trials' positions along it, and their values.
    columns: list[tuple[str, list[float], list[Any]]] = []
    for name, distribution in stage.distributions.items():
        values = [trial.values[name] for trial in trials]
        if isinstance(distribution, CategoricalDistribution):
            positions = [float(sorted(set(values)).index(value)) for value in values]
        elif getattr(distribution, "log", False) and min(values) > 0:
            positions = [math.log(value) for value in values]
        else:
            positions = values
        columns.append((name.replace(".schedule", ""), positions, values))
    scores = [
        t.score if t.status == "finished" and t.score is not None else math.nan for t in trials
    ]
    columns.append((stage.objective.name, scores, scores))

    figure = Figure(figsize=(10, 3.4))
    axes = figure.subplots()
    heights = []
    for x, (_, positions, values) in enumerate(columns):
        known = [(p, row) for row, p in enumerate(positions) if not math.isnan(p)] or [(0, 0)]
        (low, lowest), (high, highest) = min(known), max(known)
        offsets = np.array(positions) - low
        heights.append(offsets / (high - low) if high > low else offsets + 0.5)
        axes.plot([x, x], [0, 1], color="#374151", linewidth=0.7)
        for y, row in ((-0.07, lowest), (1.03, highest)):
            axes.text(x, y, format_value(values[row]), ha="center", fontsize=8)
    for row, trial in enumerate(trials):
        axes.plot([column[row] for column in heights], **_line_style(trial, winner))
    axes.set_xticks(range(len(columns)), [name for name, _, _ in columns], rotation=25, ha="right")
    axes.set(ylim=(-0.1, 1.1), yticks=[])
    axes.spines[:].set_visible(False)
    return _svg(figure)


def learning_curves(
    stage: SearchStage, trials: Sequence[TrialRecord], winner: TrialRecord | None
) -> str:
    figure = Figure(figsize=(5, 3.2))
    axes = figure.subplots()
    for trial in trials:
        done, scores = [point[0] for point in trial.curve], [point[1] for point in trial.curve]
        axes.plot(done, scores, marker="o", markersize=3, **_line_style(trial, winner))
    axes.set(
        xlabel="% of the scored phases", ylabel=f"{stage.objective.name} so far", xlim=(0, 103)
    )
    axes.spines[["top", "right"]].set_visible(False)
    return _svg(figure)


def importance_bars(importances: Mapping[str, float]) -> str:
    figure = Figure(figsize=(3.4, 3.2))
    axes = figure.subplots()
    names = [name.replace(".schedule", "") for name in importances]
    axes.barh(names, list(importances.values()), color=_GREY)
    axes.invert_yaxis()
    axes.set(xlabel="importance (fANOVA)")
    axes.spines[["top", "right"]].set_visible(False)
    return _svg(figure)
