import shutil
from dataclasses import replace

import pytest

from tests.tiny_csd import CONVERSATIONS, memorised
from warmline.listener.bank import write_bank


@pytest.fixture(autouse=True)
def _no_operator(monkeypatch):
    """No test may call the developer's own webhook."""
    for name in ("WARMLINE_ALERTS", "WARMLINE_ALERT_WEBHOOK"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def banked(csd_bundle, tmp_path_factory):
    """`csd_bundle`, with a bank of the replies that it has learnt."""
    folder = shutil.copytree(csd_bundle.folder, tmp_path_factory.mktemp("banked") / "csd")
    write_bank(folder, CONVERSATIONS, memorised(), "zh")
    bundle = replace(csd_bundle, folder=folder)
    bundle.seal()
    return bundle
