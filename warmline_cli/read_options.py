"""The options of every command that reads conversations."""

from typing import Annotated

import typer

from corpora.errors import InputError
from corpora.options import ReadOptions

_PANEL = "Reading the data"

Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help="The data's format, when it is not detected: transcript, csv, jsonl and others.",
        rich_help_panel=_PANEL,
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="The text encoding, such as utf-8, gb18030 or big5.",
        rich_help_panel=_PANEL,
    ),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="FIELD=NAME",
        help="The heading or number of a field's column, as in text=Words. May be repeated.",
        rich_help_panel=_PANEL,
    ),
]
Speaker = Annotated[
    str | None,
    typer.Option(
        "--speaker",
        metavar="NAME",
        help="Who is listened to. Put commas between several names.",
        rich_help_panel=_PANEL,
    ),
]
Listener = Annotated[
    str | None,
    typer.Option(
        "--listener",
        metavar="NAME",
        help="Whose part the model learns. Without names, 'first' is whoever opens.",
        rich_help_panel=_PANEL,
    ),
]


def read_options(
    format: str | None = None,
    encoding: str | None = None,
    columns: list[str] | None = None,
    speaker: str | None = None,
    listener: str | None = None,
) -> ReadOptions:
    named: dict[str, str] = {}
    for pair in columns or ():
        field, _, column = (part.strip() for part in pair.partition("="))
        if not field or not column:
            raise InputError(f"--column takes FIELD=NAME, such as text=Words, not {pair!r}.")
        if named.setdefault(field.lower(), column) != column:
            raise InputError(f"--column names two columns for {field}.")
    return ReadOptions(format, encoding, named, speaker, listener)
