"""Format a table's results as Markdown or LaTeX, escaping names, settings and errors."""

import re
from collections.abc import Mapping
from itertools import chain
from typing import Any

from warmline.evaluation.reproduction.results import MARK_KINDS

# The first three columns (model, source and marks) hold text, and the rest hold figures.
_TEXT_COLUMNS = 3
_SPACES_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# An underscore within a word means nothing to Markdown.
_MARKDOWN_SPECIALS = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")
_LATEX_ESCAPES = str.maketrans(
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


def markdown(result: Mapping[str, Any]) -> str:
    headings, groups, notes = _table_cells(result)
    lines = [[_escape_markdown(cell) for cell in line] for line in chain([headings], *groups)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    text_widths, figure_widths = widths[:_TEXT_COLUMNS], widths[_TEXT_COLUMNS:]
    lines.insert(1, ["-" * w for w in text_widths] + [":".rjust(w, "-") for w in figure_widths])
    specs = [f"<{w}" for w in text_widths] + [f">{w}" for w in figure_widths]
    table = [f"| {' | '.join(map(format, line, specs))} |" for line in lines]
    listed = [f"- {_escape_markdown(note)}" for note in notes]
    return "\n".join([f"**{_escape_markdown(result['title'])}**", "", *table, "", *listed]) + "\n"


def latex(result: Mapping[str, Any]) -> str:
    headings, groups, notes = _table_cells(result)

    def line(cells: list[str]) -> str:
        return " & ".join(map(_escape_latex, cells)) + r" \\"

    body = [text for group in groups for text in (r"\midrule", *map(line, group))]
    lines = [
        r"\begin{table*}",
        r"\centering",
        rf"\caption{{{_escape_latex(result['title'])}.}}",
        r"\begin{adjustbox}{max width=\linewidth}",
        rf"\begin{{tabular}}{{lll{'r' * len(result['columns'])}}}",
        r"\toprule",
        line(headings),
        *body,
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{adjustbox}",
        r"\par\smallskip\footnotesize\raggedright",
        *(_escape_latex(note) + r"\par" for note in notes),
        r"\end{table*}",
    ]
    text = "\n".join(lines) + "\n"
    # pdfLaTeX stops at a character that it has no glyph for, as in a Chinese corpus's name.
    ending = ",ctex}, with XeLaTeX" if max(text) > "\xff" else "}"
    return f"% \\usepackage{{adjustbox,booktabs{ending}\n{text}"


def _table_cells(result: Mapping[str, Any]) -> tuple[list[str], list[list[list[str]]], list[str]]:
    """Return the headings, the groups of lines, and the notes. Equal marks share one note."""
    columns = result["columns"]
    texts: dict[str, list[str]] = {kind: [] for kind in MARK_KINDS}

    def tag(kind: str, text: str) -> str:
        if text not in texts[kind]:
            texts[kind].append(text)
        return f"{kind[0].upper()}{texts[kind].index(text) + 1}"

    def published(title: str, figures: Mapping[str, str]) -> list[str]:
        return [title, "paper", "", *(figures.get(metric, "-") for metric in columns)]

    groups = [[published(*entry) for entry in result["quoted"].items()]] if result["quoted"] else []
    for row in result["rows"]:
        tags = " ".join(tag(**mark) for mark in row["marks"])
        figures = [_format_mean(row["measured"].get(metric)) for metric in columns]
        ours = [row["title"], "ours" if row["measured"] else "failed", tags, *figures]
        groups.append([ours, published("", row["published"])] if row["published"] else [ours])

    notes = [
        f"{tag(kind, text)}, {kind}: {text.rstrip('.')}."
        for kind in MARK_KINDS
        for text in texts[kind]
    ]
    seeds = ", ".join(map(str, result["seeds"]))
    if len(result["seeds"]) > 1:
        notes.append(f"Ours are the mean ± the sample standard deviation over seeds {seeds}.")
    else:
        notes.append(f"Ours are from one run each, with seed {seeds}.")
    return ["Model", "Source", "Differs", *columns.values()], groups, notes + result["notes"]


def _format_mean(measured: Mapping[str, float] | None) -> str:
    if measured is None:
        return "-"
    return " ± ".join(format(x, ".2f" if x < 1e6 else ".2e") for x in measured.values())


def _escape_markdown(text: str) -> str:
    return _MARKDOWN_SPECIALS.sub(r"\\\g<0>", _SPACES_AND_CONTROLS.sub(" ", text))


def _escape_latex(text: str) -> str:
    """LaTeX would join two hyphens, as in an option's name, into a dash."""
    return re.sub("-(?=-)", "-{}", _SPACES_AND_CONTROLS.sub(" ", text).translate(_LATEX_ESCAPES))
