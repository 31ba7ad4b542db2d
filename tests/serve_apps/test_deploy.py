"""Deploying to a cluster of two nodes, where only the head has the registry."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import requests
import yaml

from ray_jobs.cluster.services import free_port
from tests.serve_apps.service import (
    ALERTS_FILE,
    BELL,
    Endpoint,
    eventually,
    promote,
)

pytestmark = [pytest.mark.slow, pytest.mark.drill]
ROOT = Path(__file__).parents[2]


@pytest.fixture
def cluster(home, tmp_path):
    """The dashboard's address, and the variables with which to join."""
    port = free_port()
    with subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("two_nodes.py"), str(port)],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        joining = json.loads(next(line for line in process.stdout if line.startswith("{")))
        yield f"http://127.0.0.1:{port}", joining
        process.communicate()


def is_up(api):
    try:
        return api.http("GET", "/healthz").status_code == 200
    except requests.ConnectionError:
        return False


def test_a_services_life_on_a_cluster(cluster, home, csd_bundle, command, tmp_path):
    dashboard, joining = cluster
    api = Endpoint(free_port())
    promote(csd_bundle)

    config = yaml.safe_load((ROOT / "serve_apps" / "serve.yaml").read_text())
    config["http_options"]["port"] = api.port
    # Reserving a CPU puts the replica on the node that is not the head.
    config["applications"][0]["args"] |= {"cpus": 1, "max_replicas": 1}
    (tmp_path / "serve.yaml").write_text(yaml.safe_dump(config))
    serve = Path(sys.executable).with_name("serve")
    subprocess.run(
        [serve, "deploy", tmp_path / "serve.yaml", "--address", dashboard],
        env=os.environ | joining,
        check=True,
    )
    eventually(lambda: is_up(api))
    assert api.chat().json()["warmline"]["version"] == 1
    assert len(list(home.glob("cache/served/*/warmline.json"))) == 1
    assert api.http("GET", "/v1/models", {"Host": "care.example.org"}).status_code == 403

    promote(csd_bundle)
    (tmp_path / "alerts.yaml").write_text(ALERTS_FILE)
    secrets = {"WARMLINE_API_KEY": "a-key", "WARMLINE_ALERTS": str(tmp_path / "alerts.yaml")}
    result = json.loads(command("deploy", "--json", env=joining | secrets).stdout)
    assert (result["models"], result["page"]) == (["csd/2"], f"{api.url}/")
    assert len(list(home.glob("cache/served/*/warmline.json"))) == 2
    assert api.chat().status_code == 401
    api.key = "a-key"
    (tmp_path / "alerts.yaml").unlink()

    # This one passes its trial, and then finds no node with room.
    failed = command("deploy", "csd/1", "--cpus", 64, "--wait", 2, status=2, env=joining)
    assert "the last one is still serving" in failed.stderr and "warning: The" not in failed.stderr
    why = api.chat(BELL).json()["warmline"]
    assert (why["version"], why["alert"]) == (2, "medical")
    assert Endpoint(api.port).chat().status_code == 401

    command("deploy", "--stop", env=joining)
    eventually(lambda: not is_up(api))
