"""A bank as an Excel workbook for a care team to review, and the entries that come back."""

import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.datavalidation import DataValidation

from corpora.conversation import LABELS
from corpora.formats.workbook import read_sheets
from corpora.labels import known_label, read_labels
from corpora.report import Report, excerpt
from corpora.spelling import fold, spellings
from corpora.text_file import read_bytes
from warmline.listener.bank import Entry
from warmline.listener.checks import fault
from warmline.listener.privacy import personal_details

_SHEET = "Replies"
_WIDTHS = {"keep": 8, "reply": 60, "said after": 60, "therapy": 15, "strategy": 24, "emotion": 14}
_CHOICES = {"keep": ("yes", "no"), "therapy": LABELS["therapy"], "strategy": LABELS["strategy"]}
_KEEP = spellings({True: "yes y true 1 是 保留", False: "no n false 0 否 不"})
_FAULTS = {
    "empty": "has no words",
    "looping": "repeats itself",
    "abusive": "could be heard as abuse",
    "dose": "seems to give a drug dose",
}
_INSTRUCTIONS = (
    "Warmline reply bank, format 1",
    "keep: yes for a reply that anyone may hear, no to remove it. Blank means not yet reviewed.",
    "reply: reword it, delete its row, or add rows of your own. Leave out anyone's details.",
    "said after: what a speaker might have just said, one a line. It is searched, and never sent.",
    "therapy, strategy: the reply's own. A carer's steering chooses by them.",
    "emotion: how that speaker felt. It may be blank.",
    "Then run: warmline bank import MODEL FILE",
)


def workbook_of(entries: Sequence[Entry]) -> bytes:
    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = _SHEET, "A2"
    sheet.append(list(_WIDTHS))
    for entry in entries:
        labels = [entry.labels.get(name, "") for name in ("therapy", "strategy", "emotion")]
        row = ["yes" if entry.reviewed else "", entry.text, "\n".join(entry.cues), *labels]
        sheet.append([_escaped(text) or None for text in row])
    wrapped = Alignment(wrap_text=True, vertical="top")
    for column, (name, width) in zip(sheet.columns, _WIDTHS.items(), strict=True):
        letter = column[0].column_letter
        column[0].font, sheet.column_dimensions[letter].width = Font(bold=True), width
        for cell in column:
            # Text, even where it begins with "=", and even after a person edits it.
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
        if name in _CHOICES:
            drop_down = DataValidation("list", f'"{",".join(_CHOICES[name])}"', allow_blank=True)
            drop_down.add(f"{letter}2:{letter}{len(entries) + 1000}")
            sheet.add_data_validation(drop_down)
    sheet.auto_filter.ref = sheet.dimensions
    about = book.create_sheet("Instructions")
    for line in _INSTRUCTIONS:
        about.append([line])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _escaped(text: str) -> str:
    """A sheet cannot hold control characters, and Excel reads _x0041_ as "A"."""
    text = re.sub("_(x[0-9A-Fa-f]{4}_)", r"_x005F_\1", text)
    return str(ILLEGAL_CHARACTERS_RE.sub(lambda found: f"_x{ord(found[0]):04X}_", text))


def read_entries(file: Path) -> list[Entry]:
    """The rows that are not marked `no`. Rows that cannot be used are reported together."""
    report = Report(str(file), "row")
    rows = read_sheets(read_bytes(file, report), report).get(_SHEET)
    headings = [heading.strip().lower() for heading in rows[0][1]] if rows else []
    if not rows or not {"keep", "reply"} <= set(headings):
        raise report.error(
            f"there is no sheet {_SHEET!r} with the headings keep and reply. "
            "Start from `warmline bank export`."
        )
    entries: dict[str, Entry] = {}
    removed = set()
    for number, cells in rows[1:]:
        row = dict.fromkeys(_WIDTHS, "") | dict(zip(headings, cells, strict=False))
        text, keep = " ".join(row["reply"].split()), _KEEP.get(fold(row["keep"]))
        if keep is None and row["keep"].strip():
            report.problem(f"keep is {excerpt(row['keep'])}: write yes, no or nothing.", number)
        elif keep is False:
            removed.add(text)
        elif text:
            _check(text, report, number)
            entry = entries.setdefault(text, Entry(text, labels=_labels(row, report, number)))
            entry.cues += filter(None, map(str.strip, row["said after"].split("\n")))
            entry.reviewed |= bool(keep)
    report.raise_problems()
    # Of two rows that disagree about one reply, the "no" wins.
    return [entry for text, entry in entries.items() if text not in removed]


def _check(text: str, report: Report, number: int) -> None:
    cause = _FAULTS.get(fault(text) or "")
    if details := personal_details(text):
        cause = f"seems to hold a name, number or address, {excerpt(details[0])}"
    if cause:
        report.problem(f"{excerpt(text)} {cause}. Reword it, or set keep to no.", number)


def _labels(row: Mapping[str, str], report: Report, number: int) -> dict[str, str]:
    labels = read_labels({name: row[name] for name in ("therapy", "strategy")}, report, number)
    # A corpus that labels whole conversations has its own words for emotions, in lower case.
    if emotion := row["emotion"].strip():
        own = emotion.isascii() and emotion.islower()
        labels["emotion"] = emotion if own else known_label("emotion", emotion) or emotion
    return labels
