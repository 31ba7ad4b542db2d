"""Errors that are not the user's mistake, and keeping private text out of their messages."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpora.errors import InputError

# Python and its libraries quote the offending value in these, and that may be someone's words.
_ERRORS_THAT_QUOTE = (LookupError, ValueError, TypeError, AssertionError)


class Fault(RuntimeError):
    """Memory ran out, or workers or MLflow were lost. A run that this ends can be resumed.

    The command prints the message alone and exits 1.
    """


@contextmanager
def redacted_errors(private: bool = True) -> Iterator[None]:
    """Re-raise an unexpected error with its type and traceback, but without its message.

    Error messages end up in logs, in MLflow and in sweep reports.
    """
    try:
        yield
    except _ERRORS_THAT_QUOTE as error:
        if not private or isinstance(error, InputError):
            raise
        frame = traceback.extract_tb(error.__traceback__)[-1]
        raise Fault(
            f"{type(error).__name__} in {frame.name} ({Path(frame.filename).name}, line "
            f"{frame.lineno}). Its message is withheld, since it may quote private text."
        ).with_traceback(error.__traceback__) from None
