"""Keeping private text out of error messages, which end up in logs, MLflow and sweep reports."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpora.errors import InputError
from warmline.fault import Fault

# Python and its libraries quote the offending value in these, and that may be someone's words.
_QUOTING = (LookupError, ValueError, TypeError, AssertionError)


@contextmanager
def redacted_errors(private: bool = True) -> Iterator[None]:
    """An unexpected error leaves the block with its type and traceback, but not its message."""
    try:
        yield
    except _QUOTING as error:
        if not private or isinstance(error, InputError):
            raise
        frame = traceback.extract_tb(error.__traceback__)[-1]
        raise Fault(
            f"{type(error).__name__} in {frame.name} ({Path(frame.filename).name}, line "
            f"{frame.lineno}). Its message is withheld, since it may quote private text."
        ).with_traceback(error.__traceback__) from None
