"""A sweep as one HTML page that loads nothing from elsewhere."""

from collections.abc import Iterable, Sequence
from html import escape

from tune_spaces.figures import format_value, importance_bars, learning_curves, parallel_coordinates
from tune_spaces.optuna_study import importances
from tune_spaces.space import SearchStage
from tune_spaces.trial import TrialRecord, best_trial

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; margin: 1rem 0 }
th, td { text-align: left; padding: .15rem 1.5rem .15rem 0; border-bottom: 1px solid #d1d5db }
svg { max-width: 100%; height: auto }
.row { display: flex; flex-wrap: wrap; gap: 0 3rem; align-items: start }
.paper { color: #b45309 } .winner { color: #1d4ed8 }
"""


def stage_summary(stage: SearchStage, trials: Sequence[TrialRecord]) -> str:
    """Say in one sentence what the stage gained over the paper's settings."""
    winner = best_trial(stage, trials)
    paper = next((t for t in trials if t.stage == stage.name and t.number == 0), None)
    if winner is None or winner.score is None:
        return "No trial was scored."
    score = f"{stage.objective.name} {winner.score:.4g}"
    if winner is paper and not any(t.stage == stage.name and t.number for t in trials):
        return f"Only the paper's settings were tried, with {score}."
    if winner is paper:
        return f"No trial beat the paper's settings, with {score}."
    if paper is None or paper.status != "finished" or paper.score is None:
        return f"{winner.name} won with {score}; the paper's settings did not finish."
    return f"{winner.name} won with {score}, against {paper.score:.4g} for the paper's settings."


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        html = "".join(f"<{tag}>{escape(format_value(cell))}</{tag}>" for cell in cells)
        return f"<tr>{html}</tr>"

    return f"<table>{line('th', header)}{''.join(line('td', row) for row in rows)}</table>"


def _section(stage: SearchStage, all_trials: Sequence[TrialRecord]) -> str:
    trials = sorted(
        (t for t in all_trials if t.stage == stage.name), key=lambda trial: trial.number
    )
    winner, importance = best_trial(stage, trials), importances(stage, trials)
    direction = "Higher" if stage.objective.higher_is_better else "Lower"
    settings = [
        (n, trials[0].values[n], winner.values[n] if winner else "") for n in stage.parameters
    ]
    rows = [
        (t.name, t.status, "" if t.score is None else t.score, f"{t.seconds:.0f}", t.error)
        for t in trials
    ]
    too_few = "<p>Too few trials finished to weigh the parameters.</p>"
    return f"""
<h2>Stage {escape(stage.name)}</h2>
<p><strong>{escape(stage_summary(stage, trials))}</strong>
The objective is {escape(stage.objective.description)}. {direction} is better.</p>
<div class="row">{_table(("Setting", "Paper", "Winner"), settings)}
{_table(("Trial", "Status", "Last score", "Seconds", ""), rows)}</div>
{parallel_coordinates(stage, trials, winner)}
<div class="row">{learning_curves(stage, trials, winner)}
{importance_bars(importance) if importance else too_few}</div>"""


def render_sweep_report(
    title: str, facts: str, stages: Sequence[SearchStage], trials: Sequence[TrialRecord]
) -> str:
    started = [stage for stage in stages if any(trial.stage == stage.name for trial in trials)]
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{escape(title)}</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><style>{_STYLE}</style></head>
<body><h1>{escape(title)}</h1><p>{escape(facts)}</p>
<p>Lines show <b class="paper">the paper's settings</b> (with the preset's learning rate),
<b class="winner">the winner</b> and the others, dotted if they were stopped. Each trial is one
seed, and the best of many is flattered by chance: trust the test score, which is taken once.</p>
{"".join(_section(stage, trials) for stage in started)}
</body></html>
"""
