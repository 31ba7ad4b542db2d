"""Finding the files of a corpus in a folder."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from corpora.read_report import ReadReport

MAX_FOLDER_DEPTH = 8
MAX_FILES = 20_000
_SUFFIXES = {
    *(".txt", ".text", ".docx", ".vtt", ".srt", ".csv", ".tsv", ".xlsx", ".xlsm", ".xls"),
    *(".parquet", ".json", ".jsonl"),
}
_DOCUMENTATION = {"readme", "license", "licence", "notice", "dataset_info", "dataset_infos"}
# These are hidden files, and what Office, macOS and Windows leave beside a user's own.
_SYSTEM_FILES = re.compile(r"\..*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")


def data_files(path: Path, report: ReadReport, suffixes: Collection[str] = _SUFFIXES) -> list[Path]:
    """List a folder's data files at any depth, with ``2`` before ``10``. A file lists itself."""
    if not path.is_dir():
        return [path]
    files = []
    for file in _walk(path, report, depth=0, seen=set()):
        is_data = file.suffix.lower() in suffixes and file.stem.lower() not in _DOCUMENTATION
        if is_data and file.is_file():
            files.append(file)
        else:
            report.within(str(file)).note("Skipped a file that is not of a kind that is read")
        if len(files) > MAX_FILES:
            raise report.error(f"the folder is over the limit of {MAX_FILES:,} files.")
    return files


def _walk(folder: Path, report: ReadReport, depth: int, seen: set[Path]) -> Iterator[Path]:
    report = report.within(str(folder))
    if depth > MAX_FOLDER_DEPTH:
        raise report.error(f"folders are nested past the limit of {MAX_FOLDER_DEPTH}.")
    if folder.resolve() in seen:
        report.note("Skipped a link to a folder already read")
        return
    seen.add(folder.resolve())
    try:
        paths = [path for path in folder.iterdir() if not _SYSTEM_FILES.fullmatch(path.name)]
    except OSError as error:
        raise report.error(f"cannot be read: {error.strerror}.") from None
    for path in sorted(paths, key=_natural_order):
        yield from _walk(path, report, depth + 1, seen) if path.is_dir() else [path]


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), path.name.casefold()), path.name
