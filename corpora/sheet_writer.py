"""Writing rows as an Excel sheet with drop-down labels."""

import io
import re
from itertools import zip_longest
from typing import Any

from corpora.conversation import LABELS, LabelScheme
from corpora.errors import InputError
from corpora.label_values import VALUES_SHEET

_WIDTHS = {"text": 70, "strategy": 23, "model_labelled": 25, "turn": 7, "check": 8}
_MAX_ROWS = 2**20 - 1


def workbook_bytes(rows: list[dict[str, Any]], scheme: LabelScheme) -> bytes:
    """Return a workbook in which rows with a value under ``check`` are shaded."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill

    if len(rows) > _MAX_ROWS:
        raise InputError(f"A sheet holds at most {_MAX_ROWS:,} turns. Write CSV instead.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Conversations")
    choices = add_label_choices(book, scheme) | {"role": '"speaker,listener"', "reviewed": '"yes"'}
    _format_columns(sheet, list(rows[0]), len(rows) + 1, choices)
    bold, shade = Font(bold=True), PatternFill("solid", fgColor="FFF2CC")
    wrapped = Alignment(wrap_text=True, vertical="top")

    def styled(value: Any, **style: Any) -> Any:
        cell = _text_cell(sheet, value)
        for name, setting in style.items():
            setattr(cell, name, setting)
        return cell

    sheet.append([styled(name, font=bold) for name in rows[0]])
    # The text format keeps "=…" as text after a person edits the cell, too.
    styles: dict[str, dict[str, Any]] = {name: {"number_format": "@"} for name in scheme.custom}
    styles["text"] = {"alignment": wrapped, "number_format": "@"}
    for row in rows:
        fill = {"fill": shade} if row.get("check") else {}
        sheet.append([styled(row[name], **styles.get(name, {}), **fill) for name in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def add_label_choices(book: Any, scheme: LabelScheme) -> dict[str, str]:
    """Return the formula of each label's drop-down list.

    The user's own values go on a sheet, since a formula holds only 255 characters and no commas.
    """
    formulas = {name: f'"{",".join(values)}"' for name, values in LABELS.items()}
    if custom := scheme.custom:
        sheet = book.create_sheet(VALUES_SHEET)
        for letter, (name, values) in zip("ABC", custom.items(), strict=False):
            sheet.column_dimensions[letter].width = 32
            formulas[name] = f"'{VALUES_SHEET}'!${letter}$2:${letter}${len(values) + 1}"
        for row in (custom, *zip_longest(*custom.values())):
            sheet.append([_text_cell(sheet, value) for value in row])
    return formulas


def _text_cell(sheet: Any, value: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, value)
    if isinstance(value, str):
        # Unescaped, _x0041_ would be "A" in Excel, and openpyxl would write "=…" as a formula.
        cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
        cell.data_type = "s"
    return cell


def _format_columns(
    sheet: Any, headings: list[str], last_row: int, formulas: dict[str, str]
) -> None:
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(headings))}{last_row}"
    for number, name in enumerate(headings, 1):
        letter = get_column_letter(number)
        sheet.column_dimensions[letter].width = _WIDTHS.get(name, 14)
        if name in formulas:
            choices = DataValidation(
                "list", formulas[name], allow_blank=True, showErrorMessage=True
            )
            choices.add(f"{letter}2:{letter}{last_row}")
            if name == "reviewed":
                choices.prompt = "Choose yes once you have checked this row's labels."
                choices.showInputMessage = True
            sheet.data_validations.append(choices)
