"""The watchdog without Ray. tests/serve_apps/test_running_server.py kills a real raylet."""

import signal
import subprocess
import sys
from pathlib import Path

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
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", BLOCKED], cwd=root, stdout=subprocess.PIPE) as run:
        try:
            run.stdout.readline()
            run.send_signal(signal.SIGTERM)
            assert run.wait(60) == 0
        finally:
            run.kill()
