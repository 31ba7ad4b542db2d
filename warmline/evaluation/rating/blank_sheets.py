"""Write a study: a workbook for each rater in one folder, and the key outside it."""

import io
import os
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

from corpora.conversation import LabelScheme
from corpora.errors import InputError
from corpora.files import atomic_folder
from corpora.sheet_writer import workbook_bytes
from warmline.evaluation.rating.key import SHEET_FORMAT, StudyKey
from warmline.evaluation.rating.questionnaire import CRITERIA, load_questionnaire

_COLUMN_WIDTHS = {"code": 16, "conversation": 60, "reply": 42, "a": 36, "b": 36, "comment": 24}
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_LINE = Side("thin", "BFBFBF")
_BOX = Border(_LINE, _LINE, _LINE, _LINE)
_YELLOW = PatternFill("solid", fgColor="FFF2CC")
_GREY = PatternFill("solid", fgColor="F2F2F2")


def default_key_file(folder: Path) -> Path:
    if folder.name in ("", ".."):
        folder = folder.resolve()
    return folder.parent / f"{folder.name}.key.json"


def check_output_paths(folder: Path, key_file: Path) -> None:
    if key_file.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"--key must be outside {folder}, or it would go to the raters.")
    for path in (folder, key_file):
        if os.path.lexists(path):
            raise InputError(f"{path} exists, and a study is never replaced. Choose another name.")


def write_study(key: StudyKey, folder: Path, key_file: Path) -> list[Path]:
    """Write the whole study or none of it. Only the key's owner can read the key."""
    check_output_paths(folder, key_file)
    names = [f"rater-{rater}.xlsx" for rater in range(1, len(key.sheets) + 1)]
    try:
        with atomic_folder(folder) as partial:
            for rater, name in enumerate(names, 1):
                (partial / name).write_bytes(_build_workbook(key, rater))
            key_file.parent.mkdir(parents=True, exist_ok=True)
            key_file.touch(0o600, exist_ok=False)
            key_file.write_text(key.model_dump_json(indent=1) + "\n", "utf-8")
    except OSError as error:
        raise InputError(f"{error.filename or folder}: cannot write: {error.strerror}.") from None
    return [folder / name for name in names]


def _build_workbook(key: StudyKey, rater: int) -> bytes:
    texts, criteria = load_questionnaire(key.language), CRITERIA[key.kind]
    sheet_rows = key.sheets[rater - 1]
    rows = [
        {"code": code, "conversation": key.items[row.item].conversation}
        | key.replies_in(row)
        | dict.fromkeys([*criteria, "comment"])
        for code, row in sheet_rows.items()
    ]
    headed = [{texts["headings"][name]: text for name, text in row.items()} for row in rows]
    book = load_workbook(io.BytesIO(workbook_bytes(headed, LabelScheme())))
    book.properties.creator = "Warmline"
    sheet = book.active
    sheet.title = texts["sheets"]["ratings"]
    sheet.sheet_view.tabSelected = False  # Typing goes into every sheet that is selected.
    # Every other item is shaded, so that the rows of one conversation stand together.
    shaded = set(list(dict.fromkeys(row.item for row in sheet_rows.values()))[1::2])
    for name, (heading, *cells) in zip(rows[0], sheet.columns, strict=True):
        width = _COLUMN_WIDTHS.get(name, max(12, len(heading.value) + 5))
        sheet.column_dimensions[heading.column_letter].width = width
        for cell, row in zip(cells, sheet_rows.values(), strict=True):
            cell.alignment, cell.border = _WRAPPED, _BOX
            if name in criteria:
                cell.fill = _YELLOW
                continue
            cell.number_format = "@"  # "=…" stays text after a person edits the cell.
            if row.item in shaded:
                cell.fill = _GREY
        if name in criteria:
            cell_range = f"{cells[0].coordinate}:{cells[-1].coordinate}"
            sheet.add_data_validation(_drop_down(key, name, cell_range))
    _write_instructions(book.create_sheet(texts["sheets"]["instructions"], 0), key, rater)
    book.active = 0
    book.save(file := io.BytesIO())
    return file.getvalue()


def _drop_down(key: StudyKey, criterion: str, cell_range: str) -> DataValidation:
    texts = load_questionnaire(key.language)
    answers = texts["pairs" if key.kind == "ab" else "scores"]["answers"]
    return DataValidation(
        "list",
        f'"A,B,{texts["tie"]}"' if key.kind == "ab" else '"1,2,3,4,5"',
        sqref=cell_range,
        allow_blank=True,
        showErrorMessage=True,
        error=answers,
        showInputMessage=True,
        promptTitle=texts["headings"][criterion],
        prompt=f"{texts['questions'][criterion]}\n{answers}",
    )


def _write_instructions(sheet: Any, key: StudyKey, rater: int) -> None:
    texts = load_questionnaire(key.language)
    task = texts["pairs" if key.kind == "ab" else "scores"]
    questions = [f"{texts['headings'][c]} — {texts['questions'][c]}" for c in CRITERIA[key.kind]]
    stamp = f"Warmline rating sheet, format {SHEET_FORMAT}, study {key.study}, rater {rater}"
    lines = [task["task"], None, *questions, task["answers"], None, *texts["rules"], None, stamp]
    sheet.column_dimensions["A"].width = 120
    sheet.sheet_view.showGridLines, sheet.sheet_view.tabSelected = False, True
    for number, line in enumerate(lines, 1):
        cell = sheet.cell(number, 1, line)
        cell.alignment, cell.font = _WRAPPED, Font(size=13, bold=line in questions)
