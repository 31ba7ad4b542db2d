"""The `warmline` command. Each command imports its work when it runs, so starting is quick."""

import logging
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from corpora.errors import InputError
from warmline import __version__
from warmline_cli import chat_command, cluster_commands, job_commands

app = typer.Typer(
    help="Train, tune and serve models that listen well.",
    no_args_is_help=True,
    add_completion=False,
    # Rich's tracebacks can print variables, and those hold people's conversations.
    pretty_exceptions_enable=False,
)
app.add_typer(job_commands.train, name="train")
app.add_typer(job_commands.prepare, name="prepare")
app.add_typer(cluster_commands.cluster, name="cluster")
app.command()(chat_command.chat)
if find_spec("warmline_cli.serve_commands"):
    from warmline_cli import serve_commands

    app.command()(serve_commands.serve)
    app.command()(serve_commands.deploy)
if find_spec("warmline_cli.bank_commands"):
    from warmline_cli import bank_commands

    app.add_typer(bank_commands.bank, name="bank")
if find_spec("warmline_cli.corpus_commands"):
    from warmline_cli import corpus_commands

    for command in (corpus_commands.inspect, corpus_commands.convert, corpus_commands.fetch):
        app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"warmline {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


class _Lines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return "warning: " * (record.levelno >= logging.WARNING) + record.getMessage()


def main() -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Lines())
    log = logging.getLogger("warmline")
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
    try:
        app(prog_name="warmline")
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
