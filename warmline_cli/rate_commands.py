"""`warmline rate`: blind workbooks for people to fill, and the figures from their answers."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from corpora.errors import InputError
from ray_jobs.options import Names, Reading
from warmline.command_line import expand_options
from warmline.home import corpora_dir
from warmline.printing import AsJson, FormattedResult, print_notices, print_result

rate = Typer(help="Have people rate replies, blind.", no_args_is_help=True)


@rate.command()
@expand_options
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
    reading: Reading,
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
        Option(help="The instructions' language.", show_default="the corpus's; Chinese for csd"),
    ] = None,
    key: Annotated[
        Path | None, Option(help="Where to keep the key.", show_default="FOLDER.key.json")
    ] = None,
    seed: Annotated[
        int | None, Option(help="Repeat a draw.", show_default="random, kept in the key")
    ] = None,
    names: Names = None,
    as_json: AsJson = False,
) -> None:
    """Write a shuffled workbook for each rater, and a key that only you keep."""
    from corpora.loading import load_corpus
    from warmline.deidentification.masking import mask_corpus
    from warmline.evaluation.rating.blank_sheets import (
        check_output_paths,
        default_key_file,
        write_study,
    )
    from warmline.evaluation.rating.study import (
        StudyDesign,
        blinding_warnings,
        draw_study,
        read_systems,
    )

    key_file = key or default_key_file(folder)
    check_output_paths(folder, key_file)
    corpus, _ = mask_corpus(load_corpus(data, reading, fetched=corpora_dir()), names)
    print_notices("note", corpus.notes)
    if not (conversations := corpus.splits[split]):
        raise InputError(f"{data} has no conversations in its {split} split. Choose with --split.")
    systems = read_systems(replies, conversations, with_corpus)
    design = StudyDesign(kind, raters, items, context, language, seed)
    study = draw_study(design, conversations, systems, f"{corpus.name}, {split}")
    files = write_study(study, folder, key_file)
    print_notices("warning", blinding_warnings(study))
    result = {
        "study": study.study,
        "systems": study.systems,
        "items": len(study.items),
        "rows": len(study.sheets[0]),
        "sheets": list(map(str, files)),
        "key": str(key_file),
    }
    print_result(result, as_json)
    command = shlex.join(["warmline", "rate", "score", str(key_file), str(folder)])
    print_notices(
        "note", [f"Give each rater one workbook, and nobody the key. When they are back: {command}"]
    )


@rate.command()
def score(
    key: Annotated[Path, Argument(help="The study's .key.json file.")],
    workbooks: Annotated[list[Path], Argument(help="Filled workbooks, or folders of them.")],
    as_json: AsJson = False,
) -> None:
    """Give means, wins, losses and ties, a sign test and Fleiss' kappa."""
    from warmline.evaluation.rating.filled_sheets import read_filled_sheets
    from warmline.evaluation.rating.key import StudyKey
    from warmline.evaluation.rating.results import study_results
    from warmline.evaluation.rating.terminal import format_ratings

    study = StudyKey.load(key)
    filled, notes = read_filled_sheets(study, workbooks)
    result = study_results(study, filled)
    print_notices("note", notes)
    warnings = [f"There is no sheet from rater {rater}." for rater in result["missing_raters"]]
    for sheet in result["raters"]:
        if blank := sheet["blank"]:
            total = blank + sheet["answered"]
            warnings.append(f"{sheet['file']} leaves {blank:,} of {total:,} blank.")
    print_notices("warning", warnings)
    raters = sum(bool(sheet["answered"]) for sheet in result["raters"])
    heading = f"Study {study.study}. Raters: {raters}. Items: {len(study.items):,}."
    text = f"{heading}\n\n{format_ratings(result, study.kind)}"
    print_result(FormattedResult(result, text), as_json)
