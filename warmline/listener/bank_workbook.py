"""A bank as an Excel workbook for a care team to review, and the entries that come back."""

import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from corpora.conversation import LabelScheme
from corpora.formats.delimited import Row
from corpora.formats.sheets import read_sheets
from corpora.labels import known_label, read_labels
from corpora.read_report import ReadReport, excerpt
from corpora.sheet_writer import add_label_choices
from corpora.text_file import read_bytes
from corpora.word_matching import fold, spellings
from warmline.listener.bank import SLOT, BankEntry, reply_hash
from warmline.listener.checks import failed_check
from warmline.listener.personal_details import personal_details
from warmline.listener.review import Review

_SHEET = "Replies"
_SAMPLE_SHEET = "Sample replies"
# This sheet lists the exported replies, so that a deleted row can be told from a newer reply.
_INDEX_SHEET = "Do not edit"
_FORMAT_VERSION = 2
_TITLE = "Warmline reply bank, format "
_HEADINGS = ("keep", "reply", "said after", "therapy", "strategy", "emotion")
_WIDTHS = (8, 60, 60, 15, 24, 14)
_KEEP = spellings({True: "yes y true 1 是 保留", False: "no n false 0 否 不"})
_BROKEN_SLOT = re.compile(r"(?i)[{｛[] ?word|words? ?[]}｝]")
_CHECK_MESSAGES = {
    "empty": "has no words",
    "looping": "repeats itself",
    "abusive": "could be heard as abuse",
    "dose": "seems to give a drug dose",
}
_INSTRUCTIONS = (
    f"{_TITLE}{_FORMAT_VERSION}",
    "keep: yes for a reply that anyone may hear, no to remove it for good.",
    "Blank means not yet reviewed. A reply from your own conversations is not served until then.",
    "reply: reword it, delete its row, or add rows of your own. Leave out anyone's details.",
    f"{SLOT} in a reply stands for a few of the speaker's own words. Keep it as it is, or cut it.",
    "said after: what a speaker might have just said, one a line. It is searched, and never sent,",
    "but it is stored in the model, so take anyone's details out of it too.",
    "therapy, strategy: the reply's own. A carer's steering chooses by them.",
    "emotion: how that speaker felt. It may be blank.",
    f"The sheet {_SAMPLE_SHEET!r}, if there is one, is model-written and needs no review.",
    "Then run: warmline bank import MODEL FILE",
)


def review_workbook(entries: Sequence[BankEntry], scheme: LabelScheme) -> bytes:
    """Return an .xlsx file. The sample's replies go on a second sheet if there are others."""
    sample = [entry for entry in entries if entry.origin == "sample"]
    others = [entry for entry in entries if entry.origin != "sample"]
    sheets = {_SHEET: others or sample}
    if others and sample:
        sheets[_SAMPLE_SHEET] = sample
    book = Workbook()
    book.remove(book.active)
    for title in sheets:
        book.create_sheet(title)
    instructions = book.create_sheet("Instructions")
    choices = add_label_choices(book, scheme) | {"keep": '"yes,no"'}
    del choices["emotion"]  # a corpus that labels whole conversations has its own words for it
    for title, rows in sheets.items():
        _fill_sheet(book[title], rows, choices)
    for line in _INSTRUCTIONS:
        instructions.append([line])
    index = book.create_sheet(_INDEX_SHEET)
    index.append(["sheet", "digest"])
    for title, rows in sheets.items():
        for entry in rows:
            index.append([title, reply_hash(entry.text)])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _fill_sheet(sheet: Worksheet, entries: Sequence[BankEntry], choices: Mapping[str, str]) -> None:
    sheet.freeze_panes = "A2"
    sheet.append(_HEADINGS)
    for entry in entries:
        labels = [entry.labels.get(name, "") for name in ("therapy", "strategy", "emotion")]
        row = ["yes" if entry.reviewed else "", entry.text, "\n".join(entry.cues), *labels]
        sheet.append([_escaped(text) or None for text in row])
    wrapped = Alignment(wrap_text=True, vertical="top")
    for column, name, width in zip(sheet.columns, _HEADINGS, _WIDTHS, strict=True):
        letter = column[0].column_letter
        column[0].font, sheet.column_dimensions[letter].width = Font(bold=True), width
        for cell in column:
            # A cell must stay text where it begins with "=", even after a person edits it.
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
        if name in choices:
            drop_down = DataValidation("list", choices[name], allow_blank=True)
            drop_down.add(f"{letter}2:{letter}{len(entries) + 1000}")
            sheet.add_data_validation(drop_down)
    sheet.auto_filter.ref = sheet.dimensions


def _escaped(text: str) -> str:
    """A sheet cannot hold control characters, and Excel reads _x0041_ as "A"."""
    text = re.sub("_(x[0-9A-Fa-f]{4}_)", r"_x005F_\1", text)
    return str(ILLEGAL_CHARACTERS_RE.sub(lambda match: f"_x{ord(match[0]):04X}_", text))


def read_review(file: Path, scheme: LabelScheme) -> Review:
    """Read a filled-in workbook. All the rows that cannot be used are reported in one error."""
    report = ReadReport(str(file), "row")
    sheets = read_sheets(read_bytes(file, report), report)
    version = _format_version(sheets.get("Instructions", []))
    if version > _FORMAT_VERSION:
        raise report.error("this was written by a newer Warmline. Upgrade to open it.")
    if version > 1 and _INDEX_SHEET not in sheets:
        raise report.error(
            f"the sheet {_INDEX_SHEET!r} is missing or hidden, and it is needed to find deleted "
            "rows. Restore it, or copy your rows into a new `warmline bank export`."
        )
    entries: dict[str, BankEntry] = {}
    rejected = _read_sheet(_SHEET, sheets.get(_SHEET, []), entries, scheme, report)
    on_main_sheet = set(entries)
    if _SAMPLE_SHEET in sheets:
        sample_report = report.within(f"{file}, sheet {_SAMPLE_SHEET!r}", "row")
        rejected |= _read_sheet(
            _SAMPLE_SHEET, sheets[_SAMPLE_SHEET], entries, scheme, sample_report
        )
    report.raise_problems()
    exported = None
    if _INDEX_SHEET in sheets:
        # Deleting or hiding a whole sheet decides nothing about its replies.
        exported = {cells[-1] for _, cells in sheets[_INDEX_SHEET] if cells and cells[0] in sheets}
    # Of two rows that disagree about one reply, the "no" wins.
    kept = [entry for text, entry in entries.items() if text not in rejected]
    return Review(kept, rejected, exported, entries.keys() - on_main_sheet)


def _format_version(instructions: Sequence[Row]) -> int:
    title = "".join(instructions[0][1]) if instructions else ""
    return int(match[1]) if (match := re.fullmatch(_TITLE + r"(\d+)", title)) else 1


def _read_sheet(
    title: str,
    rows: Sequence[Row],
    entries: dict[str, BankEntry],
    scheme: LabelScheme,
    report: ReadReport,
) -> set[str]:
    """Add the sheet's rows to ``entries``, and return the replies that are marked `no`."""
    headings = [heading.strip().lower() for heading in rows[0][1]] if rows else []
    if not {"keep", "reply"} <= set(headings):
        raise report.error(
            f"there is no sheet {title!r} with the headings keep and reply. "
            "Start from `warmline bank export`."
        )
    rejected: set[str] = set()
    for number, cells in rows[1:]:
        row = dict.fromkeys(_HEADINGS, "") | dict(zip(headings, cells, strict=False))
        text, keep = " ".join(row["reply"].split()), _KEEP.get(fold(row["keep"]))
        if keep is None and row["keep"].strip():
            report.problem(f"keep is {excerpt(row['keep'])}: write yes, no or nothing.", number)
        elif keep is False:
            rejected.add(text)
        elif text:
            _check_reply(text, report, number)
            labels = _row_labels(row, scheme, report, number)
            entry = entries.setdefault(text, BankEntry(text, labels=labels))
            entry.cues += filter(None, map(str.strip, row["said after"].split("\n")))
            entry.reviewed |= bool(keep)
    return rejected


def _check_reply(text: str, report: ReadReport, number: int) -> None:
    cause = _CHECK_MESSAGES.get(failed_check(text) or "")
    if details := personal_details(text):
        cause = f"seems to hold a name, number or address, {excerpt(details[0])}"
    if _BROKEN_SLOT.search(text.replace(SLOT, "")):
        cause = f"seems to have {SLOT} mistyped"
    if cause:
        report.problem(f"{excerpt(text)} {cause}. Reword it, or set keep to no.", number)


def _row_labels(
    row: Mapping[str, str], scheme: LabelScheme, report: ReadReport, number: int
) -> dict[str, str]:
    names = dict.fromkeys(("therapy", "strategy", *scheme.custom))
    labels = read_labels({name: row[name] for name in names}, scheme, report, number)
    # A corpus that labels whole conversations has its own words for emotions, in lower case.
    if "emotion" not in names and (emotion := row["emotion"].strip()):
        if not (emotion.isascii() and emotion.islower()):
            emotion = known_label("emotion", emotion, scheme) or emotion
        labels["emotion"] = emotion
    return labels
