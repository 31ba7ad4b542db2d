"""`warmline serve` ends when it is told to, and when its Ray dies."""

import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.serve_apps.service import eventually

# With the signal masked, the main thread is as deaf to it as in a Ray call that never returns.
BLOCKED = """
import signal, threading
from ray_jobs.serve import watchdog

watchdog._SHUTDOWN_SECONDS = 0
signal.signal(signal.SIGTERM, signal.default_int_handler)
with watchdog.Watchdog(0):
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    print(flush=True)
    threading.Event().wait()
"""


def wait_until_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(is_gone, processes)), 120)


def test_sigterm_is_obeyed_while_the_main_thread_is_blocked():
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", BLOCKED], cwd=root, stdout=subprocess.PIPE) as run:
        try:
            run.stdout.readline()
            run.send_signal(signal.SIGTERM)
            assert run.wait(60) == 0
        finally:
            run.kill()


@pytest.mark.slow
def test_sigterm_stops_the_server_in_good_order(server):
    descendants = psutil.Process(server.process.pid).children(recursive=True)
    server.process.send_signal(signal.SIGTERM)
    assert server.process.wait(120) == 0
    assert server.log.read_text().endswith("once the last requests are answered\n")
    wait_until_gone(descendants)


@pytest.mark.slow
def test_the_server_fails_when_its_raylet_dies(server):
    descendants = psutil.Process(server.process.pid).children(recursive=True)
    next(each for each in descendants if each.name() == "raylet").kill()
    assert server.process.wait(120) == 1
    assert "raylet has died" in server.log.read_text()
    wait_until_gone(descendants)
