"""Reading all the conversations that ``--data`` names, in order and not yet split."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from corpora.assembly import Reading, assemble
from corpora.drafts import Draft
from corpora.errors import InputError, did_you_mean
from corpora.folders import data_files
from corpora.formats.dailydialog import is_label_file
from corpora.formats.datasets import HUB_PREFIX, read_hub
from corpora.formats.detection import check_options, read_file
from corpora.options import ReadOptions
from corpora.origin import origin_of
from corpora.public import PUBLIC
from corpora.report import EXAMPLES, Report
from corpora.split_names import split_of_name, split_word


def read_conversations(
    data: str | Path, options: ReadOptions | None = None, *, fetched: Path | None = None
) -> Reading:
    """Raises one ``InputError`` that lists the problems of all the files."""
    options = options or ReadOptions()
    options = replace(options, format=options.format and options.format.lower())
    check_options(options)
    report = Report(str(data))
    paths: list[Path] = []
    by_name: dict[str, list[str]] = {}
    if str(data).startswith(HUB_PREFIX):
        name, drafts = str(data), list(read_hub(str(data), options, report))
    else:
        path = _locate(str(data), fetched)
        name = path.resolve().name if path.is_dir() else path.stem
        files = _read_files(path, options, report)
        by_name = _split_by_names(files, path, report)
        paths = list(files)
        drafts = [draft for file in paths for draft in files.pop(file)]
    report.raise_problems()
    reading = assemble(name, drafts, options)
    report.raise_problems()
    if not reading.conversations:
        raise InputError("\n".join([f"{data}: no conversations found.", *report.notes]))
    if by_name:
        reading.split_by_name = True
        listed = (f"{_first_few(names)} to {split}" for split, names in by_name.items())
        report.note("File names chose splits", example="; ".join(listed))
    if 0 < len(reading.splits) < len(reading.conversations):
        report.note(f"Names put {len(reading.splits):,} conversations in splits, a hash the rest")
    reading.notes, reading.note_counts = report.notes, report.note_counts
    reading.origin = origin_of(paths, fetched) if paths else "private"
    return reading


def _first_few(names: list[str]) -> str:
    more = len(names) - EXAMPLES
    return ", ".join(names[:EXAMPLES]) + f" and {more:,} more" * (more > 0)


def _locate(data: str, fetched: Path | None) -> Path:
    if not data:
        raise InputError("The name of the data is empty. Give a file or a folder.")
    try:
        path = Path(data).expanduser()
        if path.exists():
            return path
        nearby = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
    except (OSError, RuntimeError) as error:
        raise InputError(f"{data}: cannot be read: {error}.") from None
    name = data.lower()
    if name not in PUBLIC:
        hint = did_you_mean(path.name, [*nearby, *PUBLIC])
        raise InputError(f"{data}: there is no such file, folder or fetched corpus.{hint}")
    if fetched is None or not (fetched / name).is_dir():
        raise InputError(f"{name} is not fetched yet. Run: warmline fetch {name}")
    return fetched / name


def _read_files(path: Path, options: ReadOptions, report: Report) -> dict[Path, list[Draft]]:
    """The conversations of a file, or of each file in a folder."""
    if not path.is_dir():
        with report.carrying_on():
            return {path: list(read_file(path, options, report.within(str(path))))}
        return {}
    files = {}
    for file in data_files(path, report):
        if is_label_file(file):
            continue
        here = report.within(str(file))
        with report.carrying_on():
            files[file] = list(read_file(file, options, here))
            if not files[file]:
                here.note("Found no conversations in a file")
            prefix = file.relative_to(path).with_suffix("").as_posix()
            for number, draft in enumerate(files[file], 1):
                # Each file may count its conversations from 1.
                if draft.id is None or draft.id.isdigit():
                    draft.id = f"{prefix}:{draft.id or number}"
    return files


def _split_by_names(
    files: dict[Path, list[Draft]], path: Path, report: Report
) -> dict[str, list[str]]:
    """Set the splits that names of files and folders give, and return each split's files."""
    root = path if path.is_dir() else path.parent
    parts = {file: file.relative_to(root).with_suffix("").parts for file in files}
    siblings: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for names in parts.values():
        for depth, name in enumerate(names):
            siblings[names[:depth]].add(name)
    if root != path and split_word(path.stem):
        # visits_test.csv is a split when visits_train.csv lies beside it, read or not.
        siblings[()].update(file.stem for file in root.glob("*") if split_word(file.stem))
    by_name = defaultdict(list)
    for file, names in parts.items():
        unsplit = [draft for draft in files[file] if not draft.split]
        split = None
        for depth, name in enumerate(names if unsplit else ()):
            # Inside a split's folder, a doubtful name changes nothing and so is not reported.
            here = Report() if split else report.within(str(file))
            split = split_of_name(name, siblings[names[:depth]], here) or split
        if split:
            by_name[split].append(file.relative_to(root).as_posix())
            for draft in unsplit:
                draft.split = split
    return by_name
