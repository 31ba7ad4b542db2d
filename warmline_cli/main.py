"""The `warmline` command. Each command imports its work when it runs, so starting is quick."""

import logging
import math
import signal
import sys
import time
from typing import Annotated

import typer

from corpora.errors import InputError
from warmline import __version__
from warmline.fault import Fault
from warmline_cli import (
    bank_commands,
    chat_command,
    cluster_commands,
    corpus_commands,
    doctor_command,
    evaluate_command,
    job_commands,
    label_command,
    rate_commands,
    registry_commands,
    reproduce_command,
    serve_commands,
    sweep_commands,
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
    ("sweep", sweep_commands.sweep),
    ("cluster", cluster_commands.cluster),
    ("bank", bank_commands.bank),
    ("rate", rate_commands.rate),
):
    app.add_typer(group, name=name)
for command in (
    evaluate_command.evaluate,
    reproduce_command.reproduce,
    chat_command.chat,
    serve_commands.serve,
    serve_commands.deploy,
    registry_commands.models,
    registry_commands.promote,
    registry_commands.export,
    corpus_commands.inspect,
    corpus_commands.convert,
    corpus_commands.fetch,
    label_command.label,
    doctor_command.doctor,
):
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


# Typer's exit status after a KeyboardInterrupt.
_INTERRUPTED = 128 + signal.SIGINT
_SECONDS_TO_STOP = 10


class _Lines(logging.Formatter):
    # Whether the command has said for itself how to go on after being stopped.
    said_stopped = False

    def format(self, record: logging.LogRecord) -> str:
        self.said_stopped |= record.getMessage().startswith("Stopped.")
        return "warning: " * (record.levelno >= logging.WARNING) + record.getMessage()


class _Termination:
    """A handler that makes SIGTERM stop a command as Ctrl-C does."""

    received_at = -math.inf

    def __call__(self, *_: object) -> None:
        # `timeout` signals a process and then its group. The repeat must not cut the cleanup short.
        if time.monotonic() - self.received_at > _SECONDS_TO_STOP:
            self.received_at = time.monotonic()
            raise KeyboardInterrupt


def main() -> None:
    handler, lines, termination = logging.StreamHandler(sys.stderr), _Lines(), _Termination()
    handler.setFormatter(lines)
    log = logging.getLogger("warmline")
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, termination)
    try:
        app(prog_name="warmline")
    except (InputError, Fault) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except (SystemExit, KeyboardInterrupt) as stop:
        if isinstance(stop, SystemExit) and stop.code != _INTERRUPTED:
            raise
        if not lines.said_stopped:
            log.warning("Stopped. Run the same command again to go on.")
        sys.exit(128 + signal.SIGTERM if termination.received_at > -math.inf else _INTERRUPTED)
