"""A registry behind a server, whose bundles are not on this machine's disk."""

import pytest

from warmline.tracking.registry import Registry
from warmline.tracking.run import Run

pytestmark = pytest.mark.slow


def test_a_bundle_is_downloaded_whole_and_only_once(mlflow_port, home, csd_bundle, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{mlflow_port}")
    registry = Registry()
    with Run("served") as run:
        version = registry.register(csd_bundle, run)

    copy = registry.bundle(version)
    assert copy.folder.is_relative_to(home / "cache") and copy.version == version.number
    for file in csd_bundle.folder.rglob("*.safetensors"):
        assert (copy.folder / file.relative_to(csd_bundle.folder)).read_bytes() == file.read_bytes()

    (copy.folder / "mark").touch()
    assert (registry.bundle(version).folder / "mark").exists()

    damaged = copy.folder / "model" / "decoder.safetensors"
    whole = damaged.read_bytes()
    damaged.write_bytes(bytes(len(whole)))
    registry.bundle(version)
    assert damaged.read_bytes() == whole
