"""A registry behind a server, whose bundles are not on this machine's disk."""

import pytest

from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.tracking.registry import Registry
from warmline.tracking.run import Run

pytestmark = pytest.mark.slow


def test_a_bundle_is_downloaded_once_and_again_if_it_is_damaged(relay, home, tmp_path):
    def fill(folder):
        (folder / "model").mkdir()
        (folder / "model" / "weights").write_bytes(b"intact")

    registry = Registry()
    with Run("served") as run:
        bundle = Bundle.write(tmp_path / "bundle", FAMILIES["comet"], Provenance(), fill)
        version = registry.register(bundle, run)

    copy = registry.bundle(version)
    assert copy.folder.is_relative_to(home / "cache") and copy.version == version.number
    (copy.folder / "mark").touch()
    assert (registry.bundle(version).folder / "mark").exists()

    (copy.model_folder / "weights").write_bytes(bytes(6))
    assert (registry.bundle(version).model_folder / "weights").read_bytes() == b"intact"
