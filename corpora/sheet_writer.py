"""Writing rows as an Excel sheet with drop-down labels."""

import io
import re
from typing import Any

from corpora.conversation import LABELS
from corpora.errors import InputError

_CHOICES = {**LABELS, "role": ("speaker", "listener"), "reviewed": ("yes",)}
_WIDTHS = {"text": 70, "strategy": 23, "model_labelled": 25, "turn": 7, "check": 8}
_MAX_ROWS = 2**20 - 1


def workbook_bytes(rows: list[dict[str, Any]]) -> bytes:
    """Return a workbook of one sheet, in which rows with a value under ``check`` are shaded."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill

    if len(rows) > _MAX_ROWS:
        raise InputError(f"A sheet holds at most {_MAX_ROWS:,} turns. Write CSV instead.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Conversations")
    _format_columns(sheet, list(rows[0]), len(rows) + 1)
    bold, shade = Font(bold=True), PatternFill("solid", fgColor="FFF2CC")
    wrapped = Alignment(wrap_text=True, vertical="top")

    def styled(value: Any, **style: Any) -> Any:
        cell = WriteOnlyCell(sheet, value)
        if isinstance(value, str):
            # Unescaped, _x0041_ would be "A" in Excel, and openpyxl would write "=…" as a formula.
            cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
            cell.data_type = "s"
        for name, setting in style.items():
            setattr(cell, name, setting)
        return cell

    sheet.append([styled(name, font=bold) for name in rows[0]])
    # The text format keeps "=…" as text after a person edits the cell, too.
    styles = {"text": {"alignment": wrapped, "number_format": "@"}}
    for row in rows:
        fill = {"fill": shade} if row.get("check") else {}
        sheet.append([styled(row[name], **styles.get(name, {}), **fill) for name in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _format_columns(sheet: Any, headings: list[str], last_row: int) -> None:
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(headings))}{last_row}"
    for number, name in enumerate(headings, 1):
        letter = get_column_letter(number)
        sheet.column_dimensions[letter].width = _WIDTHS.get(name, 14)
        if name in _CHOICES:
            choices = DataValidation(
                "list", f'"{",".join(_CHOICES[name])}"', allow_blank=True, showErrorMessage=True
            )
            choices.add(f"{letter}2:{letter}{last_row}")
            if name == "reviewed":
                choices.prompt = "Choose yes once you have checked this row's labels."
                choices.showInputMessage = True
            sheet.data_validations.append(choices)
