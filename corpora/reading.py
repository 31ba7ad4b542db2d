"""Reading all the conversations that ``--data`` names, in order and unsplit."""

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
from corpora.splitting import named_split


def read_conversations(
    data: str | Path, options: ReadOptions | None = None, *, fetched: Path | None = None
) -> Reading:
    """Raise one ``InputError`` that lists the problems of all the files."""
    options = options or ReadOptions()
    options = replace(options, format=options.format and options.format.lower())
    check_options(options)
    report = Report(str(data))
    by_name: dict[str, list[str]] = {}
    files: list[Path] = []
    if str(data).startswith(HUB_PREFIX):
        name, drafts = str(data), list(read_hub(str(data), options, report))
    elif (path := _locate(str(data), fetched)).is_dir():
        files = [file for file in data_files(path, report) if not is_label_file(file)]
        name, drafts = path.resolve().name, _read_folder(path, files, options, report, by_name)
    else:
        files = [path]
        name, drafts = path.stem, _read_one(path, Path(path.name), options, report, by_name)
    report.raise_problems()
    reading = assemble(name, drafts, options)
    report.raise_problems()
    if not reading.conversations:
        raise InputError("\n".join([f"{data}: no conversations found.", *report.notes]))
    if by_name:
        reading.split_by_name = True
        listed = (f"{_some(files)} to {split}" for split, files in by_name.items())
        report.note("File names chose splits", example="; ".join(listed))
    if 0 < len(reading.splits) < len(reading.conversations):
        report.note(f"Names put {len(reading.splits):,} conversations in splits, a hash the rest")
    reading.notes = report.notes
    reading.origin = origin_of(files, fetched) if files else "private"
    return reading


def _some(files: list[str]) -> str:
    more = len(files) - EXAMPLES
    return ", ".join(files[:EXAMPLES]) + f" and {more:,} more" * (more > 0)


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


def _read_folder(
    folder: Path,
    files: list[Path],
    options: ReadOptions,
    report: Report,
    by_name: dict[str, list[str]],
) -> list[Draft]:
    drafts = []
    for path in files:
        relative = path.relative_to(folder)
        found = _read_one(path, relative, options, report, by_name)
        if not found:
            report.within(str(path)).note("Found no conversations in a file")
        for number, draft in enumerate(found, 1):
            # Each file may count its conversations from 1.
            if draft.id is None or draft.id.isdigit():
                draft.id = f"{relative.with_suffix('').as_posix()}:{draft.id or number}"
        drafts += found
    return drafts


def _read_one(
    path: Path, relative: Path, options: ReadOptions, report: Report, by_name: dict[str, list[str]]
) -> list[Draft]:
    """The file's name or a folder's in ``relative`` may name a split; ``by_name`` records it."""
    drafts: list[Draft] = []
    with report.carrying_on():
        drafts.extend(read_file(path, options, report.within(str(path))))
    names = [relative.stem, *reversed(relative.parent.parts)]
    split = next(filter(None, map(named_split, names)), None)
    if split and not all(draft.split for draft in drafts):
        by_name.setdefault(split, []).append(relative.as_posix())
    for draft in drafts:
        draft.split = draft.split or split
    return drafts
