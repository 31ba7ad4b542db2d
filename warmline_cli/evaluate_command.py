"""`warmline evaluate`: metrics with intervals and floors, every reply, and a report."""

import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ray_jobs.options import WAIT_SECONDS, JobOptions
from warmline.evaluation.tables import Table, paired_tables, system_tables
from warmline_cli.job_options import Accelerator, Wait, Workers
from warmline_cli.printing import AsJson, inert, print_json
from warmline_cli.read_options import Columns, Encoding, Format, Listener, Speaker, read_options

_WIDEST_METRIC = len("perplexity_reply_mean")


def evaluate(
    models: Annotated[
        list[str] | None,
        Argument(
            metavar="MODEL",
            help="csd, csd@ALIAS, csd/VERSION or a bundle's folder. NAME=MODEL names it.",
        ),
    ] = None,
    data: Annotated[
        str | None,
        Option(help="A file, a folder or a fetched corpus.", show_default="the bundled sample"),
    ] = None,
    replies: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE", help="Score another system's replies, as [NAME=]FILE. May be repeated."
        ),
    ] = None,
    split: Annotated[str, Option(help="valid or test. Choose settings on valid.")] = "test",
    limit: Annotated[int | None, Option(min=1, help="Score N conversations of the split.")] = None,
    fraction: Annotated[
        float, Option(help="The share of the training split that the floors learn from.")
    ] = 1.0,
    generate: Annotated[
        bool, Option(help="Write replies. Without them, only perplexity and labels are scored.")
    ] = True,
    bertscore: Annotated[bool, Option(help="Give Chinese replies a BERTScore.")] = True,
    seed: Annotated[int, Option(min=0, help="For sampling, shuffling and resampling.")] = 0,
    emobank: Annotated[
        Path | None, Option(help="Chinese EmoBank, for η_emo in the figure of CSD's attention.")
    ] = None,
    workers: Workers = None,
    accelerator: Accelerator = None,
    wait: Wait = WAIT_SECONDS,
    out: Annotated[
        Path | None, Option(help="The folder to write.", show_default="a new one in WARMLINE_HOME")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace files in --out.")] = False,
    format: Format = None,
    encoding: Encoding = None,
    columns: Columns = None,
    speaker: Speaker = None,
    listener: Listener = None,
    as_json: AsJson = False,
) -> None:
    """Score models or files of replies beside trivial floors, and compare them in pairs."""
    from ray_jobs.evaluate.plan import EvaluationOptions
    from ray_jobs.evaluate_model import evaluate

    reading = read_options(format, encoding, columns, speaker, listener)
    options = JobOptions(
        data, reading, limit, fraction, workers=workers, accelerator=accelerator, wait=wait
    )
    asked = EvaluationOptions(
        models or (), replies or (), split, generate, bertscore, seed, emobank, out, force
    )
    with redirect_stdout(sys.stderr):
        result = evaluate(options, asked)
    if as_json:
        print_json(result)
    else:
        print(inert("\n\n".join(_paragraphs(result))))


def _paragraphs(result: Mapping[str, Any]) -> list[str]:
    sizes = f"{result['conversations']:,} conversations, {result['turns']:,} turns"
    interval, systems = f"{result['bootstrap']['level']}% interval", result["systems"].items()
    floors = [f"{name}: {each['description']}" for name, each in systems if each["kind"] == "floor"]
    files = [f"replies: {file}" for file in result["replies"].values()]
    paragraphs = [
        [f"{result['data']}, {result['split']} split: {sizes}"],
        *(_lines(table, "score", interval) for table in system_tables(result)),
        *(_lines(table, "difference", interval) for table in paired_tables(result)),
        [f"{metric}: {definition}" for metric, definition in result["definitions"].items()],
        floors,
        [f"note: {note}" for note in result["notes"]],
        [*files, f"report: {result['report']}"],
    ]
    return ["\n".join(lines) for lines in paragraphs if lines]


def _lines(table: Table, *headings: str) -> list[str]:
    parts = [line for part in table.parts() for line in _aligned(part, *headings)]
    return [f"{table.title}: {table.description}", *parts]


def _aligned(table: Table, *headings: str) -> list[str]:
    rows = [[" " * _WIDEST_METRIC, *headings, *table.floors, ""]]
    rows += [
        [r.metric, r.value, r.interval, *(f[0] for f in r.floors), r.verdict] for r in table.rows
    ]
    first, *widths, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([metric.ljust(first), *map(str.rjust, figures, widths), verdict]).rstrip()
        for metric, *figures, verdict in rows
    ]
