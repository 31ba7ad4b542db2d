"""ATOMIC's commonsense triples, from files of ``head<TAB>relation<TAB>tail``."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from corpora.corpus import SPLITS
from corpora.errors import did_you_mean
from corpora.folders import data_files
from corpora.formats.delimited import find_separator, is_quoted, read_rows
from corpora.read_report import ReadReport, excerpt
from corpora.split_names import split_of_name
from corpora.splitting import split_of_digest
from corpora.text_file import TextFile
from corpora.word_matching import fold

# These are ATOMIC 2020's relations, which include the nine of ATOMIC 2019.
_RELATION_NAMES = (
    "xAttr xEffect xIntent xNeed xReact xReason xWant oEffect oReact oWant AtLocation CapableOf "
    "Causes Desires HasProperty HasSubEvent HinderedBy isAfter isBefore isFilledBy MadeUpOf "
    "NotDesires ObjectUse"
)
_RELATIONS = {fold(relation): relation for relation in _RELATION_NAMES.split()}


class Triple(NamedTuple):
    head: str
    relation: str
    tail: str


def load_atomic(data: str | Path, notes: list[str] | None = None) -> dict[str, list[Triple]]:
    """Read a file or folder of triples, and add what was skipped or guessed to ``notes``.

    A file's name gives its split. Otherwise a hash of the head does, so no head is in two splits.
    """
    path = Path(data).expanduser()
    report = ReadReport(str(path))
    splits: dict[str, list[Triple]] = {split: [] for split in SPLITS}
    files = data_files(path, report, suffixes=(".tsv", ".csv", ".txt"))
    for file in files:
        file_report = report.within(str(file))
        split = split_of_name(file.stem, [sibling.stem for sibling in files], file_report)
        with report.collect_errors():
            for triple in _read_triples(TextFile.open(file, file_report), file_report):
                digest = sha256(triple.head.encode()).digest()
                splits[split or split_of_digest(digest)].append(triple)
    report.raise_problems()
    if not any(splits.values()):
        raise report.error("no triples found. A line holds a head, a relation and a tail.")
    if notes is not None:
        notes.extend(report.notes)
    return splits


def _read_triples(file: TextFile, report: ReadReport) -> list[Triple]:
    separator, _ = find_separator(file.head(), _has_relation)
    triples: list[Triple] = []
    columns: list[int] = []
    for number, row in read_rows(file, separator, separator != "\t" or is_quoted(file, separator)):
        cells = [cell.replace("\xa0", " ").strip() for cell in row]
        if "relation" in map(str.lower, cells) and not _has_relation(cells):
            headings = list(map(fold, cells))
            if {"head", "tail"} <= set(headings):
                columns = [headings.index(name) for name in Triple._fields]
            continue
        if columns and len(cells) > max(columns) and sum(map(bool, cells)) > 1:
            cells = [cells[column] for column in columns]
        filled = [cell for cell in cells if cell]
        if not filled:
            continue
        if len(filled) == 1 and (not triples or filled[0].startswith("#")):
            report.note("Skipped a title", number, excerpt(filled[0]))
        elif len(filled) == 2 and len(cells) > 2 and fold(filled[1]) in _RELATIONS:
            report.note("Skipped a triple with no tail", number)
        elif len(filled) != 3:
            report.problem(f"expected head, relation and tail, not {len(filled)} fields.", number)
        elif relation := _RELATIONS.get(fold(filled[1])):
            triples.append(Triple(filled[0], relation, filled[2]))
        else:
            hint = did_you_mean(filled[1][:80], _RELATIONS.values())
            report.problem(f"{excerpt(filled[1])} is not a relation of ATOMIC.{hint}", number)
    # Most of ATOMIC's heads start with PersonX, and few of its tails do.
    heads = sum(triple.head.startswith("PersonX") for triple in triples)
    if sum(triple.tail.startswith("PersonX") for triple in triples) > heads + len(triples) / 2:
        raise report.error("the tails come first. Add the header line: tail, relation, head.")
    return triples


def _has_relation(cells: list[str]) -> bool:
    return any(fold(cell) in _RELATIONS for cell in cells)
