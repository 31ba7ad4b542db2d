"""`warmline rate`: blind workbooks for people to fill, and the figures from their answers."""

import shlex
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option, Typer

from corpora.errors import InputError
from warmline.home import corpora_dir
from warmline_cli.chat_command import warn
from warmline_cli.printing import AsJson, inert, print_json, print_result
from warmline_cli.read_options import Columns, Encoding, Format, Listener, Speaker, read_options

rate = Typer(help="Have people rate replies, blind.", no_args_is_help=True)


@rate.command()
def sheets(
    kind: Annotated[
        Literal["csd", "dcks", "ab"],
        Argument(help="A paper's criteria, scored from 1 to 5, or a choice between two replies."),
    ],
    folder: Annotated[Path, Argument(help="A new folder for the workbooks.")],
    data: Annotated[str, Option(metavar="FILE", help="The corpus that the replies answer.")],
    replies: Annotated[
        list[str],
        Option(
            metavar="NAME=FILE",
            help="A system's replies. Repeat it: the first is compared with each of the others.",
        ),
    ],
    with_corpus: Annotated[
        bool, Option("--with-corpus", help="Add the corpus's own replies as a system.")
    ] = False,
    split: Annotated[
        Literal["train", "valid", "test"], Option(help="The split answered.")
    ] = "test",
    raters: Annotated[int, Option(min=1, max=999, help="How many workbooks to write.")] = 3,
    items: Annotated[
        int | None,
        Option(min=1, help="Turns to rate; in ab, for each comparison.", show_default="up to 100"),
    ] = None,
    context: Annotated[int, Option(min=1, help="How many earlier turns to show.")] = 8,
    language: Annotated[
        Literal["english", "simplified", "traditional"] | None,
        Option(help="Of the instructions.", show_default="the corpus's; Chinese for csd"),
    ] = None,
    key: Annotated[
        Path | None, Option(help="Where to keep the key.", show_default="FOLDER.key.json")
    ] = None,
    seed: Annotated[
        int | None, Option(help="Repeat a draw.", show_default="random, kept in the key")
    ] = None,
    format: Format = None,
    encoding: Encoding = None,
    columns: Columns = None,
    speaker: Speaker = None,
    listener: Listener = None,
    as_json: AsJson = False,
) -> None:
    """Write a shuffled workbook for each rater, and a key that only you keep."""
    from corpora.loading import load_corpus
    from warmline.evaluation.rating.blank_sheets import check_output_paths, key_beside, write_study
    from warmline.evaluation.rating.study import StudyDesign, blinding_warnings, draw_study
    from warmline.evaluation.rating.systems import read_systems

    key_file = key or key_beside(folder)
    check_output_paths(folder, key_file)
    options = read_options(format, encoding, columns, speaker, listener)
    corpus = load_corpus(data, options, fetched=corpora_dir())
    _note(corpus.notes)
    if not (conversations := corpus.splits[split]):
        raise InputError(f"{data} has no conversations in its {split} split. Choose with --split.")
    systems = read_systems(replies, conversations, with_corpus)
    plan = StudyDesign(kind, raters, items, context, language, seed)
    study = draw_study(plan, conversations, systems, f"{corpus.name}, {split}")
    files = write_study(study, folder, key_file)
    warn(blinding_warnings(study))
    result = {
        "study": study.study,
        "systems": study.systems,
        "items": len(study.items),
        "rows": len(study.sheets[0]),
        "sheets": list(map(str, files)),
        "key": str(key_file),
    }
    print_result(result, as_json)
    then = shlex.join(["warmline", "rate", "score", str(key_file), str(folder)])
    _note([f"Give each rater one workbook, and nobody the key. When they are back: {then}"])


@rate.command()
def score(
    key: Annotated[Path, Argument(help="The study's .key.json file.")],
    workbooks: Annotated[list[Path], Argument(help="Filled workbooks, or folders of them.")],
    as_json: AsJson = False,
) -> None:
    """Give means, wins, losses and ties, a sign test and Fleiss' kappa."""
    from warmline.evaluation.rating.filled_sheets import read_filled
    from warmline.evaluation.rating.key import Key
    from warmline.evaluation.rating.results import results_of

    study = Key.load(key)
    filled, notes = read_filled(study, workbooks)
    result = results_of(study, filled)
    _note(notes)
    warn(f"There is no sheet from rater {rater}." for rater in result["missing_raters"])
    warn(
        f"{each['file']} leaves {each['blank']:,} of {each['blank'] + each['answered']:,} blank."
        for each in result["raters"]
        if each["blank"]
    )
    if as_json:
        print_json(result)
        return
    answered = sum(bool(each["answered"]) for each in result["raters"])
    print(f"Study {study.study}. Raters: {answered}. Items: {len(study.items):,}.")
    (_print_choices if study.kind == "ab" else _print_scores)(result)


def _note(lines: Iterable[str]) -> None:
    for line in lines:
        print(f"note: {inert(line)}", file=sys.stderr)


def _print_scores(result: dict[str, Any]) -> None:
    first = result["systems"][0]
    for criterion, figures in result["criteria"].items():
        rows = []
        for name, mean in figures["means"].items():
            interval = "{:.2f} to {:.2f}".format(*mean["interval"]) if mean["interval"] else "-"
            test = _test(figures["against"][name]) if name != first else []
            rows.append([name, _figure(mean["mean"]), interval, str(mean["items"]), *test])
        headings = ["", "mean", "95% interval", "items"]
        headings += ["win", "loss", "tie", "p"] * bool(figures["against"])
        print(f"\n{criterion.capitalize()} (Fleiss' kappa {_figure(figures['kappa'])})")
        _print_table(headings, rows)
    if len(result["systems"]) > 1:
        print(f"\nWin, loss and tie count items, for {inert(first)} against the row's system.")


def _print_choices(result: dict[str, Any]) -> None:
    rows = []
    for name, figures in result["against"].items():
        cast = sum(figures["votes"].values())
        shares = " / ".join(f"{100 * n / cast:.1f}" for n in figures["votes"].values() if cast)
        rows.append([name, *_test(figures), shares or "-", _figure(figures["kappa"])])
    print()
    against = f"{result['systems'][0]} against"
    _print_table([against, "win", "loss", "tie", "p", "% of votes", "kappa"], rows)
    print("\nWin, loss and tie count items. The votes are in the same order.")
    if identical := sum(figures["identical"] for figures in result["against"].values()):
        print(f"Ties between identical replies, which got no votes: {identical:,}.")


def _test(test: dict[str, Any]) -> list[str]:
    return [*(str(test[name]) for name in ("win", "loss", "tie")), _figure(test["p"], ".2g")]


def _figure(value: float | None, style: str = "z.2f") -> str:
    return "-" if value is None else format(value, style)


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    figures = (Column(heading, justify="right", no_wrap=True) for heading in headings[1:])
    table = Table(Column(inert(headings[0]), overflow="fold"), *figures, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(inert, row))
    Console(markup=False, highlight=False, emoji=False).print(table)
