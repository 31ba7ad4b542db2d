"""Reading all the conversations that ``--data`` names, in order and not yet split."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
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
from corpora.raw_conversation import RawConversation, prefix_id
from corpora.read_report import ReadReport, list_examples
from corpora.samples import SAMPLES
from corpora.split_names import split_of_name, split_word

# The names in each folder, by the folder's path.
_Siblings = dict[tuple[str, ...], set[str]]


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
        name, raw_conversations = str(data), read_hub(str(data), options, report)
    else:
        path = _locate(str(data), fetched)
        name = path.resolve().name if path.is_dir() else path.stem
        if path.is_relative_to(SAMPLES):  # The benchmarks read these on machines without chardet.
            options = replace(options, encoding=options.encoding or "utf-8")
        files = [
            f for f in data_files(path, report) if f == path or not LABEL_FILE.fullmatch(f.name)
        ]
        raw_conversations = _read_files(path, files, options, report, files_by_split)
    parsed = build_conversations(name, _then_raise(raw_conversations, report), options)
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


def _then_raise(
    raw_conversations: Iterable[RawConversation], report: ReadReport
) -> Iterator[RawConversation]:
    """The files' problems are raised before roles are looked for, which they could upset."""
    yield from raw_conversations
    report.raise_problems()


def _read_files(
    path: Path,
    files: list[Path],
    options: ReadOptions,
    report: ReadReport,
    files_by_split: dict[str, list[str]],
) -> Iterator[RawConversation]:
    """Read a file, or those of a folder. Any whose name gives a split joins ``files_by_split``."""
    root = path if path.is_dir() else path.parent
    parts = {file: file.relative_to(root).with_suffix("").parts for file in files}
    siblings: _Siblings = defaultdict(set)
    for names in parts.values():
        for depth, name in enumerate(names):
            siblings[names[:depth]].add(name)
    if root != path and split_word(path.stem):
        # visits_test.csv is a split when visits_train.csv lies beside it, read or not.
        siblings[()].update(file.stem for file in root.glob("*") if split_word(file.stem))

    for file, names in parts.items():
        file_report, number, split, has_unsplit = report.within(str(file)), 0, None, False
        with report.collect_errors():
            for number, raw in enumerate(read_file(file, options, file_report), 1):
                if file != path:
                    prefix_id(raw, "/".join(names), number)
                if not (raw.split or has_unsplit):  # Only now does the file's name matter.
                    split, has_unsplit = _split_of_names(names, siblings, file_report), True
                raw.split = raw.split or split
                yield raw
            if file != path and not number:
                file_report.note("Found no conversations in a file")
        if split:
            files_by_split.setdefault(split, []).append(file.relative_to(root).as_posix())


def _split_of_names(names: tuple[str, ...], siblings: _Siblings, report: ReadReport) -> str | None:
    """The split that a file's name gives, or else the name of a folder that it is in."""
    split = None
    for depth, name in enumerate(names):
        # Inside a split's folder, a doubtful name changes nothing and so is not reported.
        name_report = ReadReport() if split else report
        split = split_of_name(name, siblings[names[:depth]], name_report) or split
    return split
