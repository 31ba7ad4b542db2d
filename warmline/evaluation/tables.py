"""An evaluation's result as tables of text, which the terminal and the HTML report both show."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

# The `z` option keeps the minus sign off a figure that rounds to zero.
_SCORE_FORMAT, _DIFFERENCE_FORMAT = "z.2f", "+z.2f"
# The words for each verdict against a floor, with the worst first.
_AGAINST_FLOOR = {"worse": "below", "unclear": "unclear against", "better": "above"}


@dataclass(frozen=True)
class ScoreRow:
    metric: str
    value: str
    interval: str
    # For each floor that has this metric: its score, and the interval of the gain over it.
    floors: dict[str, tuple[str, str]]
    # The worst verdict: "better", "worse", "unclear" or empty. The comment gives them all.
    verdict: str
    comment: str


@dataclass(frozen=True)
class ScoreTable:
    title: str
    description: str
    rows: list[ScoreRow]

    def sections(self) -> list[tuple[list[str], list[ScoreRow]]]:
        """Group consecutive rows by their floors, so that no floor's column has empty cells."""
        groups = groupby(self.rows, lambda row: list(row.floors))
        return [(floors, list(rows)) for floors, rows in groups]


def system_tables(result: Mapping[str, Any]) -> list[ScoreTable]:
    """Return a table for each model or file, with its floors beside it."""
    tables = []
    for name, system in result["systems"].items():
        if system["kind"] == "floor":
            continue
        description = system["description"]
        if "empty_replies" in system:
            description += f"; empty replies: {system['empty_replies']:,} of {result['turns']:,}"
        rows = [_system_row(result, name, metric) for metric in system["metrics"]]
        tables.append(ScoreTable(name, description, rows))
    return tables


def paired_tables(result: Mapping[str, Any]) -> list[ScoreTable]:
    """Return a table of differences for each model or file after the first, then the judge's."""
    tables = [
        _difference_table(comparison, "paired by conversation")
        for comparison in result["comparisons"]
        if result["systems"][comparison["against"]]["kind"] != "floor"
    ]
    if judged := result.get("judgements"):
        how = f"{judged['label']} by {judged['judge']}; the share of turns won, minus that lost"
        tables += [_difference_table(comparison, how) for comparison in judged["comparisons"]]
    return tables


def _difference_table(comparison: Mapping[str, Any], description: str) -> ScoreTable:
    name, other = comparison["system"], comparison["against"]
    comments = {"better": f"{name} is better", "worse": f"{other} is better"}
    rows = []
    for metric, difference in comparison["metrics"].items():
        value, interval = _format_estimate(difference, _DIFFERENCE_FORMAT)
        verdict = difference.get("verdict", "")
        comment = comments.get(verdict, verdict)
        if "win" in difference:
            comment += " ({win:,} won, {loss:,} lost, {tie:,} tied)".format_map(difference)
        rows.append(ScoreRow(metric, value, interval, {}, verdict, comment))
    return ScoreTable(f"{name} minus {other}", description, rows)


def _system_row(result: Mapping[str, Any], name: str, metric: str) -> ScoreRow:
    floors = {}
    by_verdict: dict[str, list[str]] = {}
    for comparison in result["comparisons"]:
        floor = result["systems"][comparison["against"]]
        gain = comparison["metrics"].get(metric)
        if comparison["system"] != name or floor["kind"] != "floor" or gain is None:
            continue
        heading = "shuffled" if "shuffles" in floor else comparison["against"]
        score, _ = _format_estimate(floor["metrics"][metric], _SCORE_FORMAT)
        floors[heading] = score, _format_estimate(gain, _DIFFERENCE_FORMAT)[1]
        by_verdict.setdefault(gain.get("verdict"), []).append(heading)
    verdicts = [verdict for verdict in _AGAINST_FLOOR if verdict in by_verdict]
    comment = "; ".join(f"{_AGAINST_FLOOR[v]} {', '.join(by_verdict[v])}" for v in verdicts)
    if verdicts == ["better"]:
        comment = "above every floor"
    value, interval = _format_estimate(result["systems"][name]["metrics"][metric], _SCORE_FORMAT)
    return ScoreRow(metric, value, interval, floors, verdicts[0] if verdicts else "", comment)


def _format_estimate(estimate: Mapping[str, Any], spec: str) -> tuple[str, str]:
    """Return the value and its interval, which is empty if there is none."""
    interval = f"{estimate['low']:{spec}} to {estimate['high']:{spec}}" if "low" in estimate else ""
    return f"{estimate['value']:{spec}}", interval
