"""What `warmline cluster` refuses, and how it keeps tokens. The cluster drill runs it in full."""

import stat
import tempfile
from pathlib import Path

import pytest
import requests

from corpora.errors import InputError
from ray_jobs.cluster import launch, tokens
from ray_jobs.cluster.environment import local_environment
from ray_jobs.cluster.launch import Ports
from ray_jobs.cluster.services import free_port
from ray_jobs.cluster.storage import Storage, without_credentials
from tests.ray_jobs.processes import assert_all_end

# This address is reserved for documentation, so no machine has it. Nothing is sent to it.
ELSEWHERE = "203.0.113.9"


@pytest.fixture(autouse=True)
def token_file(home, tmp_path, monkeypatch):
    monkeypatch.delenv("RAY_AUTH_TOKEN", raising=False)
    monkeypatch.setenv("RAY_AUTH_TOKEN_PATH", str(tmp_path / "token"))
    return tmp_path / "token"


@pytest.mark.parametrize(
    ("host", "cause"),
    [
        ("localhost", "localhost is a loopback address"),
        ("0.0.0.0", "not an address of this machine"),
        (ELSEWHERE, "not an address of this machine"),
    ],
)
def test_a_head_needs_an_address_that_workers_can_reach(host, cause):
    with pytest.raises(InputError, match=cause):
        launch.start_network_head(host, "/shared", Ports())


@pytest.mark.parametrize(
    ("storage", "cause"),
    [
        (None, "Several machines need --storage"),
        ("gs://bucket/runs?scheme=http", "cannot read options or keys"),
        ("s3://key:secret@bucket/runs", "cannot read options or keys"),
    ],
)
def test_a_head_needs_storage_that_ray_and_mlflow_can_both_use(storage, cause):
    with pytest.raises(InputError, match=cause):
        launch.start_network_head(ELSEWHERE, storage, Ports())


@pytest.mark.parametrize("head", ["", ":6379", "head:port", "head:70000", "http://head:6379"])
def test_a_worker_needs_an_address(head):
    with pytest.raises(InputError, match="is not a head's address"):
        launch.join_head(head)


def test_a_worker_without_a_token_is_told_how_to_get_it_and_makes_none(token_file):
    with pytest.raises(InputError, match="warmline cluster join head:7000 --token-stdin"):
        launch.join_head("head:7000")
    assert not token_file.exists()


@pytest.mark.slow
def test_a_failed_ssh_is_not_taken_for_a_token(command):
    done = command("cluster", "join", "localhost", "--token-stdin", input="", status=2)
    assert "Standard input holds no token" in done.stderr


def test_a_head_makes_one_private_token(token_file):
    token = tokens.ensure_ray_token()
    assert tokens.ensure_ray_token() == token == token_file.read_text() and len(token) == 64
    assert stat.S_IMODE(token_file.stat().st_mode) == 0o600


def test_joining_leaves_the_users_own_token_alone(token_file, home):
    token_file.write_text("mine\n")
    variables = tokens.token_variables("the-heads")
    kept = home / "cluster" / "token"
    assert variables == {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN_PATH": str(kept)}
    assert (kept.read_text(), stat.S_IMODE(kept.stat().st_mode)) == ("the-heads", 0o600)
    assert tokens.find_ray_token() == "mine"


def test_mlflow_has_a_lasting_private_token_that_is_not_rays():
    token = tokens.ensure_mlflow_token()
    assert token == tokens.ensure_mlflow_token() != tokens.ensure_ray_token()
    assert stat.S_IMODE(tokens.mlflow_token_file().stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "uri", ["http://me:secret@head:5000/mlflow", "http://a:b@secret@head:5000/mlflow?key=secret"]
)
def test_an_address_is_shown_without_its_secrets(uri):
    assert without_credentials(uri) == "http://head:5000/mlflow"


def test_a_storage_that_cannot_be_used_is_named_without_its_keys():
    with pytest.raises(InputError, match="unknown://bucket/runs cannot be used") as refusal:
        Storage("unknown://key:secret@bucket/runs")
    assert "secret" not in str(refusal.value)


def test_a_node_cannot_declare_more_cpus_than_it_can_start_processes_for():
    with pytest.raises(InputError, match="Lower --cpus"):
        launch.start_local_head(Ports(), cpus=1_000_000)


@pytest.mark.slow
def test_a_local_head_prints_no_token_and_its_mlflow_asks_for_one(token_file, monkeypatch):
    with tempfile.TemporaryDirectory(dir="/tmp") as temp_dir:  # Socket paths must be short.
        monkeypatch.setenv("RAY_TMPDIR", temp_dir)
        try:
            head = launch.start_local_head(Ports(free_port(), free_port(), free_port()), cpus=0)
            processes = [service.process() for service in (launch.RAY, launch.MLFLOW)]
            processes += processes[0].children(recursive=True)
            mlflow_token = Path(head["mlflow_token"]).read_text()
            url = f"{head['mlflow']}/api/2.0/mlflow/registered-models/search"
            client = requests.Session()
            client.trust_env = False  # No proxy may come between.
            assert client.get(url).status_code == 401
            assert client.get(url, auth=("anyone", mlflow_token)).status_code == 200
        finally:
            stopped = launch.stop()
        assert not Path(temp_dir, "ray", "ray_current_cluster").exists()
    assert mlflow_token not in str(head) and token_file.read_text() not in str(head)
    assert stopped == ["ray", "mlflow"]
    assert_all_end(processes)


def test_rays_temporary_folder_is_inside_one_that_no_other_account_can_enter(tmp_path, monkeypatch):
    shared = tmp_path / "shared"
    shared.mkdir()
    shared.chmod(0o1777)
    monkeypatch.setenv("RAY_TMPDIR", str(shared))
    folder = Path(local_environment()["RAY_TMPDIR"])
    assert (folder.parent, stat.S_IMODE(folder.stat().st_mode)) == (shared, 0o700)

    monkeypatch.setenv("RAY_TMPDIR", str(folder))
    assert local_environment()["RAY_TMPDIR"] == str(folder)

    monkeypatch.setenv("RAY_TMPDIR", str(shared))
    folder.chmod(0o777)
    with pytest.raises(InputError, match="only this account"):
        local_environment()
