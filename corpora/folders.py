"""Finding the files of a corpus in a folder."""

import re
from collections.abc import Iterator
from pathlib import Path

from corpora.limits import MAX_FILES, MAX_FOLDER_DEPTH
from corpora.report import Report

SUFFIXES = {".txt", ".text", ".csv", ".tsv", ".xlsx", ".xlsm", ".parquet", ".json", ".jsonl"}
_DOCUMENTATION = {"readme", "license", "licence", "notice"}
# Hidden files, and what Office, macOS and Windows leave beside a user's own.
_SYSTEM_FILES = re.compile(r"\..*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")


def data_files(folder: Path, report: Report) -> list[Path]:
    """The files below ``folder`` that may hold conversations, ``2`` before ``10``."""
    files = []
    for path in _walk(folder, report, 0, set()):
        if (
            path.suffix.lower() in SUFFIXES
            and path.stem.lower() not in _DOCUMENTATION
            and path.is_file()
        ):
            files.append(path)
        else:
            report.within(str(path)).note("Skipped a file that is not of a kind that is read")
        if len(files) > MAX_FILES:
            raise report.error(f"the folder is over the limit of {MAX_FILES:,} files.")
    return files


def _walk(folder: Path, report: Report, depth: int, seen: set[Path]) -> Iterator[Path]:
    here = report.within(str(folder))
    if depth > MAX_FOLDER_DEPTH:
        raise here.error(f"folders are nested past the limit of {MAX_FOLDER_DEPTH}.")
    if folder.resolve() in seen:
        here.note("Skipped a link to a folder already read")
        return
    seen.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir(), key=_natural_order)
    except OSError as error:
        raise here.error(f"cannot be read: {error.strerror}.") from None
    for path in entries:
        if _SYSTEM_FILES.fullmatch(path.name):
            continue
        if path.is_dir():
            yield from _walk(path, report, depth + 1, seen)
        else:
            yield path


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), path.name.casefold()), path.name
