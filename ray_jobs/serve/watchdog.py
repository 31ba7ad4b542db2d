"""Ending `warmline serve` when its private Ray has died, or does not let it stop.

Once the raylet is gone, a call to Ray can block for ever in C++, where Python runs no signal
handler. So a separate thread watches Ray's processes and the signals.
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

_ESSENTIAL_PROCESSES = ("raylet", "gcs_server")
_POLL_SECONDS = 1
# Ray gets this long to shut down, after the last requests or after a second signal.
_SHUTDOWN_SECONDS = 20


class Watchdog:
    """Enter it on the main thread before Ray starts, and call ``watch_ray`` once Ray is up.

    Within it, SIGTERM raises ``KeyboardInterrupt``, as SIGINT does.
    """

    def __init__(self, drain_seconds: float) -> None:
        self._drain_seconds, self._deadline = drain_seconds, math.inf
        self._signalled = False
        self._earlier_children = set(psutil.Process().children(recursive=True))
        self._watched: dict[str, psutil.Process] = {}
        self._thread = threading.Thread(target=self._run, name="watchdog", daemon=True)

    def __enter__(self) -> Self:
        # Python writes each signal's number here at once, even while the main thread is blocked.
        self._signal_reader, self._signal_writer = socket.socketpair()
        self._signal_writer.setblocking(False)
        self._previous_wakeup_fd = signal.set_wakeup_fd(self._signal_writer.fileno())
        self._previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        signal.signal(signal.SIGTERM, self._previous_handler)
        signal.set_wakeup_fd(self._previous_wakeup_fd)
        self._signal_writer.close()
        self._thread.join()
        self._signal_reader.close()

    def watch_ray(self) -> None:
        watched = {}
        for process in self._ray_processes():
            with suppress(psutil.NoSuchProcess):
                if process.name() in _ESSENTIAL_PROCESSES:
                    watched[process.name()] = process
        self._watched = watched

    def expect_shutdown(self) -> None:
        """Stop watching Ray's processes, and give Ray a deadline to stop them."""
        self._watched = {}
        self._exit_within(_SHUTDOWN_SECONDS)

    def abort(self, reason: str) -> NoReturn:
        """Kill Ray and exit. Unless a signal asked for this, exit 1, so that systemd restarts."""
        log.warning("%s, so the server is stopping now.", reason)
        for process in self._ray_processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        # An ordinary exit would run Ray's own shutdown, which is one of the calls that block.
        os._exit(0 if self._signalled else 1)

    def _run(self) -> None:
        while True:
            if select.select([self._signal_reader], [], [], _POLL_SECONDS)[0]:
                if not (received := self._signal_reader.recv(1)):
                    return
                if received[0] in (signal.SIGINT, signal.SIGTERM):
                    # A second signal does not wait for the last requests.
                    drain_seconds = 0 if self._signalled else self._drain_seconds
                    self._signalled = True
                    self._exit_within(drain_seconds + _SHUTDOWN_SECONDS)
            for name, process in self._watched.items():
                # The main thread may have begun an orderly shutdown since this loop started.
                if not _is_alive(process) and self._watched:
                    self.abort(f"Ray's {name} has died")
            if time.monotonic() > self._deadline:
                self.abort("Ray did not stop in time")

    def _exit_within(self, seconds: float) -> None:
        self._deadline = min(self._deadline, time.monotonic() + seconds)

    def _ray_processes(self) -> set[psutil.Process]:
        return set(psutil.Process().children(recursive=True)) - self._earlier_children


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
