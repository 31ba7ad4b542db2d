"""Each job's options, declared once for its script and its `warmline` command.

Importing this needs neither torch nor Ray.
"""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Self

from typer import Argument, Option

from corpora.errors import InputError
from corpora.label_values import read_label_file
from corpora.options import ReadOptions
from warmline.accelerators import read_accelerator
from warmline.command_line import OptionGroup
from warmline.evaluation.reproduction.published import TABLES

# Long enough for a cloud to start a GPU node and install torch on it.
WAIT_SECONDS = 1800.0
_LARGE_MODEL = "api:NAME, at OPENAI_BASE_URL; or a chat model on the hub or in a folder."


def _reading_option(flag: str, text: str, metavar: str = "NAME") -> Any:
    return Option(flag, metavar=metavar, help=text, rich_help_panel="Reading the data")


def _large_model_option(text: str, *flags: str, **details: Any) -> Any:
    return Option(*flags, help=text, rich_help_panel="Asking a large model", **details)


def _read_options(
    format: Annotated[
        str | None, _reading_option("--format", "If it is not detected: transcript, csv, jsonl ...")
    ] = None,
    encoding: Annotated[
        str | None, _reading_option("--encoding", "Such as utf-8, gb18030 or big5.")
    ] = None,
    columns: Annotated[
        Sequence[str],
        _reading_option("--column", "A field's heading or number. May be repeated.", "FIELD=NAME"),
    ] = (),
    speaker: Annotated[
        str | None, _reading_option("--speaker", "Who is listened to. Put commas between names.")
    ] = None,
    listener: Annotated[
        str | None,
        _reading_option("--listener", "Whose part the model learns. 'first' is whoever opens."),
    ] = None,
    labels: Annotated[
        Path | None,
        _reading_option("--labels", "A YAML file that lists your own label values.", "FILE"),
    ] = None,
) -> ReadOptions:
    by_field: dict[str, str] = {}
    for pair in columns:
        name, _, column = (part.strip() for part in pair.partition("="))
        if not name or not column:
            raise InputError(f"--column takes FIELD=NAME, such as text=Words, not {pair!r}.")
        if by_field.setdefault(name.lower(), column) != column:
            raise InputError(f"--column names two columns for {name}.")
    label_values = read_label_file(labels) if labels else {}
    return ReadOptions(format, encoding, by_field, speaker, listener, label_values)


def _parse_duration(text: str | float) -> float:
    if isinstance(text, float):
        return text
    if not (match := re.fullmatch(r"(\d+(?:\.\d+)?)\s*(s|m|min|h|)", text.strip().lower())):
        raise InputError(f"--time-budget takes seconds, or a time such as 90m or 2h, not {text!r}.")
    return float(match[1]) * {"m": 60, "min": 60, "h": 3600}.get(match[2], 1)


Reading = Annotated[ReadOptions, OptionGroup(_read_options)]
Data = Annotated[
    str | None,
    Option(help="A file, a folder or a fetched corpus.", show_default="the bundled sample"),
]
Names = Annotated[
    Path | None,
    _reading_option("--names", "More names to mask in private data, one on each line.", "FILE"),
]
Preset = Annotated[
    str | None,
    Option(help="full, cpu or tiny; for CSD, also chat.", show_default="full with a GPU, else cpu"),
]
StorageLocation = Annotated[
    str | None, Option(envvar="WARMLINE_STORAGE", help="A folder or s3:// URI for checkpoints.")
]
WorkerCount = Annotated[
    int | None, Option(min=1, help="Ray workers.", show_default="one per GPU, else per node")
]
Accelerator = Annotated[
    str | None,
    Option(
        metavar="CARD",
        callback=lambda card: None if card is None else read_accelerator(card),
        help="V100, A100, any, cpu, or another card as Ray names it.",
        show_default="V100s and A100s, else any GPU, else cpu",
    ),
]
EmoBank = Annotated[
    Path | None, Option("--emobank", help="Chinese EmoBank's folder or word file, for η_emo.")
]
TableName = Annotated[str, Argument(metavar="TABLE", help=f"{', '.join(TABLES)}.")]


@dataclass(frozen=True)
class DataOptions:
    data: Data = None
    reading: Reading = field(default_factory=ReadOptions)
    limit: Annotated[int | None, Option(min=1, help="Keep N conversations of each split.")] = None
    fraction: Annotated[float, Option(help="Keep this share of the training split.")] = 1.0
    names: Names = None


@dataclass(frozen=True)
class ResourceOptions:
    workers: WorkerCount = None
    accelerator: Accelerator = None
    wait: Annotated[
        float,
        Option(
            min=1,
            metavar="SECONDS",
            envvar="WARMLINE_WAIT",
            help="The longest wait for nodes or room.",
        ),
    ] = WAIT_SECONDS


@dataclass(frozen=True)
class JobOptions(ResourceOptions, DataOptions):
    """The options of every job that trains."""

    preset: Preset = None
    config: Annotated[Path | None, Option(help="A YAML file of settings.")] = None
    assignments: Annotated[
        Sequence[str], Option("--set", metavar="KEY=VALUE", help="Change one setting.")
    ] = ()
    init: Annotated[str | None, Option(metavar="MODEL", help="Continue from this model.")] = None
    teacher: Annotated[
        str | None, Option(metavar="MODEL", help="Distil this model into a shallower, faster one.")
    ] = None
    name: Annotated[str | None, Option(help="The run's name.")] = None
    resume: Annotated[bool, Option("--resume", help="Go on from the last checkpoint.")] = False
    storage: StorageLocation = None
    dry_run: Annotated[bool, Option("--dry-run", help="Check, print the plan and stop.")] = False

    def with_settings(self, values: Mapping[str, Any]) -> Self:
        """Return these options with a `--set` added for each of ``values``."""
        added = [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in values.items()]
        return replace(self, assignments=(*self.assignments, *added))


@dataclass(frozen=True)
class CsdOptions(JobOptions):
    emobank: EmoBank = None
    base: Annotated[
        str | None,
        Option(metavar="NAME", help="The decoder's base model, on the hub or in a folder."),
    ] = None


@dataclass(frozen=True)
class DcksOptions(JobOptions):
    knowledge: Annotated[
        str | None,
        Option(
            metavar="MODEL",
            help="comet, comet/VERSION, a folder, or a model on the Hugging Face hub.",
            show_default="the published COMET, else ours, else flan-t5-small",
        ),
    ] = None


@dataclass(frozen=True)
class CometOptions(JobOptions):
    compare: Annotated[
        Path | None, Option(help="Also score the queries of this file of published generations.")
    ] = None


@dataclass(frozen=True)
class SweepOptions:
    trials: Annotated[
        int | None,
        Option(min=1, help="In all, shared between the stages.", show_default="8 for each stage"),
    ] = None
    time_budget: Annotated[
        float,
        Option(
            metavar="TIME",
            parser=_parse_duration,
            help="Such as 90m or 2h. Each stage's first trial always runs to its end.",
            show_default=False,
        ),
    ] = math.inf
    concurrency: Annotated[
        int | None, Option(min=1, help="Trials at once.", show_default="as many as fit, up to half")
    ] = None
    space: Annotated[
        Path | None, Option(help="A YAML file that narrows or replaces the search space.")
    ] = None
    deploy: Annotated[
        bool, Option("--deploy", help="Serve the champion on the cluster at the end.")
    ] = False


@dataclass(frozen=True)
class ReproduceOptions(CsdOptions, DcksOptions):
    rows: Annotated[
        Sequence[str],
        Option(metavar="ROW,ROW", help="Only these; --dry-run names them.", show_default="all"),
    ] = ()
    seeds: Annotated[int, Option(min=1, help="Runs of each row, for a mean and spread.")] = 1
    concurrency: Annotated[
        int | None, Option(min=1, help="Runs at once.", show_default="one per GPU, else per node")
    ] = None
    latex: Annotated[bool, Option("--latex", help="Print LaTeX, and not Markdown.")] = False

    @property
    def row_names(self) -> list[str]:
        return [name.strip() for listed in self.rows for name in listed.split(",")]


@dataclass(frozen=True)
class LargeModelOptions:
    concurrency: Annotated[int, _large_model_option("Requests at once.", min=1, max=256)] = 8
    rpm: Annotated[float | None, _large_model_option("The most requests a minute.", min=0.01)] = (
        None
    )
    prices: Annotated[
        tuple[float, float] | None,
        _large_model_option("Of a million tokens, for the estimate.", metavar="PROMPT COMPLETION"),
    ] = None
    dry_run: Annotated[bool, _large_model_option("Print the estimate and stop.", "--dry-run")] = (
        False
    )


@dataclass(frozen=True)
class EvaluationOptions(ResourceOptions, DataOptions):
    limit: Annotated[int | None, Option(min=1, help="Score N conversations of the split.")] = None
    fraction: Annotated[
        float, Option(help="The share of the training split that the floors learn from.")
    ] = 1.0
    models: Annotated[
        Sequence[str],
        Argument(
            metavar="MODEL",
            help="csd, csd@ALIAS, csd/VERSION or a bundle's folder. NAME=MODEL names it.",
        ),
    ] = ()
    replies: Annotated[
        Sequence[Path],
        Option(metavar="[NAME=]FILE", help="Score another system's replies. May be repeated."),
    ] = ()
    split: Annotated[str, Option(help="valid or test. Choose settings on valid.")] = "test"
    generate: Annotated[
        bool, Option(help="Write replies. Without them, only perplexity and labels are scored.")
    ] = True
    bertscore: Annotated[bool, Option(help="Give Chinese replies a BERTScore.")] = True
    judge: Annotated[
        str | None,
        Option(metavar="api:NAME", help="Have this large model compare the replies, blind."),
    ] = None
    seed: Annotated[int, Option(min=0, help="For sampling, shuffling and resampling.")] = 0
    emobank: EmoBank = None
    out: Annotated[
        Path | None, Option(help="The folder to write.", show_default="a new one in WARMLINE_HOME")
    ] = None
    force: Annotated[bool, Option("--force", help="Replace files in --out.")] = False
    asking: LargeModelOptions = field(default_factory=LargeModelOptions)


@dataclass(frozen=True, kw_only=True)
class SimulateOptions(ResourceOptions):
    out: Annotated[Path, Argument(help="The file to write: .jsonl, .xlsx, .csv, .txt ...")]
    model: Annotated[str, Option("--with", metavar="MODEL", help=_LARGE_MODEL)]
    conversations: Annotated[int, Option(min=1, max=1_000_000, help="How many to keep.")]
    grid: Annotated[Path | None, Option(help="A YAML file of personas and themes.")] = None
    seed: Annotated[int, Option(min=0, help="Another seed asks for other conversations.")] = 0
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False
    asking: LargeModelOptions = field(default_factory=LargeModelOptions)


@dataclass(frozen=True, kw_only=True)
class LabelOptions(ResourceOptions):
    model: Annotated[
        str,
        Argument(
            help="csd, csd@ALIAS, csd/VERSION or a bundle's folder. Leave it out with --with."
        ),
    ]
    file: Annotated[str | None, Argument(help="A file, a folder or a fetched corpus.")] = None
    large_model: Annotated[str | None, Option("--with", metavar="MODEL", help=_LARGE_MODEL)] = None
    asking: LargeModelOptions = field(default_factory=LargeModelOptions)
    reading: Reading = field(default_factory=ReadOptions)
    out: Annotated[
        Path | None, Option(help="The workbook to write.", show_default="NAME.review.xlsx")
    ] = None
    force: Annotated[bool, Option("--force", help="Replace the workbook if it exists.")] = False
    workers: Annotated[
        int | None, Option(min=1, help="Ray workers. By default Ray is used from 5,000 turns.")
    ] = None


@dataclass(frozen=True)
class DoctorOptions:
    data: Annotated[str | None, Option(help="A file, a folder or a fetched corpus.")] = None
    reading: Reading = field(default_factory=ReadOptions)
    preset: Preset = None
    workers: WorkerCount = None
    accelerator: Accelerator = None
    storage: StorageLocation = None
