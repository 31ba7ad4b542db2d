"""One `warmline serve` for this folder's tests, with a tiny model of each family."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

HERE = Path(__file__).parent
_running = ExitStack()


def pytest_runtest_teardown(nextitem):
    """A session's fixture would keep this Ray running beside those of later tests."""
    if nextitem is None or "server" not in nextitem.fixturenames:
        _running.close()


class _Carer(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.told.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()


@pytest.fixture(scope="session")
def _started():
    return {}


@pytest.fixture
def server(_started, tmp_path_factory, csd_bundle):
    """Its `api`, `process`, `home`, `log`, `ray_logs` and what the webhook was `told`."""
    if _started.get("server") and _started["server"].process.returncode is not None:
        # An earlier test stopped it on purpose.
        _running.close()
    if not _started:
        _running.callback(_started.clear)
        # If it does not start, the later tests fail at once.
        _started["server"] = None
        _started["server"] = _start(tmp_path_factory.mktemp("serve"), csd_bundle)
    assert _started["server"], "the server did not start: see the first failure"
    return _started["server"]


@pytest.fixture
def api(server):
    return server.api


def _start(folder, csd_bundle):
    import psutil

    from ray_jobs.cluster.services import free_port
    from tests.serve_apps.service import ALERTS_FILE, Endpoint, eventually, promote
    from tests.tiny_dcks import dcks_bundle

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARMLINE_HOME", str(folder / "home"))
        promote(csd_bundle)
        promote(dcks_bundle(folder / "dcks"))

    carer = _running.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), _Carer))
    carer.told = []
    threading.Thread(target=carer.serve_forever, daemon=True).start()
    _running.callback(carer.shutdown)
    (folder / "alerts.yaml").write_text(ALERTS_FILE)

    api = Endpoint(free_port(), "a-key-for-tests")
    options = f"--port {api.port} --queue 12 --max-replicas 1 --gpus 0 --json"
    options += " --origin https://care.example.org"
    environment = os.environ | {
        "PYTHONPATH": str(HERE.parents[1]),
        "WARMLINE_HOME": str(folder / "home"),
        "WARMLINE_API_KEY": api.key,
        "WARMLINE_ALERTS": "alerts.yaml",
        "WARMLINE_ALERT_WEBHOOK": f"http://127.0.0.1:{carer.server_port}/",
    }
    out, log = folder / "out", folder / "log"
    process = subprocess.Popen(
        [sys.executable, "-P", HERE / "faulty_server.py", "serve", *options.split()],
        cwd=folder,
        env=environment,
        stdout=_running.enter_context(out.open("w")),
        stderr=_running.enter_context(log.open("w")),
    )
    _running.callback(_interrupt, process, log)
    eventually(lambda: out.read_text().endswith("\n") or process.poll() is not None)
    assert process.poll() is None, log.read_text()
    words = (word for child in psutil.Process(process.pid).children() for word in child.cmdline())
    ray_logs = next(word for word in words if word.startswith("--log_dir=")).partition("=")[2]
    return SimpleNamespace(
        api=api,
        process=process,
        home=folder / "home",
        log=log,
        ray_logs=Path(ray_logs),
        told=carer.told,
        announced=json.loads(out.read_text()),
    )


def _interrupt(process, log):
    if process.returncode is not None:
        return
    process.send_signal(signal.SIGTERM)
    try:
        assert process.wait(120) == 0, log.read_text()
    finally:
        process.kill()
