"""Atomic writes: a file or a folder appears whole or not at all, even after a power cut."""

import errno
import fcntl
import hashlib
import os
import shutil
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4
from zlib import crc32

_SUFFIX = ".partial"


@contextmanager
def atomic_file(file: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces ``file`` when the block ends without an error."""
    if file.exists() and not file.is_file():
        yield file  # A pipe or a device must not be replaced by a regular file.
        return
    file = file.resolve()
    with scratch_folder(file.parent, file.name) as scratch:
        partial = scratch / file.name
        yield partial
        if file.exists():
            # Transcripts are private, so a file that is replaced keeps who may read it.
            shutil.copymode(file, partial)
        _fsync(partial)
        partial.replace(file)
    _fsync(file.parent)


@contextmanager
def atomic_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which becomes ``folder`` when the block ends without an error."""
    with scratch_folder(folder.parent, folder.name, mode=0o777) as partial:
        yield partial
        sync(partial)
        partial.rename(folder)
        _fsync(folder.parent)


def build_once(folder: Path, fill: Callable[[Path], object]) -> Path:
    """Return ``folder``, which ``fill`` writes if it is missing. Other processes wait for that."""
    from filelock import FileLock  # It imports asyncio, which would slow every command's start.

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            with atomic_folder(folder) as partial:
                fill(partial)
    return folder


@contextmanager
def scratch_folder(parent: Path, label: str, mode: int = 0o700) -> Iterator[Path]:
    """Yield a temporary folder in ``parent``, which is created if it is missing.

    If the process is killed, the next call with the same label deletes what it left. A folder in
    use is told apart by its lock, which the kernel releases however the process ends.
    """
    # The name holds the host because one machine may not see another's locks on a network disk.
    prefix = f".{label[:50]}.{crc32(socket.gethostname().encode()):08x}."
    folder = parent / f"{prefix}{uuid4().hex[:8]}{_SUFFIX}"
    folder.mkdir(mode, parents=True)
    try:
        with _try_lock(folder):
            _delete_abandoned(parent, prefix)
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def is_abandoned(scratch: Path) -> bool:
    """Whether the process that made this scratch folder has ended."""
    # It may be another user's, or another process just deleted it.
    with suppress(OSError):
        # An empty folder may be so new that its process has not locked it yet.
        if any(scratch.iterdir()):
            with _try_lock(scratch) as is_free:
                return is_free
    return False


def file_sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def sync(path: Path) -> None:
    """Flush a file, or a folder with all its contents, and the entry that names it, to the disk.

    After a power cut, a file that was not flushed may exist and hold only zeros.
    """
    for entry in (*path.rglob("*"), path, path.parent):
        if not entry.is_symlink():
            _fsync(entry)


def _fsync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        # Some network file systems cannot flush a folder.
        if error.errno != errno.EINVAL or not path.is_dir():
            raise
    finally:
        os.close(descriptor)


def _delete_abandoned(parent: Path, prefix: str) -> None:
    for folder in parent.glob(f".*{_SUFFIX}"):
        if folder.name.startswith(prefix) and is_abandoned(folder):
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _try_lock(folder: Path) -> Iterator[bool]:
    """Yield False if another process holds the lock, or if the file system has no locks."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        is_locked = False
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_locked = True
        yield is_locked
    finally:
        os.close(descriptor)
