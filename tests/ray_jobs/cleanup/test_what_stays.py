"""What `forget` and `clean` must not delete. The store is real, and its bundles have no weights."""

import json
import shutil

import pytest

from corpora.errors import InputError
from corpora.loading import load_corpus
from ray_jobs.cluster.storage import Storage
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance, data_digests
from warmline.listener.bank import BANK_FILE, BankEntry
from warmline.tracking.lineage import MADE, UNKNOWN
from warmline.tracking.registry import Registry
from warmline.tracking.run import Run

SAID, REPLY = "我家门口有一棵老槐树，夏天全家都在树底下乘凉。", "那一定很舒服吧？"


@pytest.fixture
def hers(tmp_path):
    (tmp_path / "train.txt").write_text(f"王奶奶：{SAID}\n小李：{REPLY}", encoding="utf-8")
    return tmp_path / "train.txt"


@pytest.fixture
def add_version(store, tmp_path_factory):
    """Registers a model of a file, or else of public data, with this record as its bank."""

    def add(file=None, bank=None):
        provenance = Provenance(fingerprint="public", origin="public")
        folder = tmp_path_factory.mktemp("version") / "bundle"
        bundle = Bundle.write(folder, FAMILIES["csd"], provenance, lambda to: None)
        (folder / BANK_FILE).write_text(json.dumps(bank or {"entries": []}))
        bundle.write_manifest()
        with Run("csd", {"family": "csd"}) as run:
            run.log_digests(data_digests(file and load_corpus(file), [provenance]))
            return Registry().register(bundle, run)

    return add


def reviewed(*replies):
    return {"imported": True, "entries": [vars(BankEntry(r, reviewed=True)) for r in replies]}


def listed(result, kind="version"):
    return {item["name"]: item["reason"] for item in result["items"] if item["kind"] == kind}


def test_a_servers_experiment_and_what_a_link_leads_to_stay(store, home, warmline, hers, tmp_path):
    own = [home / "artifacts" / "2", home / "evaluations" / "mine", tmp_path / "documents"]
    for folder in own:
        folder.mkdir(parents=True)
    (link := home / "evaluations" / "evaluate-1").symlink_to(own[2])
    result = warmline("forget", hers, "--yes")
    assert listed(result, "files") == {str(link): UNKNOWN}
    assert all(folder.is_dir() for folder in own) and not link.exists()
    assert f"Delete what is in {own[2]} yourself" in " ".join(result["warnings"])


def test_other_peoples_runs_in_a_shared_storage_stay(store, warmline, hers, tmp_path):
    Storage(str(shared := tmp_path / "shared")).write("theirs", {"run_id": "a" * 32, "result": 1})
    (checkpoint := shared / "theirs" / "checkpoints" / "weights").parent.mkdir()
    checkpoint.touch()
    assert warmline("clean", "--storage", shared, "--yes")["items"] == []
    result = warmline("forget", hers, "--storage", shared, "--yes")
    assert result["warnings"][0].startswith(f"{shared}/theirs cannot be checked")
    assert checkpoint.exists()


def test_a_copy_of_a_home_deletes_nothing_of_the_original(
    home, warmline, add_version, hers, tmp_path, monkeypatch
):
    add_version(hers)
    monkeypatch.setenv("WARMLINE_HOME", str(shutil.copytree(home, tmp_path / "copy")))
    for command in (["forget", hers], ["clean"]):
        with pytest.raises(InputError, match="was copied or moved"):
            warmline(*command, "--yes")


def test_a_public_bank_of_format_1_may_share_her_words(warmline, add_version, hers):
    add_version(bank={"entries": [{"text": REPLY, "cues": [SAID]}]})
    add_version(hers, reviewed("真好。"))
    result = warmline("forget", hers, "--yes")
    assert listed(result) == {"csd/2": MADE}
    assert result["warnings"][0].startswith("csd/2 has a reviewed bank")
    assert list(map(str, Registry().all_versions())) == ["csd/1"]


def test_a_model_of_only_short_conversations_does_not_pass_for_public(warmline, add_version, hers):
    hers.write_text("王奶奶：我得了肺癌。\n小李：我陪您。", encoding="utf-8")
    add_version(hers)
    assert listed(warmline("forget", hers)) == {"csd/1": UNKNOWN}


def test_clean_keeps_a_reviews_last_copy_and_what_a_run_elsewhere_continues(warmline, add_version):
    for bank in (reviewed("真好。"), reviewed("真好。", "后来呢？"), None, None):
        add_version(bank=bank)
    Run("stopped", {"family": "csd", "storage": "s3://bucket"}).log_parameters({"init": "csd/3"})
    assert listed(warmline("clean")).keys() == {"csd/1", "csd/4"}
    assert listed(warmline("clean", "--keep=csd/4", "--yes")).keys() == {"csd/1"}
    with pytest.raises(InputError, match="'csd4' is not one"):
        warmline("clean", "--keep=csd4", "--yes")
