"""`warmline serve` exits when its Ray dies, and obeys SIGTERM while it is stuck in Ray."""

import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from ray_jobs.cluster.services import free_port
from tests.serve_apps.service import wait_until_gone

ROOT = Path(__file__).parents[3]
# This is `warmline serve` without its models, which are slow to load.
SERVING = """
import sys, time
from ray import serve
from ray_jobs.serve.local import private_ray
from serve_apps.settings import ServeSettings

with private_ray(ServeSettings()):
    serve.start(http_options={"port": int(sys.argv[1])})
    print("ready", flush=True)
    while True:
        serve.status()
        time.sleep(0.1)
"""
# With the signal masked, the main thread ignores it, as it does in a Ray call that never returns.
BLOCKED = """
import signal, threading
from ray_jobs.serve import watchdog

watchdog._SHUTDOWN_SECONDS = 0
with watchdog.Watchdog(drain_seconds=0):
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    print(flush=True)
    threading.Event().wait()
"""


def test_sigterm_is_obeyed_while_the_main_thread_is_blocked():
    with subprocess.Popen([sys.executable, "-c", BLOCKED], cwd=ROOT, stdout=subprocess.PIPE) as run:
        try:
            run.stdout.readline()
            run.send_signal(signal.SIGTERM)
            assert run.wait(60) == 0
        finally:
            run.kill()


@pytest.mark.slow
def test_the_server_exits_1_and_leaves_no_process_when_its_raylet_dies(home, tmp_path):
    command, log = [sys.executable, "-c", SERVING, str(free_port())], tmp_path / "log"
    with (
        log.open("w") as stderr,
        subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=stderr) as run,
    ):
        try:
            assert b"ready\n" in run.stdout, log.read_text()
            descendants = psutil.Process(run.pid).children(recursive=True)
            next(process for process in descendants if process.name() == "raylet").kill()
            assert run.wait(120) == 1
        finally:
            run.terminate()
    assert "raylet has died" in log.read_text()
    wait_until_gone(descendants)
