"""Read the workbooks that raters send back. A row is identified by its code, not its position."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from openpyxl.utils import get_column_letter

from corpora.errors import InputError
from corpora.formats.sheets import read_sheets
from corpora.read_report import ReadReport, excerpt
from corpora.text_file import read_bytes
from warmline.evaluation.rating.key import SHEET_FORMAT, StudyKey
from warmline.evaluation.rating.questionnaire import CRITERIA, load_questionnaire, reply_columns
from warmline.language import normalize, tokenize

_STAMP = re.compile(r"warmline rating sheet, format (\d+)")
_CODE = re.compile(r"([A-Z]{6})-(\d{1,4})-\d+")
_SCORE = re.compile(r"([1-5])(?:[.,]0{1,2})? ?分?")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_CHOICES = {"a": "A", "b": "B"} | dict.fromkeys(
    ("tie", "same", "equal", "=", "差不多", "一样", "平", "平局", "平手"), "tie"
)
_BLANKS = {"", "-", "--", "/", "n/a", "na"}
_COMPARED_LETTERS = 500
# Only .xlsx can be read. The others are listed so that they are refused, and not overlooked.
_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".numbers", ".et")


@dataclass
class FilledSheet:
    file: Path
    rater: int
    # "1" to "5", or "A", "B" or "tie", by row code and criterion.
    answers: dict[tuple[str, str], str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Cell:
    text: str
    report: ReadReport


def read_filled_sheets(
    key: StudyKey, paths: Sequence[Path]
) -> tuple[list[FilledSheet], tuple[str, ...]]:
    """Return each rater's answers, and notes. All the files' problems are raised together."""
    report = ReadReport()
    by_rater: dict[int, FilledSheet] = {}
    for file in _find_workbooks(paths):
        file_report = report.within(str(file))
        with report.collect_errors():
            filled = _read_workbook(key, file, file_report)
            if (first := by_rater.setdefault(filled.rater, filled)) is not filled:
                raise file_report.error(
                    f"this is rater {filled.rater}'s sheet, and so is {first.file}. Keep one."
                )
    report.raise_problems()
    return [by_rater[rater] for rater in sorted(by_rater)], report.notes


def _find_workbooks(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        files = [
            file
            for file in sorted(path.iterdir())
            # Excel leaves ~$ lock files, and macOS leaves ._ files.
            if file.suffix.lower() in _SPREADSHEETS and not file.name.startswith(("~$", "."))
        ]
        if not files:
            raise InputError(f"{path}: there are no .xlsx workbooks in this folder.")
        yield from files


def _read_workbook(key: StudyKey, file: Path, report: ReadReport) -> FilledSheet:
    filled = None
    for row in _read_rows(key, file, report):
        code = re.sub(r"\s", "", _clean_cell(row["code"].text)).upper()
        if not (parts := _CODE.fullmatch(code)):
            _report_missing_code(key, row)
            continue
        _check_study(key, parts[1], report)
        rater = int(parts[2])
        if not 1 <= rater <= len(key.sheets) or code not in key.sheets[rater - 1]:
            row["code"].report.problem(f"the study has no code {code}. Restore the row's own.")
            continue
        filled = filled or FilledSheet(file, rater)
        if rater != filled.rater:
            raise row["code"].report.error(
                f"this row is rater {rater}'s, and those above are rater {filled.rater}'s. "
                "Keep each rater's rows in their own workbook."
            )
        _check_replies(key.replies_in(key.sheets[rater - 1][code]), code, row)
        for criterion in CRITERIA[key.kind]:
            cell = row[criterion]
            answer = _parse_answer(cell, key.kind == "ab")
            if answer and (first := filled.answers.setdefault((code, criterion), answer)) != answer:
                cell.report.problem(f"{code} has {answer} here and {first} above. Keep one.")
    if filled is None:
        raise report.error(f"no row has a code of study {key.study}.")
    return filled


def _read_rows(key: StudyKey, file: Path, report: ReadReport) -> Iterator[dict[str, _Cell]]:
    """Yield the rows under the headings, wherever in the workbook the rater has moved them."""
    sheets = read_sheets(read_bytes(file, report), report)
    texts = [text for rows in sheets.values() for _, cells in rows for text in cells]
    _check_stamp(key, texts, report)
    headings = load_questionnaire(key.language)["headings"]
    needed = ("code", *reply_columns(key.kind), *CRITERIA[key.kind])
    names = {_letters(headings[name]): name for name in needed}
    missing = list(needed)
    for title, rows in sheets.items():
        columns: dict[str, int] = {}
        for number, cells in rows:
            # Any row may be a header, which then holds each column's name.
            header = [names.get(_letters(text)) if len(text) < 40 else None for text in cells]
            missing = min(missing, [name for name in needed if name not in header], key=len)
            if set(needed) <= set(header):
                if twice := [name for name in needed if header.count(name) > 1]:
                    raise report.error(f"two columns are headed {headings[twice[0]]}. Keep one.")
                columns = {name: header.index(name) for name in needed}
            elif columns:
                prefix = f"{file}, sheet {title!r}, cell "
                yield {
                    name: _Cell(
                        cells[index] if index < len(cells) else "",
                        report.within(f"{prefix}{get_column_letter(index + 1)}{number}"),
                    )
                    for name, index in columns.items()
                }
    if missing:
        lacking = ", ".join(headings[name] for name in missing)
        raise report.error(f"no sheet has all of this study's headings. It lacks: {lacking}.")


def _check_stamp(key: StudyKey, texts: Sequence[str], report: ReadReport) -> None:
    """The stamp is optional: a rater may delete the instructions, and the codes name the study."""
    for text in texts:
        if "armline" not in text.lower() or not (stamp := _STAMP.match(normalize(text))):
            continue
        if int(stamp[1]) != SHEET_FORMAT:
            raise report.error(
                f"this sheet has format {stamp[1]}, and this Warmline reads format {SHEET_FORMAT}."
            )
        if study := re.search(r"study ([A-Z]{6})", text):
            _check_study(key, study[1], report)


def _check_study(key: StudyKey, study: str, report: ReadReport) -> None:
    if study != key.study:
        raise report.error(f"this sheet is from study {study}, and the key is {key.study}'s.")


def _report_missing_code(key: StudyKey, row: dict[str, _Cell]) -> None:
    """A rater's own note or total is skipped. Answers to a reply without a code are a problem."""
    code = row["code"]
    if not any(_clean_cell(row[name].text) for name in CRITERIA[key.kind]):
        return
    if any(row[name].text.strip() for name in reply_columns(key.kind)):
        code.report.problem(f"{excerpt(code.text)} is not a code. Restore the row's own.")
    else:
        code.report.note("Skipped a row with neither a code nor a reply")


def _check_replies(shown: dict[str, str], code: str, row: dict[str, _Cell]) -> None:
    """Detect a sort of only some columns, which would give one system's scores to another."""
    for name, reply in shown.items():
        cell = row[name]
        if _letters(cell.text)[:_COMPARED_LETTERS] != _letters(reply)[:_COMPARED_LETTERS]:
            cell.report.problem(
                f"the reply of {code} was {excerpt(reply)}, not {excerpt(cell.text)}. "
                "It was edited, or only some columns were sorted."
            )


def _parse_answer(cell: _Cell, is_choice: bool) -> str | None:
    text = _clean_cell(cell.text)
    if text in _BLANKS:
        return None
    if is_choice and text in _CHOICES:
        return _CHOICES[text]
    if not is_choice and (score := _SCORE.fullmatch(text)):
        return score[1]
    expected = "A, B or a tie" if is_choice else "a whole number from 1 to 5"
    cell.report.problem(f"{excerpt(cell.text)} is not {expected}. Correct it, or leave it blank.")
    return None


def _clean_cell(text: str) -> str:
    return _DASHES.sub("-", normalize(text)).lstrip("'").rstrip(".。")


def _letters(text: str) -> str:
    return "".join(tokenize(text))
