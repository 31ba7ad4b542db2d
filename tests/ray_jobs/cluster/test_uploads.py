"""What `ray up` and `ray job submit --working-dir .` send from the project's folder."""

import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml
from ray._private.runtime_env.packaging import create_package
from ray.autoscaler._private.command_runner import SSHCommandRunner

ROOT = Path(__file__).parents[3]
PRIVATE = [
    "visits.txt",
    "notes",
    "residents.py",
    "replies.xlsx",
    ".env",
    "transcripts/王奶奶.txt",
    "transcripts/models/one.py",
    "transcripts/2026/March 3/Mary.txt",
    "corpora/visits.jsonl",
    "corpora/Mary Jones",
    "corpora/Mary Smith/monday.txt",
    "corpora/visits/monday.csv",
    "corpora/samples/csd/ours.txt",
    "models/ours/bank.json",
    "benchmarks/data/ours.tsv",
]
# A cluster has no use for these.
NOT_SENT = ("tests/", "docs/", "deploy/", ".ci/", ".gitignore", "cluster", "benchmarks/results/")
needs_rsync = pytest.mark.skipif(not shutil.which("rsync"), reason="rsync is not installed")


@pytest.fixture(scope="module")
def product():
    """The files that a cluster needs. Add a new data file to .rayignore and to cluster.yaml."""
    listed = subprocess.run(["git", "ls-files"], cwd=ROOT, capture_output=True, text=True)
    if listed.returncode:
        pytest.skip("this is not a git checkout")
    return {
        name
        for name in listed.stdout.splitlines()
        if not name.startswith(NOT_SENT)
        and not name.endswith((".sh", ".gitattributes"))
        and ("/" in name or name == "README.md" or not name.endswith(".md"))
    }


@pytest.fixture(scope="module")
def project(product, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name in (*product, *PRIVATE):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not (folder / name).exists():
            (folder / name).touch()
    for rules in ROOT.glob(".*ignore"):
        shutil.copy(rules, folder)
    return folder


def rsync(source: str, target: Path) -> set[str]:
    """Copy locally, with the filters that Ray makes of cluster.yaml. Returns the files sent."""
    config = yaml.safe_load((ROOT / "cluster.yaml").read_text())
    filters = SSHCommandRunner._create_rsync_filter_args(None, config)
    subprocess.run(["rsync", "-a", *filters, source, f"{target}/"], check=True)
    return {str(file.relative_to(target)) for file in target.rglob("*") if file.is_file()}


@needs_rsync
def test_ray_up_sends_the_product_and_nothing_else(project, product, tmp_path):
    assert rsync(f"{project}/", tmp_path / "head") == product
    assert not list(tmp_path.rglob("*Mary*"))
    assert rsync(f"{tmp_path}/head/", tmp_path / "worker") == product


@needs_rsync
def test_rays_own_files_and_a_folder_that_the_user_names_are_still_sent(project, tmp_path):
    (tmp_path / "auth_token").touch()
    assert rsync(f"{tmp_path}/auth_token", tmp_path / "token") == {"auth_token"}
    sent = rsync(f"{project}/transcripts/", tmp_path / "data")
    assert sent == {"王奶奶.txt", "models/one.py", "2026/March 3/Mary.txt"}


def test_a_working_dir_holds_the_product_and_nothing_else(project, product, tmp_path):
    create_package(str(project), tmp_path / "job.zip", include_gitignore=True)
    names = ZipFile(tmp_path / "job.zip").namelist()
    assert {name for name in names if not name.endswith("/")} == product
    assert not [name for name in names if "Mary" in name]
