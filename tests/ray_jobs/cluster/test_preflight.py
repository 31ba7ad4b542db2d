"""The checks before a job, and `warmline doctor`, on this machine alone."""

import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from ray_jobs.cluster.diagnostics import (
    NodeRequirements,
    check_disk_space,
    check_gpu_model,
    check_node,
)
from ray_jobs.cluster.services import free_port
from ray_jobs.options import JobOptions
from ray_jobs.train.plan import plan_job
from warmline.bundle.provenance import package_versions
from warmline.tracking.health import check_tracking
from warmline_cli.main import app

CUDA_13 = ["sm_75", "sm_80", "sm_86", "sm_90", "sm_100", "sm_120", "compute_120"]


@pytest.mark.parametrize(
    ("architectures", "capability", "expected"),
    [
        (CUDA_13, (7, 0), False),
        (CUDA_13, (8, 0), True),
        (CUDA_13, (8, 9), True),
        (CUDA_13, (13, 0), True),
        (["sm_70"], (7, 0), True),
        (["sm_70"], (8, 0), False),
        (["sm_86"], (8, 0), False),
        (["compute_70"], (8, 0), True),
        (["sm_100a"], (10, 3), False),
        ([], (8, 0), False),
    ],
)
def test_which_builds_have_kernels_for_a_card(architectures, capability, expected):
    result = check_gpu_model("GPU", capability, "2.13.0", architectures)
    assert result.status == ("ok" if expected else "failed")


def test_a_v100_is_told_which_torch_to_install():
    result = check_gpu_model("Tesla V100-SXM2-16GB", (7, 0), "2.13.0+cu130", CUDA_13)
    assert result.status == "failed"
    assert "'torch==2.13.0' --index-url https://download.pytorch.org/whl/cu126" in result.detail


def test_a_disk_fails_below_one_checkpoint_and_warns_below_a_runs_worth(tmp_path):
    free = shutil.disk_usage(tmp_path).free / 2**30
    folders = {"WARMLINE_HOME": tmp_path / "not" / "yet", "TMPDIR": tmp_path}
    for checkpoint, status in ((free / 100, "ok"), (free / 2, "warning"), (free * 2, "failed")):
        [result] = check_disk_space(folders, checkpoint)
        assert result.status == status
        assert "WARMLINE_HOME, TMPDIR" in result.detail


@pytest.mark.parametrize(
    ("driver_packages", "status"),
    [
        ({"torch": f"{package_versions()['torch'].partition('+')[0]}+cu999"}, "ok"),
        ({"transformers": "4.0.0"}, "warning"),
        ({"absent": "1.0"}, "failed"),
    ],
)
def test_a_nodes_packages_are_compared_with_the_drivers(driver_packages, status):
    [result] = check_node(NodeRequirements(), driver_packages, None)
    assert result.status == status


def test_a_node_without_the_base_model_is_told_where_to_put_it(tmp_path):
    _, result = check_node(NodeRequirements(models=(str(tmp_path),)), {}, None)
    assert result.status == "failed"
    assert "same path on every node" in result.detail


@pytest.mark.parametrize(("status", "words"), [(401, "MLFLOW_TRACKING_TOKEN"), (503, "HTTP 503")])
def test_a_server_that_refuses_is_asked_once(monkeypatch, status, words):
    requests = []

    class Refusing(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_error(status)

    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://me:hush@127.0.0.1:{server.server_port}")
        with pytest.raises(InputError, match=words) as refusal:
            check_tracking()
        server.shutdown()
    assert len(requests) == 1
    assert "hush" not in str(refusal.value)


def test_a_job_gives_every_failure_before_ray_starts(home, tmp_path, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{free_port()}")
    (tmp_path / "file").touch()
    options = JobOptions(preset="tiny", storage=str(tmp_path / "file" / "runs"))
    with pytest.raises(InputError) as refusal:
        plan_job("csd", options, load_corpus(sample_path("csd"), limit=2))
    storage, tracking = str(refusal.value).splitlines()
    assert "change --storage" in storage
    assert "check MLFLOW_TRACKING_URI" in tracking


def doctor(*arguments):
    result = CliRunner().invoke(app, ["doctor", "--json", "--preset", "tiny", *map(str, arguments)])
    report = json.loads(result.stdout)
    assert result.exit_code == (0 if report["ok"] else 1)
    return {check["check"]: check for check in report["checks"]}, report["ok"]


def test_the_doctor_passes_this_machine_and_leaves_nothing(home):
    checks, passed = doctor("--data", sample_path("csd"), "--accelerator", "cpu", "--workers", 2)
    assert passed
    assert checks.keys() >= {"nodes", "workers", "data", "storage", "mlflow", "disk"}
    assert "2 workers" in checks["workers"]["detail"]
    assert [path.name for path in home.rglob("*")] == ["runs"]


def test_the_doctor_goes_on_past_a_failure(home, tmp_path):
    checks, passed = doctor("--accelerator", "K9", "--data", tmp_path / "absent.txt")
    assert not passed
    failed = {name for name, check in checks.items() if check["status"] == "failed"}
    assert failed == {"workers", "data"}
    assert checks["mlflow"]["status"] == "ok"
