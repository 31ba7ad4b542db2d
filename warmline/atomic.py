"""Making a folder so that nobody ever sees half of it, and so that no half is left for good."""

import errno
import fcntl
import os
import shutil
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4
from zlib import crc32

_SUFFIX = ".partial"


@contextmanager
def atomic_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder beside ``folder``, and rename it once its files are on the disk."""
    with scratch_folder(folder.parent, folder.name, mode=0o777) as partial:
        yield partial
        sync_folder(partial)
        partial.rename(folder)
        _sync(folder.parent)


def sync_folder(folder: Path) -> None:
    """Flush all that it holds. After a power cut, an unflushed file may be there but all zeros."""
    for path in (*folder.rglob("*"), folder):
        if not path.is_symlink():
            _sync(path)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    except OSError as error:
        # Some network file systems cannot flush a folder.
        if error.errno != errno.EINVAL or not path.is_dir():
            raise
    finally:
        os.close(handle)


@contextmanager
def scratch_folder(parent: Path, label: str, mode: int = 0o700) -> Iterator[Path]:
    """A folder that lasts for the block. If its process is killed, the next of its label clears it.

    Its owner holds a lock on it, which the kernel frees however the owner ends.
    """
    # On a network disk, one machine may not see another's locks.
    prefix = f".{label}.{crc32(socket.gethostname().encode()):08x}."
    folder = parent / f"{prefix}{uuid4().hex[:8]}{_SUFFIX}"
    folder.mkdir(mode, parents=True)
    try:
        with _locked(folder):
            _clear_abandoned(parent, prefix)
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _clear_abandoned(parent: Path, prefix: str) -> None:
    for folder in parent.glob(f".*{_SUFFIX}"):
        with suppress(OSError):  # another user's, or cleared by another process just now
            # An empty one may be so new that its owner has yet to lock it.
            if folder.name.startswith(prefix) and any(folder.iterdir()):
                with _locked(folder) as abandoned:
                    if abandoned:
                        shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[bool]:
    """False if another holds the lock, or the file system has none."""
    handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        held = False
        with suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            held = True
        yield held
    finally:
        os.close(handle)
