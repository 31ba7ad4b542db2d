"""The `warmline` command. Each command imports its work when it runs, so starting is quick."""

from typing import Annotated

import typer

from warmline import __version__
from warmline.command_line import run_app
from warmline_cli import (
    alert_commands,
    bank_commands,
    chat_command,
    cluster_commands,
    corpus_commands,
    deletion_commands,
    export_command,
    job_commands,
    rate_commands,
    registry_commands,
)

app = typer.Typer(
    help="Train, tune and serve models that listen well.",
    no_args_is_help=True,
    add_completion=False,
    # Rich's tracebacks can print variables, and those hold people's conversations.
    pretty_exceptions_enable=False,
)
for name, group in (
    ("train", job_commands.train),
    ("prepare", job_commands.prepare),
    ("sweep", job_commands.sweep),
    ("cluster", cluster_commands.cluster),
    ("alerts", alert_commands.alerts),
    ("bank", bank_commands.bank),
    ("rate", rate_commands.rate),
):
    app.add_typer(group, name=name)
for command in (
    job_commands.evaluate,
    job_commands.reproduce,
    chat_command.chat,
    job_commands.serve,
    job_commands.deploy,
    registry_commands.models,
    registry_commands.promote,
    export_command.export,
    deletion_commands.forget,
    deletion_commands.clean,
    corpus_commands.inspect,
    corpus_commands.convert,
    corpus_commands.fetch,
    job_commands.label,
    job_commands.simulate,
    job_commands.doctor,
):
    app.command()(command)


def _print_version(requested: bool) -> None:
    if requested:
        print(f"warmline {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    run_app(app, "warmline")
