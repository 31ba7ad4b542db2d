"""An evaluation's result as rows, which the terminal and the report both show."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import compress, groupby
from typing import Any

Result = Mapping[str, Any]
# `z` keeps the minus sign off a figure that rounds to zero.
_SCORE, _DIFFERENCE = "z.2f", "+z.2f"


@dataclass(frozen=True)
class Row:
    metric: str
    value: str
    interval: str
    # Each floor's score, and the interval of the gain over it. Empty where it has no such metric.
    floors: list[tuple[str, str]]
    verdict: str
    # "better", "worse", "unclear" or empty.
    tone: str


@dataclass(frozen=True)
class Table:
    title: str
    description: str
    floors: list[str]
    rows: list[Row]

    def parts(self) -> list["Table"]:
        """Each run of rows that has the same floors, without the others' empty columns."""
        return [
            replace(
                self,
                floors=list(compress(self.floors, has)),
                rows=[replace(row, floors=list(compress(row.floors, has))) for row in rows],
            )
            for has, rows in groupby(self.rows, lambda row: [bool(f[0]) for f in row.floors])
        ]


def _figures(found: Mapping[str, Any], form: str) -> tuple[str, str]:
    interval = f"{found['low']:{form}} to {found['high']:{form}}" if "low" in found else ""
    return f"{found['value']:{form}}", interval


def _standing(verdicts: Mapping[str, str]) -> tuple[str, str]:
    """From the verdict against each floor. The tone is that of the worst."""
    if set(verdicts.values()) == {"better"}:
        return "above every floor", "better"
    parts = {
        tone: f"{words} {', '.join(floors)}"
        for tone, words in (("worse", "below"), ("unclear", "unclear against"), ("better", "above"))
        if (floors := [name for name, verdict in verdicts.items() if verdict == tone])
    }
    return "; ".join(parts.values()), next(iter(parts), "")


def _beside(metric: str, own: Mapping[str, Any], differences: Mapping[str, Any]) -> tuple[str, str]:
    if metric not in own:
        return "", ""
    return _figures(own[metric], _SCORE)[0], _figures(differences[metric], _DIFFERENCE)[1]


def system_tables(result: Result) -> list[Table]:
    """One for each model or file, with its floors beside it."""
    systems, tables = result["systems"], []
    for name, system in systems.items():
        if system["kind"] == "floor":
            continue
        floors = {
            "shuffled" if "shuffles" in floor else each["against"]: (
                floor["metrics"],
                each["metrics"],
            )
            for each in result["comparisons"]
            if each["system"] == name and (floor := systems[each["against"]])["kind"] == "floor"
        }
        rows = []
        for metric, found in system["metrics"].items():
            beside = [_beside(metric, *floor) for floor in floors.values()]
            verdicts = {
                floor: differences[metric]["verdict"]
                for floor, (_, differences) in floors.items()
                if "verdict" in differences.get(metric, {})
            }
            rows.append(Row(metric, *_figures(found, _SCORE), beside, *_standing(verdicts)))
        description = system["description"]
        if "empty_replies" in system:
            description += f"; empty replies: {system['empty_replies']:,} of {result['turns']:,}"
        tables.append(Table(name, description, list(floors), rows))
    return tables


def paired_tables(result: Result) -> list[Table]:
    """One for each model or file after the first."""
    tables = []
    for each in result["comparisons"]:
        one, other = each["system"], each["against"]
        if result["systems"][other]["kind"] == "floor":
            continue
        words = {"better": f"{one} is better", "worse": f"{other} is better", "unclear": "unclear"}
        rows = [
            Row(metric, *_figures(found, _DIFFERENCE), [], words.get(tone, ""), tone)
            for metric, found in each["metrics"].items()
            for tone in [found.get("verdict", "")]
        ]
        tables.append(Table(f"{one} minus {other}", "paired by conversation", [], rows))
    return tables
