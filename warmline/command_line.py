"""Turns functions into Typer commands, and runs them. `warmline` and the job scripts share this.

A parameter whose type is a dataclass stands for all of that dataclass's fields. Each option is
therefore declared once, and a job receives its options as one typed object.
"""

import atexit
import errno
import gc
import logging
import math
import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, is_dataclass
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, get_args, get_origin

from typer import Exit, Typer

from corpora.errors import InputError
from warmline.errors import Fault
from warmline.printing import AsJson, FormattedResult, print_result

JobFunction = Callable[..., Mapping[str, Any]]
_SECONDS_FOR_CLEANUP = 10


@dataclass(frozen=True)
class OptionGroup:
    """In ``Annotated``, marks a value that ``build`` makes from its own parameters as options."""

    build: Callable[..., Any]


def expand_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give Typer a flat list of ``function``'s options, and regroup their values for the call."""
    return _command(function, lambda **values: _call(function, values))


def job_command(job: JobFunction) -> Callable[..., None]:
    """Like ``expand_options``, for a function that returns its result. It also adds `--json`."""

    def run(as_json: bool, **values: Any) -> None:
        # Libraries print, and standard output is for the result alone.
        with redirect_stdout(sys.stderr):
            result = _call(job, values)
        print_result(result, as_json)
        raise Exit(result.exit_status if isinstance(result, FormattedResult) else 0)

    as_json = Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=AsJson)
    return _command(job, run, as_json)


def run_script(job: JobFunction | Mapping[str, JobFunction]) -> None:
    """Run a job script's function on the script's arguments. A mapping gives subcommands."""
    # Rich's tracebacks can print variables, and those hold people's conversations.
    app = Typer(add_completion=False, pretty_exceptions_enable=False)
    for name, function in job.items() if isinstance(job, Mapping) else [(None, job)]:
        app.command(name)(job_command(function))
    run_app(app)


def run_app(app: Typer, name: str | None = None) -> None:
    """Run ``app`` with progress on standard error. Bad input exits with 2, and a fault with 1."""
    formatter, sigterm = _Formatter(), _SigtermHandler()
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(formatter)
    log = logging.getLogger("warmline")
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, sigterm)
    # Python would search torch's million objects for garbage many times as they are imported, and
    # again at exit, which takes seconds.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        app(prog_name=name)
    except (InputError, Fault) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        where = error.filename or "the output, WARMLINE_HOME or TMPDIR"
        sys.exit(f"error: A disk is full: that of {where}. Make room, and run the command again.")
    except (SystemExit, KeyboardInterrupt) as stop:
        # Typer turns a KeyboardInterrupt into this exit status.
        if isinstance(stop, SystemExit) and stop.code != 128 + signal.SIGINT:
            raise
        if not formatter.told_how_to_resume:
            log.warning("Stopped. Run the same command again to go on.")
        sys.exit(128 + (signal.SIGTERM if sigterm.received_at > -math.inf else signal.SIGINT))


class _Formatter(logging.Formatter):
    told_how_to_resume = False

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        self.told_how_to_resume |= message.startswith("Stopped.")
        return f"warning: {message}" if record.levelno >= logging.WARNING else message


class _SigtermHandler:
    """Makes SIGTERM stop a command as Ctrl-C does."""

    received_at = -math.inf

    def __call__(self, *_: object) -> None:
        # `timeout` signals a process and then its group. The repeat must not cut the cleanup short.
        if time.monotonic() - self.received_at > _SECONDS_FOR_CLEANUP:
            self.received_at = time.monotonic()
            raise KeyboardInterrupt


def _command(function: Callable[..., Any], run: Any, *extra: Parameter) -> Any:
    """Give ``run`` the name, help and flat signature from which Typer builds a command."""
    parameters = [*_flat_parameters(function), *extra]
    run.__name__, run.__doc__ = function.__name__, function.__doc__
    run.__signature__ = Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _flat_parameters(function: Callable[..., Any]) -> Iterator[Parameter]:
    for parameter in signature(function).parameters.values():
        if group := _group_of(parameter):
            yield from _flat_parameters(group)
            continue
        kind, *metadata = get_args(parameter.annotation)
        if get_origin(kind) is Sequence:  # Typer knows a repeated option only as a list
            as_list = Annotated[list[get_args(kind)[0]] | None, *metadata]  # type: ignore
            parameter = parameter.replace(annotation=as_list, default=None)
        yield parameter.replace(kind=Parameter.KEYWORD_ONLY)


def _call(function: Callable[..., Any], values: Mapping[str, Any]) -> Any:
    arguments = {}
    for name, parameter in signature(function).parameters.items():
        if group := _group_of(parameter):
            arguments[name] = _call(group, values)
        elif values[name] is not None:
            arguments[name] = values[name]
    return function(**arguments)


def _group_of(parameter: Parameter) -> Callable[..., Any] | None:
    if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation):
        return parameter.annotation
    metadata = get_args(parameter.annotation)[-1]
    return metadata.build if isinstance(metadata, OptionGroup) else None
