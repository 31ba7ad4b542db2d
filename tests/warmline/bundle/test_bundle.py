import json
import shutil

import pytest

import warmline
from warmline.bundle.bundle import MANIFEST, Bundle
from warmline.bundle.provenance import Provenance


@pytest.fixture
def copy(csd_bundle, tmp_path):
    return shutil.copytree(csd_bundle.folder, tmp_path / "copy")


def test_a_file_cut_short_is_named(copy):
    (copy / "model" / "decoder.safetensors").write_bytes(b"half")
    with pytest.raises(warmline.InputError, match=r"not whole: model/decoder\.safetensors"):
        warmline.load(copy)


def test_a_newer_format_asks_for_an_upgrade(copy):
    record = json.loads((copy / MANIFEST).read_text(encoding="utf-8"))
    (copy / MANIFEST).write_text(json.dumps(record | {"format_version": 99}))
    with pytest.raises(warmline.InputError, match="newer Warmline"):
        warmline.load(copy)


def test_a_failed_write_leaves_nothing(csd_bundle, tmp_path):
    def fill(folder):
        (folder / "half").touch()
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        Bundle.write(tmp_path / "bundle", csd_bundle.family, Provenance(), fill)
    assert list(tmp_path.iterdir()) == []


def test_what_is_not_a_model_is_explained(home, tmp_path):
    for model, message in (
        ("cds", "Did you mean 'csd'"),
        (tmp_path, "has no warmline.json"),
        ("csd", "Run `warmline train csd`"),
    ):
        with pytest.raises(warmline.InputError, match=message):
            warmline.load(model)
