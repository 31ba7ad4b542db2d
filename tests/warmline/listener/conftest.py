import shutil
from dataclasses import replace

import pytest

from tests.tiny_csd import CONVERSATIONS
from warmline.listener.bank_building import build_bank


@pytest.fixture(scope="session")
def public_bundle(csd_bundle, tmp_path_factory):
    """`csd_bundle`, as if its conversations were public, with a bank of their replies."""
    folder = shutil.copytree(csd_bundle.folder, tmp_path_factory.mktemp("public_bundle") / "csd")
    build_bank(CONVERSATIONS, "zh", "public").save(folder)
    public = replace(csd_bundle.provenance, origin="public")
    bundle = replace(csd_bundle, folder=folder, provenance=public)
    bundle.write_manifest()
    return bundle
