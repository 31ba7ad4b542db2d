"""A gathered table as Markdown or LaTeX. Names, settings and errors in it stay plain text."""

import re
from collections.abc import Mapping
from typing import Any

from warmline.evaluation.reproduction.results import KINDS

Result = Mapping[str, Any]

_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# An underscore within a word means nothing to Markdown.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "±": r"$\pm$",
        "η": r"$\eta$",
    }
)


def markdown(result: Result) -> str:
    headings, groups, notes = _lay_out(result)
    lines = [
        [_in_markdown(cell) for cell in line] for group in [[headings], *groups] for line in group
    ]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * (w - 1) + (":" if at > 2 else "-") for at, w in enumerate(widths)])
    padded = (
        (f"{cell:{'>' if at > 2 else '<'}{widths[at]}}" for at, cell in enumerate(line))
        for line in lines
    )
    table = [f"| {' | '.join(line)} |" for line in padded]
    listed = [f"- {_in_markdown(note)}" for note in notes]
    return "\n".join([f"**{_in_markdown(result['title'])}**", "", *table, "", *listed]) + "\n"


def latex(result: Result) -> str:
    headings, groups, notes = _lay_out(result)

    def line(cells: list[str]) -> str:
        return " & ".join(map(_in_latex, cells)) + r" \\"

    body = [text for group in groups for text in (r"\midrule", *map(line, group))]
    lines = [
        r"\begin{table*}",
        r"\centering",
        rf"\caption{{{_in_latex(result['title'])}.}}",
        r"\begin{adjustbox}{max width=\linewidth}",
        rf"\begin{{tabular}}{{lll{'r' * len(result['columns'])}}}",
        r"\toprule",
        line(headings),
        *body,
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{adjustbox}",
        r"\par\smallskip\footnotesize\raggedright",
        *(_in_latex(note) + r"\par" for note in notes),
        r"\end{table*}",
    ]
    text = "\n".join(lines) + "\n"
    # pdfLaTeX stops at a character that it has no glyph for, as in a Chinese corpus's name.
    more = ",ctex}, with XeLaTeX" if max(text) > "\xff" else "}"
    return f"% \\usepackage{{adjustbox,booktabs{more}\n{text}"


def _lay_out(result: Result) -> tuple[list[str], list[list[list[str]]], list[str]]:
    """The headings, each row's lines of cells, and the notes. Equal marks share a note."""
    columns = result["columns"]
    texts: dict[str, list[str]] = {kind: [] for kind in KINDS}

    def tag(kind: str, text: str) -> str:
        if text not in texts[kind]:
            texts[kind].append(text)
        return f"{kind[0].upper()}{texts[kind].index(text) + 1}"

    def published(title: str, figures: Mapping[str, str]) -> list[str]:
        return [title, "paper", "", *(figures.get(metric, "-") for metric in columns)]

    groups = [[published(*each) for each in result["quoted"].items()]] if result["quoted"] else []
    for row in result["rows"]:
        tags = " ".join(tag(**mark) for mark in row["marks"])
        figures = [_figure(row["measured"].get(metric)) for metric in columns]
        ours = [row["title"], "ours" if row["measured"] else "failed", tags, *figures]
        groups.append([ours, published("", row["published"])] if row["published"] else [ours])

    notes = [
        f"{tag(kind, text)}, {kind}: {text.rstrip('.')}." for kind in KINDS for text in texts[kind]
    ]
    seeds = ", ".join(map(str, result["seeds"]))
    if len(result["seeds"]) > 1:
        notes.append(f"Ours are the mean ± the sample standard deviation over seeds {seeds}.")
    else:
        notes.append(f"Ours are from one run each, with seed {seeds}.")
    return ["Model", "Source", "Differs", *columns.values()], groups, notes + result["notes"]


def _figure(found: Mapping[str, float] | None) -> str:
    if found is None:
        return "-"
    shown = (
        f"{found[k]:{'.2f' if found[k] < 1e6 else '.2e'}}" for k in ("mean", "sd") if k in found
    )
    return " ± ".join(shown)


def _in_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _BREAKS.sub(" ", text))


def _in_latex(text: str) -> str:
    """Two hyphens would become a dash, as in an option's name."""
    return re.sub("-(?=-)", "-{}", _BREAKS.sub(" ", text).translate(_LATEX))
