"""The commands that work on corpora and need no model."""

import json
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corpora.errors import InputError, did_you_mean
from ray_jobs.options import Names, Reading
from warmline.command_line import expand_options
from warmline.home import corpora_dir, ensure_private_home
from warmline.printing import AsJson, print_notices

if TYPE_CHECKING:
    from corpora.statistics import Statistics

_LISTED = 100
Data = Annotated[
    str, typer.Argument(metavar="FILE", help="A file, a folder, a fetched corpus or hf:NAME.")
]


@expand_options
def inspect(
    data: Data,
    reading: Reading,
    model: Annotated[
        str | None, typer.Option(metavar="FAMILY", help="Check that the language suits it.")
    ] = None,
    names: Names = None,
    as_json: AsJson = False,
) -> None:
    """Show a corpus's size and labels, what is left out or masked, and any warnings."""
    from corpora.loading import load_corpus
    from corpora.quality_warnings import corpus_warnings
    from corpora.statistics import describe
    from warmline.bundle.families import FAMILIES
    from warmline.deidentification.masking import mask_corpus

    families = {name: family for name, family in FAMILIES.items() if family.replies}
    if model and model not in families:
        hint = did_you_mean(model, families)
        raise InputError(f"{model!r} is not a model family.{hint} Give {' or '.join(families)}.")
    corpus, masked = mask_corpus(load_corpus(data, reading, fetched=corpora_dir()), names)
    conversations = [*corpus.train, *corpus.valid, *corpus.test]
    language = families[model].language_for(conversations) if model else None
    warnings = corpus_warnings(corpus, language)
    figures = {split: describe(part) for split, part in corpus.splits.items()}
    figures["all"] = describe(conversations)
    print_notices("note", corpus.notes)
    if as_json:
        result = {
            "name": corpus.name,
            "licence": corpus.licence,
            "fingerprint": corpus.fingerprint,
            "splits": {split: asdict(part) for split, part in figures.items()},
            "unreviewed_labels": corpus.unreviewed,
            "left_out": corpus.left_out,
            "masked": masked,
            "notes": corpus.notes,
            "warnings": warnings,
        }
        typer.echo(json.dumps(result, ensure_ascii=False).encode(errors="replace"))
    else:
        typer.echo(corpus.name + (f" ({corpus.licence})" if corpus.licence else ""))
        _print_tables(figures)
        _print_removals(corpus.left_out, masked)
    print_notices("warning", warnings)


@expand_options
def convert(
    data: Data,
    reading: Reading,
    out: Annotated[str, typer.Argument(metavar="OUT", help="A file, or - to print JSON Lines.")],
    to: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="jsonl, json, csv, tsv, xlsx, parquet, transcript, messages or sharegpt. "
            "By default, what OUT's suffix says.",
        ),
    ] = None,
    mask: Annotated[
        bool, typer.Option("--mask", help="Mask names and numbers, as training does.")
    ] = False,
    names: Names = None,
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
) -> None:
    """Write conversations in another format."""
    from corpora.reading import read_conversations
    from corpora.writing import check_target, choose_writer, format_warnings, write_conversations
    from warmline.deidentification.masking import Masker, read_names

    path = None if out == "-" else Path(out).expanduser()
    writer = choose_writer(path, to)
    if path is not None:
        check_target(path, overwrite=force)
    parsed = read_conversations(data, reading, fetched=corpora_dir())
    print_notices("note", parsed.notes)
    if mask or names:
        masker = Masker(parsed.conversations, [*parsed.participants, *read_names(names)])
        parsed = replace(parsed, conversations=list(map(masker, parsed.conversations)))
    if parsed.licence:
        print_notices("note", [f"This data is under {parsed.licence}, and so is any copy of it."])
    if path is None:
        # Bytes, so that the output is UTF-8 whatever the terminal's locale.
        typer.echo(writer.encode(parsed), nl=False)
        print_notices("warning", format_warnings(parsed, writer))
    else:
        print_notices("warning", write_conversations(parsed, path, to, overwrite=force))
        count = len(parsed.conversations)
        noun = "conversation" if count == 1 else "conversations"
        typer.echo(f"Wrote {count:,} {noun} to {path}", err=True)


def fetch(
    name: Annotated[str, typer.Argument(help="empatheticdialogues, xdailydialog, cped or esconv.")],
    force: Annotated[bool, typer.Option("--force", help="Download it again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Download a public corpus from its publishers, for use as --data NAME."""
    from corpora.fetching import fetch_corpus, public_corpus
    from corpora.public import is_non_commercial

    corpus = public_corpus(name)
    terms = ", which forbids commercial use" if is_non_commercial(corpus.licence) else ""
    typer.echo(f"{corpus.name}: {corpus.credit}. Licence: {corpus.licence}{terms}.", err=True)
    folder = corpora_dir() / corpus.name
    if folder.is_dir() and not force:
        print_notices("note", ["It is already here; --force downloads it again."])
    else:
        ensure_private_home()
        fetch_corpus(corpus, corpora_dir())
    result = {"name": corpus.name, "licence": corpus.licence, "folder": str(folder)}
    typer.echo(json.dumps(result, ensure_ascii=False) if as_json else folder)


def _print_removals(left_out: dict[str, int], masked: dict[str, Counter[str]]) -> None:
    for reason, count in left_out.items():
        typer.echo(f"{count:>7,}  {reason}")
    for kind, found in masked.items():
        if found:
            listed = ", ".join(f"{text} ({count:,})" for text, count in found.most_common(_LISTED))
            more = "; --json lists them all" if len(found) > _LISTED else ""
            typer.echo(f"{found.total():>7,}  Masked a {kind}: {listed}{more}")


def _print_tables(figures: "dict[str, Statistics]") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    def table(title: str) -> Table:
        splits = (Column(split, justify="right") for split in figures)
        return Table(title.replace("_", " "), *splits, box=box.SIMPLE_HEAD)

    console = Console(markup=False, highlight=False, emoji=False)
    sizes = table("")
    for name in asdict(figures["all"]):
        if name != "labels":
            cells = (f"{getattr(each, name):,}" for each in figures.values())
            sizes.add_row(name.replace("_", " "), *cells)
    console.print(sizes)
    for name, values in figures["all"].labels.items():
        shares = table(name)
        counts = [each.labels.get(name, {}) for each in figures.values()]
        for value in values:
            cells = (f"{c.get(value, 0) / sum(c.values()):.1%}" if c else "-" for c in counts)
            shares.add_row(value, *cells)
        console.print(shares)
