"""Checking that processes end."""

from contextlib import suppress

import psutil


def assert_all_end(processes, seconds=120):
    """The limit only ends a hang. Any process that outlasts it is killed."""
    running = list(processes)
    for _ in range(seconds * 5):
        if not (running := list(filter(_is_running, running))):
            return
        psutil.wait_procs(running, timeout=0.2)
    for process in running:
        process.kill()
    raise AssertionError(f"These processes were left: {running}")


def _is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
