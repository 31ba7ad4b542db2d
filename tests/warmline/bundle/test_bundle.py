import json

import pytest

import warmline
from warmline.bundle import checksums
from warmline.bundle.bundle import MANIFEST, Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.model_lookup import find_bundle


@pytest.fixture
def folder(tmp_path):
    def fill(partial):
        (partial / "model").mkdir()
        (partial / "model" / "decoder.safetensors").write_bytes(b"weights!")

    return Bundle.write(tmp_path / "bundle", FAMILIES["csd"], Provenance(), fill).folder


def test_a_file_cut_short_is_named(folder):
    (folder / "model" / "decoder.safetensors").write_bytes(b"half")
    with pytest.raises(warmline.InputError, match=r"not whole: model/decoder\.safetensors"):
        find_bundle(folder)


def test_a_file_with_half_its_bytes_zeroed_is_named_and_an_unchanged_one_is_read_once(
    folder, monkeypatch
):
    monkeypatch.setattr(checksums, "_TIMESTAMP_RESOLUTION_SECONDS", 0)
    Bundle.open(folder)
    with monkeypatch.context() as patch:
        patch.delattr(checksums, "file_sha256")
        Bundle.open(folder)
    weights = folder / "model" / "decoder.safetensors"
    with weights.open("r+b") as stream:
        half = stream.seek(weights.stat().st_size // 2)
        stream.write(bytes(half))
    with pytest.raises(warmline.InputError, match=r"not whole: model/decoder\.safetensors"):
        Bundle.open(folder)


SAMPLE = "the bundled csd sample (model-written and model-labelled)"


def of_version_1(folder, **provenance):
    manifest = {"format_version": 1, "family": "csd", "metrics": {}, "files": {}}
    (folder / MANIFEST).write_text(json.dumps(manifest | {"provenance": provenance}))
    return Bundle.open(folder).provenance


@pytest.mark.parametrize(
    ("data", "licences", "init", "origin"),
    [
        (SAMPLE, ["Apache-2.0"], None, "sample"),
        (SAMPLE, ["Apache-2.0"], f"csd/2, trained on {SAMPLE}", "private"),
        ("xdailydialog", ["CC BY-NC-SA 4.0"], None, "public"),
        ("xdailydialog", [], None, "private"),
        ("visits", ["CC BY-NC-SA 4.0"], None, "private"),
    ],
)
def test_an_older_bundle_is_private_when_in_doubt(tmp_path, data, licences, init, origin):
    provenance = of_version_1(tmp_path, data=data, licences=licences, init=init)
    assert (provenance.origin, provenance.data) == (origin, data)


def test_an_older_bundles_untrained_classifiers_are_known_by_its_settings(tmp_path):
    for epochs, count in ((0, 3), (1, 0)):
        provenance = of_version_1(
            tmp_path, settings={"classifier": {"schedule": {"epochs": epochs}}}
        )
        assert len(provenance.untrained_labels) == count


def test_neither_the_card_nor_the_manifest_names_private_data(tmp_path):
    provenance = Provenance(data="Edna Marsh", init="csd/1, trained on Edna Marsh")
    Bundle.write(tmp_path / "bundle", FAMILIES["csd"], provenance, lambda _: None)
    for file in (tmp_path / "bundle").iterdir():
        text = file.read_text(encoding="utf-8")
        assert "Edna" not in text and "csd/1, trained on private data" in text


def test_a_newer_format_asks_for_an_upgrade(folder):
    manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
    (folder / MANIFEST).write_text(json.dumps(manifest | {"format_version": 99}))
    with pytest.raises(warmline.InputError, match="newer Warmline"):
        find_bundle(folder)


def test_a_failed_write_leaves_nothing(tmp_path):
    def fill(folder):
        (folder / "half").touch()
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        Bundle.write(tmp_path / "bundle", FAMILIES["csd"], Provenance(), fill)
    assert list(tmp_path.iterdir()) == []


def test_what_is_not_a_model_is_explained(tmp_path):
    for model, message in (
        ("cds", "Did you mean 'csd'"),
        (tmp_path, "has no warmline.json"),
    ):
        with pytest.raises(warmline.InputError, match=message):
            find_bundle(model)
