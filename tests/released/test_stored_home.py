"""What release 0.1.0 stored opens whole. `make_home.py` packed it with that release's code."""

import json
import stat

import pytest

import warmline
from corpora.conversation import Turn
from models.responder import Request
from tests.released.home import unpack_home
from warmline.listener.bank_migration import open_bank
from warmline.model_lookup import find_bundle
from warmline.tracking.champion import migrate_promoted_by
from warmline.tracking.registry import Registry
from warmline_cli.export_command import export
from warmline_cli.registry_commands import models

pytestmark = pytest.mark.slow


@pytest.fixture
def expected(home):
    """What that release read back from each version in the home, which is unpacked here."""
    unpack_home(home)
    return json.loads((home / "expected.json").read_bytes())


def test_every_version_is_listed_and_computes_what_it_did(expected, home, capsys):
    stored = {file: file.read_bytes() for file in home.glob("artifacts/**/*") if file.is_file()}
    models(as_json=True)
    listed = json.loads(capsys.readouterr().out)
    assert [row["aliases"] for row in listed] == [[], ["candidate", "champion"], ["champion"]]
    assert all(row["metrics"] == {"test/perplexity": 9.0} for row in listed)
    assert stat.S_IMODE(home.stat().st_mode) == 0o700

    for name, released in expected.items():
        bundle = find_bundle(name)
        request = Request((Turn("speaker", released["said"]),), 0, candidates=(released["answer"],))
        (response,) = bundle.load_model().respond([request])
        # DCKS's knowledge model runs in int8, whose beams differ from one kind of CPU to another.
        tolerance = 0.05 if response.knowledge else 1e-3
        assert response.likelihoods[0].nll == pytest.approx(released["nll"], rel=tolerance)
        assert response.heard == released["heard"]
        assert set(released["bank"]) <= {entry.text for entry in open_bank(bundle).entries}
    assert [find_bundle(n).provenance.origin for n in expected] == ["private", "private", "sample"]
    assert all(file.read_bytes() == content for file, content in stored.items())


def test_its_champions_reply_exported_and_through_mlflow(expected, home, tmp_path, monkeypatch):
    import mlflow

    export("csd", tmp_path / "out")
    released = expected["csd/2"]
    assert (
        warmline.load(tmp_path / "out").reply(released["said"], seed=0).text == released["answer"]
    )
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{home}/mlflow.db")
    (answer,) = mlflow.pyfunc.load_model("models:/dcks@champion").predict(["I lost my keys."])
    assert answer["reply"]


def test_who_promoted_each_champion_is_inferred(expected):
    registry = Registry()
    for name, promoter in (("csd", "person"), ("dcks", "job")):
        migrate_promoted_by(registry, name)
        assert registry.promoted_by(registry.champion(name)) == promoter
