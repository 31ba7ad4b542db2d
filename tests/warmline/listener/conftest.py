import shutil
from dataclasses import replace

import pytest

from tests.tiny_csd import CONVERSATIONS
from warmline.listener.bank_building import build_bank


@pytest.fixture(autouse=True)
def _no_operator(monkeypatch):
    """No test may call the developer's own webhook."""
    for name in ("WARMLINE_ALERTS", "WARMLINE_ALERT_WEBHOOK"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def banked(csd_bundle, tmp_path_factory):
    """`csd_bundle`, as if its conversations were public, with a bank of their replies."""
    folder = shutil.copytree(csd_bundle.folder, tmp_path_factory.mktemp("banked") / "csd")
    build_bank(CONVERSATIONS, "zh", "public").save(folder)
    public = replace(csd_bundle.provenance, origin="public")
    bundle = replace(csd_bundle, folder=folder, provenance=public)
    bundle.seal()
    return bundle
