"""Reading the workbooks that raters send back. Rows are known by their codes, not their places."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from openpyxl.utils import get_column_letter

from corpora.errors import InputError
from corpora.formats.workbook import read_sheets
from corpora.report import Report, excerpt
from corpora.text_file import read_bytes
from warmline.evaluation.rating.key import SHEET_FORMAT, Key
from warmline.evaluation.rating.wording import CRITERIA, reply_columns, words_in
from warmline.language import folded, units

_STAMP = re.compile(r"warmline rating sheet, format (\d+)")
_CODE = re.compile(r"([A-Z]{6})-(\d{1,4})-\d+")
_SCORE = re.compile(r"([1-5])(?:[.,]0{1,2})? ?分?")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_CHOICES = {"a": "A", "b": "B"} | dict.fromkeys(
    ("tie", "same", "equal", "=", "差不多", "一样", "平", "平局", "平手"), "tie"
)
_BLANKS = {"", "-", "--", "/", "n/a", "na"}
_COMPARED = 500


@dataclass
class Filled:
    """``answers`` holds "1" to "5", or "A", "B" or "tie", by row code and criterion."""

    file: Path
    rater: int
    answers: dict[tuple[str, str], str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Cell:
    text: str
    place: Report


def read_filled(key: Key, paths: Sequence[Path]) -> tuple[list[Filled], tuple[str, ...]]:
    """Each rater's answers, and notes. The faults of all the files are reported together."""
    report = Report()
    by_rater: dict[int, Filled] = {}
    for file in _workbooks(paths):
        here = report.within(str(file))
        with report.carrying_on():
            filled = _read_workbook(key, file, here)
            if (first := by_rater.setdefault(filled.rater, filled)) is not filled:
                raise here.error(
                    f"this is rater {filled.rater}'s sheet, and so is {first.file}. Keep one."
                )
    report.raise_problems()
    return [by_rater[rater] for rater in sorted(by_rater)], report.notes


def _workbooks(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        # Excel and macOS leave ~$ and ._ files. Other kinds of spreadsheet are refused, not missed.
        found = [
            file
            for file in sorted(path.iterdir())
            if file.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".numbers", ".et")
            and not file.name.startswith(("~$", "."))
        ]
        if not found:
            raise InputError(f"{path}: there are no .xlsx workbooks in this folder.")
        yield from found


def _read_workbook(key: Key, file: Path, report: Report) -> Filled:
    filled = None
    for row in _rows(key, file, report):
        code = re.sub(r"\s", "", _tidy(row["code"].text)).upper()
        if not (parts := _CODE.fullmatch(code)):
            _without_code(key, row)
            continue
        if parts[1] != key.study:
            raise report.error(
                f"this sheet is from study {parts[1]}, and the key is {key.study}'s."
            )
        rater = int(parts[2])
        if not 1 <= rater <= len(key.sheets) or code not in key.sheets[rater - 1]:
            row["code"].place.problem(f"the study has no code {code}. Restore the row's own.")
            continue
        filled = filled or Filled(file, rater)
        if rater != filled.rater:
            raise row["code"].place.error(
                f"this row is rater {rater}'s, and those above are rater {filled.rater}'s. "
                "Keep each rater's rows in their own workbook."
            )
        _check_replies(key.replies_in(key.sheets[rater - 1][code]), code, row)
        for criterion in CRITERIA[key.kind]:
            cell = row[criterion]
            answer = _answer(cell, key.kind == "ab")
            if answer and (first := filled.answers.setdefault((code, criterion), answer)) != answer:
                cell.place.problem(f"{code} has {answer} here and {first} above. Keep one.")
    if filled is None:
        raise report.error(f"no row has a code of study {key.study}.")
    return filled


def _rows(key: Key, file: Path, report: Report) -> Iterator[dict[str, _Cell]]:
    """The rows under the headings, wherever in the workbook those have been moved."""
    sheets = read_sheets(read_bytes(file, report), report)
    texts = [text for rows in sheets.values() for _, cells in rows for text in cells]
    _check_stamp(key, texts, report)
    headings = words_in(key.language)["headings"]
    needed = ("code", *reply_columns(key.kind), *CRITERIA[key.kind])
    names = {_letters(headings[name]): name for name in needed}
    lacking = list(needed)
    for title, rows in sheets.items():
        columns: dict[str, int] = {}
        for number, cells in rows:
            found = [names.get(_letters(text)) if len(text) < 40 else None for text in cells]
            lacking = min(lacking, [name for name in needed if name not in found], key=len)
            if set(needed) <= set(found):
                if twice := [name for name in needed if found.count(name) > 1]:
                    raise report.error(f"two columns are headed {headings[twice[0]]}. Keep one.")
                columns = {name: found.index(name) for name in needed}
            elif columns:
                place = f"{file}, sheet {title!r}, cell "
                yield {
                    name: _Cell(
                        cells[at] if at < len(cells) else "",
                        report.within(f"{place}{get_column_letter(at + 1)}{number}"),
                    )
                    for name, at in columns.items()
                }
    if lacking:
        wanted = ", ".join(headings[name] for name in lacking)
        raise report.error(f"no sheet has all of this study's headings. It lacks: {wanted}.")


def _check_stamp(key: Key, texts: Sequence[str], report: Report) -> None:
    """The stamp may be gone with the instructions. The codes still name the study and rater."""
    for text in texts:
        if "armline" not in text.lower() or not (stamp := _STAMP.match(folded(text))):
            continue
        if int(stamp[1]) != SHEET_FORMAT:
            raise report.error(
                f"this sheet has format {stamp[1]}, and this Warmline reads format {SHEET_FORMAT}."
            )
        if (study := re.search(r"study ([A-Z]{6})", text)) and study[1] != key.study:
            raise report.error(
                f"this sheet is from study {study[1]}, and the key is {key.study}'s."
            )


def _without_code(key: Key, row: dict[str, _Cell]) -> None:
    """A rater's own note or total is passed over, but not the answers to a reply."""
    code = row["code"]
    if not any(_tidy(row[name].text) for name in CRITERIA[key.kind]):
        return
    if any(row[name].text.strip() for name in reply_columns(key.kind)):
        code.place.problem(f"{excerpt(code.text)} is not a code. Restore the row's own.")
    else:
        code.place.note("Skipped a row with neither a code nor a reply")


def _check_replies(shown: dict[str, str], code: str, row: dict[str, _Cell]) -> None:
    """Sorting only some columns would give one system's scores to another."""
    for name, reply in shown.items():
        cell = row[name]
        if cell.text != reply and _letters(cell.text)[:_COMPARED] != _letters(reply)[:_COMPARED]:
            cell.place.problem(
                f"the reply of {code} was {excerpt(reply)}, not {excerpt(cell.text)}. "
                "It was edited, or only some columns were sorted."
            )


def _answer(cell: _Cell, is_choice: bool) -> str | None:
    text = _tidy(cell.text)
    if text in _BLANKS:
        return None
    if is_choice and text in _CHOICES:
        return _CHOICES[text]
    if not is_choice and (score := _SCORE.fullmatch(text)):
        return score[1]
    wanted = "A, B or a tie" if is_choice else "a whole number from 1 to 5"
    cell.place.problem(f"{excerpt(cell.text)} is not {wanted}. Correct it, or leave it blank.")
    return None


def _tidy(text: str) -> str:
    return _DASHES.sub("-", folded(text)).lstrip("'").rstrip(".。")


def _letters(text: str) -> str:
    return "".join(units(text))
