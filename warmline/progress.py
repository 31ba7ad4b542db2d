"""Progress with the time left. It is mostly logged as lines: a submitted job has no terminal."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

log = logging.getLogger("warmline")
_SECONDS_BETWEEN_LINES = 15


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


class LogInterval:
    """Says when it is time to log another line of progress."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def due(self) -> bool:
        if time.monotonic() - self._last < _SECONDS_BETWEEN_LINES:
            return False
        self._last = time.monotonic()
        return True


class ProgressLog:
    """Counts work towards a known total."""

    def __init__(self, task: str, total: int, unit: str) -> None:
        self._task, self._total = task, total
        self._done, self._started, self._throttle = 0, time.monotonic(), LogInterval()
        log.info("%s: %s %s", task, f"{total:,}", unit)

    def advance(self, amount: int) -> None:
        self._done += amount
        elapsed = time.monotonic() - self._started
        if self._done >= self._total:
            log.info("%s: done in %s", self._task, duration(elapsed))
        elif self._done and self._throttle.due():
            left = duration(elapsed * (self._total - self._done) / self._done)
            log.info("%s: %s, %s left", self._task, f"{self._done:,}/{self._total:,}", left)


@contextmanager
def progress_bar(task: str, total: int, unit: str) -> Iterator[Callable[[int], None]]:
    """Yield the function that advances a bar, or that logs lines where there is no terminal."""
    if not sys.stderr.isatty():
        yield ProgressLog(task, total, unit).advance
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = Progress.get_default_columns()
    with Progress(*columns, MofNCompleteColumn(), unit, console=Console(stderr=True)) as bar:
        yield partial(bar.advance, bar.add_task(task, total=total))
