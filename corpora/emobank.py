"""Chinese EmoBank (Lee, Li and Yu, 2022): the valence and arousal of words and phrases."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from corpora.folders import data_files
from corpora.formats.delimited import find_separator, quoted_rows
from corpora.report import Report, excerpt
from corpora.spelling import fold, spellings
from corpora.text_file import TextFile

_COLUMNS = spellings(
    {
        "word": "word phrase 词 詞 词语 詞語 词汇 詞彙 短语",
        "valence": "valence-mean valence 效价 效價",
        "arousal": "arousal-mean arousal 唤醒度 喚醒度",
    }
)
# The scales run from 1 to 9, but one published valence is 0.922.
LOWEST, HIGHEST = 0.0, 9.0


def read_emobank(
    path: str | Path, notes: list[str] | None = None
) -> dict[str, tuple[float, float]]:
    """Map each word, in Simplified script, to its valence and arousal.

    Entries that simplify to one word are averaged. What was skipped is added to ``notes``.
    """
    from opencc import OpenCC

    path = Path(path).expanduser()
    report = Report(str(path))
    simplify = OpenCC("t2s").convert
    ratings: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for file in data_files(path, report) if path.is_dir() else [path]:
        here = report.within(str(file))
        if file != path and file.name.upper().startswith(("CVAS", "CVAT")):
            here.note("Skipped EmoBank's ratings of sentences and texts")
            continue
        with report.carrying_on():
            for word, valence, arousal in _entries(TextFile.open(file, here)):
                ratings[simplify(word)].append((valence, arousal))
    report.raise_problems()
    if not ratings:
        raise report.error("no words found. Give EmoBank's CVAW or CVAP file, or their folder.")
    if notes is not None:
        notes.extend(report.notes)
    return {
        word: (fmean(pair[0] for pair in pairs), fmean(pair[1] for pair in pairs))
        for word, pairs in ratings.items()
    }


def _columns(cells: list[str]) -> dict[str, int]:
    return {_COLUMNS[fold(cell)]: at for at, cell in enumerate(cells) if fold(cell) in _COLUMNS}


def _entries(file: TextFile) -> Iterator[tuple[str, float, float]]:
    report = file.report
    separator, found = find_separator(file.head(), lambda cells: len(_columns(cells)))
    if found < 3:
        raise report.error("expected columns Word (or Phrase), Valence_Mean and Arousal_Mean.")
    columns: dict[str, int] = {}
    width = 0
    for number, cells in quoted_rows(file, separator):
        filled = [cell for cell in cells if cell.strip()]
        if len(_columns(cells)) == 3:
            columns, width = _columns(cells), len(cells)
        elif filled and (not columns or (len(filled) == 1 and not filled[0].isdigit())):
            report.note("Skipped a title", number, excerpt(" ".join(filled)))
        elif filled and (len(cells) <= max(columns.values()) or any(cells[width:])):
            report.problem(f"expected {width} fields but found {len(cells)}.", number)
        elif filled and not cells[columns["word"]].strip():
            report.note("Skipped a row with no word", number, excerpt(" ".join(filled)))
        elif filled:
            word = cells[columns["word"]].strip()
            valence, arousal = (
                _rating(cells[columns[name]], name, report, number)
                for name in ("valence", "arousal")
            )
            yield word, valence, arousal


def _rating(cell: str, name: str, report: Report, number: int) -> float:
    try:
        # No rating reaches a thousand, so a comma can only be a decimal point.
        value = float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        value = float("nan")
    if not LOWEST <= value <= HIGHEST:
        report.problem(f"the {name} is {excerpt(cell)}, not a number from 1 to 9.", number)
    return value
