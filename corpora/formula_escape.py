"""Keeping a CSV file's cells as text when a spreadsheet opens it.

A cell that would be a formula gets a leading apostrophe, and its row is marked in a column of its
own. Only marked rows are unescaped, so an apostrophe in any other file stays part of the text.
"""

import re
from typing import Any

MARK = "formulas_escaped"
# Spreadsheets for Chinese and Japanese also start a formula at a full-width sign.
_NEEDS_ESCAPE = r"(?=[\s'=+\-@＝＋－＠])"


def escape_row(row: dict[str, Any]) -> dict[str, Any]:
    escaped = {
        name: re.sub(f"^{_NEEDS_ESCAPE}", "'", cell) if isinstance(cell, str) else cell
        for name, cell in row.items()
    }
    return row if escaped == row else escaped | {MARK: "yes"}


def unescape_row(row: dict[str, str]) -> dict[str, str]:
    if not row.get(MARK):
        return row
    return {name: re.sub(f"^'{_NEEDS_ESCAPE}", "", cell) for name, cell in row.items()}
