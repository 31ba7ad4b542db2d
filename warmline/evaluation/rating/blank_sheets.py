"""Writing a study: a workbook for each rater in one folder, and the key outside it."""

import io
import os
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

from corpora.errors import InputError
from corpora.sheet_writer import workbook_bytes
from warmline.atomic import atomic_folder
from warmline.evaluation.rating.key import SHEET_FORMAT, Key
from warmline.evaluation.rating.wording import CRITERIA, SCALE, words_in

_WIDTHS = {"code": 16, "conversation": 60, "reply": 42, "a": 36, "b": 36, "comment": 24}
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_LINE = Side("thin", "BFBFBF")
_BOX = Border(_LINE, _LINE, _LINE, _LINE)
_TO_FILL, _BAND = PatternFill("solid", fgColor="FFF2CC"), PatternFill("solid", fgColor="F2F2F2")


def key_beside(folder: Path) -> Path:
    whole = folder if folder.name not in ("", "..") else folder.resolve()
    return whole.parent / f"{whole.name}.key.json"


def check_output_paths(folder: Path, key_file: Path) -> None:
    if key_file.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"--key must be outside {folder}, or it would go to the raters.")
    for path in (folder, key_file):
        if os.path.lexists(path):
            raise InputError(f"{path} exists, and a study is never replaced. Choose another name.")


def write_study(key: Key, folder: Path, key_file: Path) -> list[Path]:
    """Write all of it or none. Only its owner can read the key."""
    check_output_paths(folder, key_file)
    names = [f"rater-{rater}.xlsx" for rater in range(1, len(key.sheets) + 1)]
    try:
        with atomic_folder(folder) as partial:
            for rater, name in enumerate(names, 1):
                (partial / name).write_bytes(_workbook(key, rater))
            key_file.parent.mkdir(parents=True, exist_ok=True)
            key_file.touch(0o600, exist_ok=False)
            key_file.write_text(key.model_dump_json(indent=1) + "\n", "utf-8")
    except OSError as error:
        raise InputError(f"{error.filename or folder}: cannot write: {error.strerror}.") from None
    return [folder / name for name in names]


def _workbook(key: Key, rater: int) -> bytes:
    words, sheet_rows = words_in(key.language), key.sheets[rater - 1]
    rows = [
        {"code": code, "conversation": key.items[row.item].conversation}
        | key.replies_in(row)
        | dict.fromkeys([*CRITERIA[key.kind], "comment"])
        for code, row in sheet_rows.items()
    ]
    headed = [{words["headings"][name]: text for name, text in row.items()} for row in rows]
    book = load_workbook(io.BytesIO(workbook_bytes(headed)))
    book.properties.creator = "Warmline"
    sheet = book.active
    sheet.title = words["sheets"]["ratings"]
    sheet.sheet_view.tabSelected = False  # Typing goes into every sheet that is selected.
    order = dict.fromkeys(row.item for row in sheet_rows.values())
    banded = set(list(order)[1::2])
    for name, (heading, *cells) in zip(rows[0], sheet.columns, strict=True):
        asked = name in CRITERIA[key.kind]
        width = _WIDTHS.get(name, max(12, len(heading.value) + 5))
        sheet.column_dimensions[heading.column_letter].width = width
        for cell, row in zip(cells, sheet_rows.values(), strict=True):
            cell.alignment, cell.border = _WRAPPED, _BOX
            if asked or row.item in banded:
                cell.fill = _TO_FILL if asked else _BAND
            if not asked:
                cell.number_format = "@"  # "=…" stays text after a person edits the cell.
        if asked:
            drop_down = _drop_down(key, name)
            drop_down.add(f"{cells[0].coordinate}:{cells[-1].coordinate}")
            sheet.add_data_validation(drop_down)
    _instruct(book.create_sheet(words["sheets"]["instructions"], 0), key, rater)
    book.active = 0
    book.save(file := io.BytesIO())
    return file.getvalue()


def _task(key: Key) -> dict[str, str]:
    return dict(words_in(key.language)["pairs" if key.kind == "ab" else "scores"])


def _drop_down(key: Key, criterion: str) -> DataValidation:
    words, answers = words_in(key.language), _task(key)["answers"]
    choices = ("A", "B", words["tie"]) if key.kind == "ab" else SCALE
    return DataValidation(
        "list",
        f'"{",".join(choices)}"',
        allow_blank=True,
        showErrorMessage=True,
        error=answers,
        showInputMessage=True,
        promptTitle=words["headings"][criterion],
        prompt=f"{words['questions'][criterion]}\n{answers}",
    )


def _instruct(sheet: Any, key: Key, rater: int) -> None:
    words, task = words_in(key.language), _task(key)
    questions = [
        f"{words['headings'][name]} — {words['questions'][name]}" for name in CRITERIA[key.kind]
    ]
    stamp = f"Warmline rating sheet, format {SHEET_FORMAT}, study {key.study}, rater {rater}"
    lines = [task["task"], None, *questions, task["answers"], None, *words["rules"], None, stamp]
    sheet.column_dimensions["A"].width = 120
    sheet.sheet_view.showGridLines, sheet.sheet_view.tabSelected = False, True
    for number, line in enumerate(lines, 1):
        cell = sheet.cell(number, 1, line)
        cell.alignment, cell.font = _WRAPPED, Font(size=13, bold=line in questions)
