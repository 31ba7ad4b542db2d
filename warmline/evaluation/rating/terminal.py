"""A rating study's figures as plain text."""

from collections.abc import Mapping
from typing import Any

from rich.table import Column

from warmline.evaluation.terminal import format_table, right_aligned

_SIGN_TEST_HEADINGS = ("win", "loss", "tie", "p")


def format_ratings(result: Mapping[str, Any], kind: str) -> str:
    paragraphs = _preference_paragraphs(result) if kind == "ab" else _score_paragraphs(result)
    return "\n\n".join(paragraphs)


def _score_paragraphs(result: Mapping[str, Any]) -> list[str]:
    first, *others = result["systems"]
    headings = ["mean", "95% interval", "items", *(_SIGN_TEST_HEADINGS if others else ())]
    paragraphs = []
    for criterion, figures in result["criteria"].items():
        rows = []
        for name, mean in figures["means"].items():
            interval = "{:z.2f} to {:z.2f}".format(*mean["interval"]) if mean["interval"] else "-"
            sign_test = _sign_test_cells(figures["against"][name]) if name != first else []
            rows.append([name, _format(mean["mean"]), interval, str(mean["items"]), *sign_test])
        title = f"{criterion.capitalize()} (Fleiss' kappa {_format(figures['kappa'])})"
        paragraphs.append(f"{title}\n{format_table([Column(), *right_aligned(*headings)], rows)}")
    if others:
        paragraphs.append(f"Win, loss and tie count items, for {first} against the row's system.")
    return paragraphs


def _preference_paragraphs(result: Mapping[str, Any]) -> list[str]:
    rows = []
    for name, figures in result["against"].items():
        votes = figures["votes"].values()
        shares = " / ".join(f"{100 * n / sum(votes):.1f}" for n in votes) if any(votes) else "-"
        rows.append([name, *_sign_test_cells(figures), shares, _format(figures["kappa"])])
    columns = [
        Column(f"{result['systems'][0]} against"),
        *right_aligned(*_SIGN_TEST_HEADINGS, "% of votes", "kappa"),
    ]
    legend = "Win, loss and tie count items. The votes are in the same order."
    if identical := sum(figures["identical"] for figures in result["against"].values()):
        legend += f"\nTies between identical replies, which got no votes: {identical:,}."
    return [format_table(columns, rows), legend]


def _sign_test_cells(test: Mapping[str, Any]) -> list[str]:
    return [str(test["win"]), str(test["loss"]), str(test["tie"]), _format(test["p"], ".2g")]


def _format(value: float | None, spec: str = "z.2f") -> str:
    return "-" if value is None else format(value, spec)
