"""What the lab's commands refuse, and how they keep the token. The cluster drill runs them."""

import stat
from pathlib import Path

import pytest

from corpora.errors import InputError
from ray_jobs.cluster import access, lab
from ray_jobs.cluster.environment import local_environment
from ray_jobs.cluster.launch import Ports

# Reserved for documentation, so no machine's own. Nothing is sent to it.
ELSEWHERE = "203.0.113.9"


@pytest.fixture(autouse=True)
def token_file(home, tmp_path, monkeypatch):
    monkeypatch.delenv("RAY_AUTH_TOKEN", raising=False)
    monkeypatch.setenv("RAY_AUTH_TOKEN_PATH", str(tmp_path / "token"))
    return tmp_path / "token"


@pytest.mark.parametrize(
    ("host", "cause"),
    [
        ("localhost", "localhost is 127.0.0.1, which is out of other machines' reach"),
        ("0.0.0.0", "not an address of this machine"),
        (ELSEWHERE, "not an address of this machine"),
    ],
)
def test_a_head_needs_an_address_that_workers_can_reach(host, cause):
    with pytest.raises(InputError, match=cause):
        lab.start_head(host, "/shared", Ports())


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
        lab.start_head(ELSEWHERE, storage, Ports())


@pytest.mark.parametrize("head", ["", ":6379", "head:port", "head:70000", "http://head:6379"])
def test_a_worker_needs_an_address(head):
    with pytest.raises(InputError, match="is not a head's address"):
        lab.join_head(head)


def test_a_worker_without_a_token_is_told_how_to_get_it_and_makes_none(token_file):
    with pytest.raises(InputError, match="warmline cluster join head:7000 --token-stdin"):
        lab.join_head("head:7000")
    assert not token_file.exists()


def test_a_failed_ssh_is_not_taken_for_a_token(command):
    done = command("cluster", "join", "localhost", "--token-stdin", input="", status=2)
    assert "Standard input holds no token" in done.stderr


def test_a_head_makes_one_private_token(token_file):
    token = access.head_token()
    assert access.head_token() == token == token_file.read_text() and len(token) == 64
    assert stat.S_IMODE(token_file.stat().st_mode) == 0o600


def test_joining_leaves_the_users_own_token_alone(token_file, home):
    token_file.write_text("mine\n")
    variables = access.token_variables("the-heads")
    kept = home / "cluster" / "token"
    assert variables == {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN_PATH": str(kept)}
    assert (kept.read_text(), stat.S_IMODE(kept.stat().st_mode)) == ("the-heads", 0o600)
    assert access.own_token() == "mine"


def test_mlflow_has_a_lasting_private_token_that_is_not_rays():
    token = access.mlflow_token()
    assert token == access.mlflow_token() != access.head_token()
    assert stat.S_IMODE(access.mlflow_token_file().stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "uri", ["http://me:secret@head:5000/mlflow", "http://a:b@secret@head:5000/mlflow?key=secret"]
)
def test_an_address_is_shown_without_its_secrets(uri):
    assert access.without_credentials(uri) == "http://head:5000/mlflow"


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
