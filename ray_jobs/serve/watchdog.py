"""Ending `warmline serve` when its private Ray has died, or does not let it stop.

Once the raylet is gone, a call to Ray can block for ever in C++, where Python runs no signal
handler. So a thread of its own watches Ray's processes and the signals.
"""

import logging
import math
import os
import select
import signal
import socket
import threading
import time
from contextlib import suppress
from typing import NoReturn, Self

import psutil

log = logging.getLogger("warmline")

_ESSENTIAL = ("raylet", "gcs_server")
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_POLL_SECONDS = 1
# The time that Ray gets to shut down, after the last requests or after a second signal.
_SHUTDOWN_SECONDS = 20


class Watchdog:
    """Enter it on the main thread before Ray starts, and call ``watch`` once Ray is up."""

    def __init__(self, drain_seconds: float) -> None:
        self._drain_seconds, self._deadline = drain_seconds, math.inf
        self._signalled = False
        self._other_children = set(psutil.Process().children())
        self._essential: dict[str, psutil.Process] = {}
        self._thread = threading.Thread(target=self._run, name="watchdog", daemon=True)

    def __enter__(self) -> Self:
        # Python writes each signal's number here at once, even while the main thread is blocked.
        self._signals, self._wakeup = socket.socketpair()
        self._wakeup.setblocking(False)
        self._previous_wakeup = signal.set_wakeup_fd(self._wakeup.fileno())
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        signal.set_wakeup_fd(self._previous_wakeup)
        self._wakeup.close()
        self._thread.join()
        self._signals.close()

    def watch(self) -> None:
        essential = {}
        for process in self._ray_children():
            with suppress(psutil.NoSuchProcess):
                if process.name() in _ESSENTIAL:
                    essential[process.name()] = process
        self._essential = essential

    def expect_shutdown(self) -> None:
        """Ray's processes are about to be stopped on purpose, which must not take for ever."""
        self._essential = {}
        self._stop_within(_SHUTDOWN_SECONDS)

    def abort(self, reason: str) -> NoReturn:
        """Kill Ray and exit. The status is 1, for systemd to restart us, unless asked to stop."""
        log.warning("%s, so the server is stopping now.", reason)
        doomed = self._ray_children()
        for child in list(doomed):
            with suppress(psutil.NoSuchProcess):
                doomed += child.children(recursive=True)
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        # An ordinary exit would run Ray's own shutdown, which is one of the calls that block.
        os._exit(0 if self._signalled else 1)

    def _run(self) -> None:
        while True:
            if select.select([self._signals], [], [], _POLL_SECONDS)[0]:
                if not (received := self._signals.recv(1)):
                    return
                if received[0] in _STOP_SIGNALS:
                    drain = 0 if self._signalled else self._drain_seconds
                    self._signalled = True
                    self._stop_within(drain + _SHUTDOWN_SECONDS)
            for name, process in self._essential.items():
                if not _is_alive(process) and self._essential:
                    self.abort(f"Ray's {name} has died")
            if time.monotonic() > self._deadline:
                self.abort("Ray did not stop in time")

    def _stop_within(self, seconds: float) -> None:
        self._deadline = min(self._deadline, time.monotonic() + seconds)

    def _ray_children(self) -> list[psutil.Process]:
        return [each for each in psutil.Process().children() if each not in self._other_children]


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
