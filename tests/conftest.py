"""Fixtures for the whole suite. Heavy imports stay inside them, so that the tests of `models` and
`warmline.training` run on a machine that has only torch and transformers."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

# Otherwise a Ray call outside a session starts a default Ray, which calls the clouds' metadata
# addresses. Ray reads this when it is imported, so no fixture can set it.
os.environ["RAY_ENABLE_AUTO_CONNECT"] = "0"
# Tests run side by side. Spinning threads and low-priority Ray workers would then starve.
os.environ |= {"OMP_WAIT_POLICY": "PASSIVE", "OMP_NUM_THREADS": "1", "RAY_worker_niceness": "0"}


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory):
    """No test may reach the developer's own registry or cluster."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARMLINE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("MLFLOW_DISABLE_TELEMETRY", "true")
        own = [
            name for name in os.environ if name.startswith("WARMLINE_") and name != "WARMLINE_HOME"
        ]
        for name in ("RAY_ADDRESS", "MLFLOW_TRACKING_URI", "OPENAI_BASE_URL", *own):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty WARMLINE_HOME, and so an empty registry."""
    monkeypatch.setenv("WARMLINE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def empty_home(tmp_path_factory):
    """Making a store takes seconds, and copying one does not. It has no experiment yet."""
    from mlflow import MlflowClient

    folder = tmp_path_factory.mktemp("empty")
    MlflowClient(f"sqlite:///{folder}/mlflow.db").search_experiments()
    return folder


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public corpora are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def command():
    """Runs `warmline ARGUMENTS` in its own process, and checks its exit status."""

    def run(*arguments, status=0, env=None, **options):
        done = subprocess.run(
            [sys.executable, "-P", "-m", "warmline_cli", *map(str, arguments)],
            env=os.environ | {"PYTHONPATH": str(ROOT)} | (env or {}),
            capture_output=True,
            text=True,
            timeout=900,
            **options,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def csd_bundle(tmp_path_factory):
    """A tiny CSD that has learnt `tests.tiny_csd.CONVERSATIONS` by heart. Do not change it."""
    from tests.tiny_csd import memorised
    from warmline.bundle.bundle import Bundle
    from warmline.bundle.families import FAMILIES
    from warmline.bundle.provenance import Provenance
    from warmline.listener.bank import Bank

    def fill(folder):
        memorised().save(folder / "model")
        Bank("zh", "generated", mode_chosen=True).save(folder)

    return Bundle.write(
        tmp_path_factory.mktemp("bundles") / "csd",
        FAMILIES["csd"],
        Provenance(preset="tiny", data="four test conversations"),
        fill,
    )


@pytest.fixture(scope="session")
def mlflow_port(tmp_path_factory):
    from tests.mlflow_relay import mlflow_server

    with mlflow_server(tmp_path_factory.mktemp("mlflow")) as port:
        yield port


@pytest.fixture
def relay(mlflow_port, home, monkeypatch):
    """MLFLOW_TRACKING_URI, as a line to a real server that the test can cut and mend."""
    from tests.mlflow_relay import Relay

    line = Relay(mlflow_port)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{line.port}")
    yield line
    line.close()


@pytest.fixture
def service(monkeypatch):
    """What `api:NAME` reaches."""
    from tests.chat_service import chat_service

    with chat_service() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
        yield server
