"""Progress lines with the time left. Plain lines, since a submitted job's output is a log."""

import logging
import time

log = logging.getLogger("warmline")
_SECONDS_BETWEEN_LINES = 15


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


class Throttle:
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
        self._task, self._total, self._unit = task, total, unit
        self._done, self._began, self._throttle = 0, time.monotonic(), Throttle()
        log.info("%s: %s %s", task, f"{total:,}", unit)

    def advance(self, amount: int) -> None:
        self._done += amount
        spent = time.monotonic() - self._began
        if self._done >= self._total:
            log.info("%s: done in %s", self._task, duration(spent))
        elif self._done and self._throttle.due():
            left = duration(spent * (self._total - self._done) / self._done)
            log.info("%s: %s, %s left", self._task, f"{self._done:,}/{self._total:,}", left)
