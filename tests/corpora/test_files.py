import os
import stat
import subprocess
import sys

import pytest

from corpora.files import atomic_file, atomic_folder, build_once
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


def test_a_replaced_file_keeps_its_mode_and_survives_a_failed_write(tmp_path):
    file, link = tmp_path / ("长" * 80), tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    with atomic_file(link) as partial:
        partial.write_text("new")
    with pytest.raises(OSError, match="full"), atomic_file(file) as partial:
        partial.write_text("half")
        raise OSError("the disk is full")
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("new", 0o600)
    assert link.is_symlink() and set(tmp_path.iterdir()) == {file, link}


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with atomic_file(pipe) as target:
        assert target == pipe
    assert pipe.is_fifo()


def test_a_folder_is_built_only_once(tmp_path):
    for name in ("first", "second"):
        folder = build_once(tmp_path / "a" / "b", lambda new, name=name: (new / name).touch())
    assert [file.name for file in folder.iterdir()] == ["first"]
