"""Reading all the conversations that ``--data`` names, in order and not yet split."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from corpora.building import build_conversations
from corpora.corpus import ParsedCorpus
from corpora.errors import InputError, did_you_mean
from corpora.folders import data_files
from corpora.formats.dailydialog import is_label_file
from corpora.formats.datasets import HUB_PREFIX, read_hub
from corpora.formats.detection import check_options, read_file
from corpora.options import ReadOptions
from corpora.origin import origin_of
from corpora.public import PUBLIC
from corpora.raw_conversation import RawConversation
from corpora.report import EXAMPLES, Report
from corpora.split_names import split_of_name, split_word


def read_conversations(
    data: str | Path, options: ReadOptions | None = None, *, fetched: Path | None = None
) -> ParsedCorpus:
    """Raises one ``InputError`` that lists the problems of all the files."""
    options = options or ReadOptions()
    options = replace(options, format=options.format and options.format.lower())
    check_options(options)
    report = Report(str(data))
    paths: list[Path] = []
    by_name: dict[str, list[str]] = {}
    if str(data).startswith(HUB_PREFIX):
        name, raw_conversations = str(data), list(read_hub(str(data), options, report))
    else:
        path = _locate(str(data), fetched)
        name = path.resolve().name if path.is_dir() else path.stem
        files = _read_files(path, options, report)
        by_name = _split_by_names(files, path, report)
        paths = list(files)
        raw_conversations = [raw for file in paths for raw in files.pop(file)]
    report.raise_problems()
    parsed = build_conversations(name, raw_conversations, options)
    report.raise_problems()
    if not parsed.conversations:
        raise InputError("\n".join([f"{data}: no conversations found.", *report.notes]))
    if by_name:
        parsed.split_by_name = True
        listed = (f"{_first_few(names)} to {split}" for split, names in by_name.items())
        report.note("File names chose splits", example="; ".join(listed))
    if 0 < len(parsed.splits) < len(parsed.conversations):
        report.note(f"Only {len(parsed.splits):,} conversations name a split; the rest go by hash")
    parsed.notes, parsed.note_counts = report.notes, report.note_counts
    parsed.origin = origin_of(paths, fetched) if paths else "private"
    return parsed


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


def _read_files(
    path: Path, options: ReadOptions, report: Report
) -> dict[Path, list[RawConversation]]:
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
            for number, raw in enumerate(files[file], 1):
                # Each file may count its conversations from 1.
                if raw.id is None or raw.id.isdigit():
                    raw.id = f"{prefix}:{raw.id or number}"
    return files


def _split_by_names(
    files: dict[Path, list[RawConversation]], path: Path, report: Report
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
        unsplit = [raw for raw in files[file] if not raw.split]
        split = None
        for depth, name in enumerate(names if unsplit else ()):
            # Inside a split's folder, a doubtful name changes nothing and so is not reported.
            here = Report() if split else report.within(str(file))
            split = split_of_name(name, siblings[names[:depth]], here) or split
        if split:
            by_name[split].append(file.relative_to(root).as_posix())
            for raw in unsplit:
                raw.split = split
    return by_name
