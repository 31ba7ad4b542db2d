"""Chinese EmoBank (Lee, Li and Yu, 2022): the valence and arousal of words and phrases."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from corpora.folders import data_files
from corpora.formats.delimited import find_separator, read_rows
from corpora.read_report import ReadReport, excerpt
from corpora.text_file import TextFile
from corpora.word_matching import fold, spellings

_HEADINGS = spellings(
    {
        "word": "word phrase 词 詞 词语 詞語 词汇 詞彙 短语",
        "valence": "valence-mean valence 效价 效價",
        "arousal": "arousal-mean arousal 唤醒度 喚醒度",
    }
)


def read_emobank(
    path: str | Path, notes: list[str] | None = None
) -> dict[str, tuple[float, float]]:
    """Map each word, in Simplified script, to its valence and arousal.

    Entries that simplify to one word are averaged. What was skipped is added to ``notes``.
    """
    from opencc import OpenCC

    path = Path(path).expanduser()
    report = ReadReport(str(path))
    simplify = OpenCC("t2s").convert
    valences, arousals = defaultdict(list), defaultdict(list)
    for file in data_files(path, report):
        file_report = report.within(str(file))
        if file != path and file.name.upper().startswith(("CVAS", "CVAT")):
            file_report.note("Skipped EmoBank's ratings of sentences and texts")
            continue
        with report.collect_errors():
            for word, valence, arousal in _entries(TextFile.open(file, file_report), file_report):
                valences[simplify(word)].append(valence)
                arousals[simplify(word)].append(arousal)
    report.raise_problems()
    if not valences:
        raise report.error("no words found. Give EmoBank's CVAW or CVAP file, or their folder.")
    if notes is not None:
        notes.extend(report.notes)
    return {word: (fmean(valences[word]), fmean(arousals[word])) for word in valences}


def _columns(cells: list[str]) -> dict[str, int]:
    headings = enumerate(map(fold, cells))
    return {_HEADINGS[heading]: column for column, heading in headings if heading in _HEADINGS}


def _entries(file: TextFile, report: ReadReport) -> Iterator[tuple[str, float, float]]:
    separator, column_count = find_separator(file.head(), lambda cells: len(_columns(cells)))
    if column_count < 3:
        raise report.error("expected columns Word (or Phrase), Valence_Mean and Arousal_Mean.")
    columns: dict[str, int] = {}
    width = 0
    for number, cells in read_rows(file, separator):
        filled = [cell for cell in cells if cell.strip()]
        if not filled:
            continue
        if len(_columns(cells)) == 3:
            columns, width = _columns(cells), len(cells)
        elif not columns or (len(filled) == 1 and not filled[0].isdigit()):
            report.note("Skipped a title", number, excerpt(" ".join(filled)))
        elif len(cells) <= max(columns.values()) or any(cells[width:]):
            report.problem(f"expected {width} fields but found {len(cells)}.", number)
        elif word := cells[columns["word"]].strip():
            valence = _rating(cells[columns["valence"]], "valence", report, number)
            yield word, valence, _rating(cells[columns["arousal"]], "arousal", report, number)
        else:
            report.note("Skipped a row with no word", number, excerpt(" ".join(filled)))


def _rating(cell: str, name: str, report: ReadReport, number: int) -> float:
    try:
        # No rating reaches a thousand, so a comma can only be a decimal point.
        value = float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        value = float("nan")
    if not 0 <= value <= 9:  # The scales start at 1, but one published valence is 0.922.
        report.problem(f"the {name} is {excerpt(cell)}, not a number from 1 to 9.", number)
    return value
