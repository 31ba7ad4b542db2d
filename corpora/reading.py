"""Reading all the conversations that ``--data`` names, in order and not yet split."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from corpora.building import build_conversations
from corpora.corpus import ParsedCorpus
from corpora.errors import InputError, did_you_mean
from corpora.folders import data_files
from corpora.formats.dailydialog import LABEL_FILE
from corpora.formats.datasets import HUB_PREFIX, read_hub
from corpora.formats.detection import check_options, read_file
from corpora.options import ReadOptions
from corpora.public import PUBLIC, origin_of
from corpora.raw_conversation import RawConversation, prefix_ids
from corpora.read_report import ReadReport, list_examples
from corpora.samples import SAMPLES
from corpora.split_names import split_of_name, split_word


def read_conversations(
    data: str | Path, options: ReadOptions | None = None, *, fetched: Path | None = None
) -> ParsedCorpus:
    """Read the data, or raise one ``InputError`` that lists the problems of all its files."""
    options = options or ReadOptions()
    options = replace(options, format=options.format and options.format.lower())
    check_options(options)
    report = ReadReport(str(data))
    files: list[Path] = []
    files_by_split: dict[str, list[str]] = {}
    if str(data).startswith(HUB_PREFIX):
        name, raw_conversations = str(data), list(read_hub(str(data), options, report))
    else:
        path = _locate(str(data), fetched)
        name = path.resolve().name if path.is_dir() else path.stem
        if path.is_relative_to(SAMPLES):  # The benchmarks read these on machines without chardet.
            options = replace(options, encoding=options.encoding or "utf-8")
        by_file = _read_files(path, options, report)
        files_by_split = _split_by_names(by_file, path, report)
        files = list(by_file)
        raw_conversations = [raw for file in files for raw in by_file.pop(file)]
    report.raise_problems()
    parsed = build_conversations(name, raw_conversations, options)
    report.raise_problems()
    if not parsed.conversations:
        raise InputError("\n".join([f"{data}: no conversations found.", *report.notes]))
    if files_by_split:
        parsed.split_by_name = True
        moves = (f"{list_examples(names)} to {split}" for split, names in files_by_split.items())
        report.note("File names chose splits", example="; ".join(moves))
    if 0 < len(parsed.splits) < len(parsed.conversations):
        report.note(f"Only {len(parsed.splits):,} conversations name a split; the rest go by hash")
    parsed.notes, parsed.note_counts = report.notes, report.note_counts
    parsed.origin = origin_of(files, fetched)
    return parsed


def _locate(data: str, fetched: Path | None) -> Path:
    if not data:
        raise InputError("The name of the data is empty. Give a file or a folder.")
    try:
        path = Path(data).expanduser()
        if path.exists():
            return path
        nearby = [entry.name for entry in path.parent.glob("*")]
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
    path: Path, options: ReadOptions, report: ReadReport
) -> dict[Path, list[RawConversation]]:
    """Read the conversations of a file, or of each file in a folder."""
    by_file = {}
    for file in data_files(path, report):
        is_in_folder = file != path
        if is_in_folder and LABEL_FILE.fullmatch(file.name):
            continue
        file_report = report.within(str(file))
        with report.collect_errors():
            by_file[file] = list(read_file(file, options, file_report))
            if is_in_folder:
                prefix_ids(by_file[file], file.relative_to(path).with_suffix("").as_posix())
                if not by_file[file]:
                    file_report.note("Found no conversations in a file")
    return by_file


def _split_by_names(
    by_file: dict[Path, list[RawConversation]], path: Path, report: ReadReport
) -> dict[str, list[str]]:
    """Set the splits that names of files and folders give, and return each split's files."""
    root = path if path.is_dir() else path.parent
    parts = {file: file.relative_to(root).with_suffix("").parts for file in by_file}
    siblings: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for names in parts.values():
        for depth, name in enumerate(names):
            siblings[names[:depth]].add(name)
    if root != path and split_word(path.stem):
        # visits_test.csv is a split when visits_train.csv lies beside it, read or not.
        siblings[()].update(file.stem for file in root.glob("*") if split_word(file.stem))
    files_by_split = defaultdict(list)
    for file, names in parts.items():
        unsplit = [raw for raw in by_file[file] if not raw.split]
        split = None
        for depth, name in enumerate(names if unsplit else ()):
            # Inside a split's folder, a doubtful name changes nothing and so is not reported.
            name_report = ReadReport() if split else report.within(str(file))
            split = split_of_name(name, siblings[names[:depth]], name_report) or split
        if split:
            files_by_split[split].append(file.relative_to(root).as_posix())
            for raw in unsplit:
                raw.split = split
    return files_by_split
