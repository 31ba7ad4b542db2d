import subprocess
import sys

import pytest

from corpora.files import atomic_folder
from tests.conftest import ROOT

KILLED_MIDWAY = """
import os, pathlib, sys
from corpora.files import atomic_folder
with atomic_folder(pathlib.Path(sys.argv[1])) as partial:
    (partial / "half").write_text("of it")
    os.kill(os.getpid(), 9)
"""


def test_an_error_leaves_nothing(tmp_path):
    with pytest.raises(OSError, match="full"), atomic_folder(tmp_path / "bundle") as partial:
        (partial / "half").touch()
        raise OSError("the disk is full")
    assert not list(tmp_path.iterdir())


def test_what_a_killed_process_left_is_not_the_folder_and_is_cleared_by_the_next(tmp_path):
    folder, others = tmp_path / "模型 [1]", tmp_path / ".notes.partial"
    others.mkdir()
    (others / "kept").touch()
    subprocess.run([sys.executable, "-c", KILLED_MIDWAY, folder], cwd=ROOT, check=False)
    assert not folder.exists()
    assert len(list(tmp_path.glob("*/half"))) == 1
    with atomic_folder(folder) as partial:
        (partial / "whole").touch()
    assert sorted(tmp_path.glob("*/*")) == [others / "kept", folder / "whole"]


def test_a_living_writer_is_left_alone(tmp_path):
    with atomic_folder(tmp_path / "bundle") as slow:
        (slow / "weights").touch()
        with pytest.raises(KeyboardInterrupt), atomic_folder(tmp_path / "bundle"):
            raise KeyboardInterrupt
    assert (tmp_path / "bundle" / "weights").exists()
