"""ATOMIC's commonsense triples, from files of ``head<TAB>relation<TAB>tail``."""

import re
from pathlib import Path
from typing import NamedTuple

from corpora.corpus import SPLITS
from corpora.errors import did_you_mean
from corpora.folders import data_files
from corpora.formats.delimited import find_separator, quoted_rows, unquoted_rows
from corpora.report import Report, excerpt
from corpora.spelling import fold
from corpora.split_names import split_word
from corpora.splitting import split_of_text
from corpora.text_file import TextFile

# ATOMIC 2020's relations, which include the nine of ATOMIC 2019.
_RELATIONS = {
    fold(relation): relation
    for relation in re.findall(
        r"\w+",
        "xAttr xEffect xIntent xNeed xReact xReason xWant oEffect oReact oWant AtLocation "
        "CapableOf Causes Desires HasProperty HasSubEvent HinderedBy isAfter isBefore isFilledBy "
        "MadeUpOf NotDesires ObjectUse",
    )
}


class Triple(NamedTuple):
    head: str
    relation: str
    tail: str


def load_atomic(
    folder_or_file: str | Path, notes: list[str] | None = None
) -> dict[str, list[Triple]]:
    """Split by file name, or else 8:1:1 by a hash of the head, so no head is in two splits.

    What was skipped or guessed is added to ``notes``.
    """
    path = Path(folder_or_file).expanduser()
    report = Report(str(path))
    splits: dict[str, list[Triple]] = {split: [] for split in SPLITS}
    for file in data_files(path, report) if path.is_dir() else [path]:
        here = report.within(str(file))
        if file != path and file.suffix.lower() not in (".tsv", ".csv", ".txt"):
            here.note("Skipped a file that is not of a kind that is read")
            continue
        with report.carrying_on():
            split = split_word(file.stem)
            for triple in _read(file, here):
                splits[split or split_of_text(triple.head)].append(triple)
    report.raise_problems()
    if not any(splits.values()):
        raise report.error("no triples found. A line holds a head, a relation and a tail.")
    if notes is not None:
        notes.extend(report.notes)
    return splits


def _read(path: Path, report: Report) -> list[Triple]:
    file = TextFile.open(path, report)
    head = file.head()
    separator, _ = find_separator(head, lambda row: any(fold(cell) in _RELATIONS for cell in row))
    # In the published files a quote is text. A spreadsheet doubles those that it means as text.
    all_quoted = any(f'"{separator}"' in line for line in head)
    quoted = separator != "\t" or all_quoted or any('"""' in line for _, line in file.lines())
    triples: list[Triple] = []
    order: list[int] = []
    for number, row in (quoted_rows if quoted else unquoted_rows)(file, separator):
        cells = [cell.replace("\xa0", " ").strip() for cell in row]
        if "relation" in map(str.lower, cells) and not _RELATIONS.keys() & map(fold, cells):
            order = _order(cells)
            continue
        if order and len(cells) > max(order) and sum(map(bool, cells)) > 1:
            cells = [cells[at] for at in order]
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
    # Most of ATOMIC's heads start this way, and few of its tails.
    heads = sum(triple.head.startswith("PersonX") for triple in triples)
    if sum(triple.tail.startswith("PersonX") for triple in triples) > heads + len(triples) / 2:
        raise report.error("the tails come first. Add the header line: tail, relation, head.")
    return triples


def _order(header: list[str]) -> list[int]:
    names = list(map(fold, header))
    return [names.index(name) for name in Triple._fields] if {"head", "tail"} <= {*names} else []
