"""SHA-256 of a bundle's files. A process reads a file again only once it has changed."""

import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from hashlib import file_digest
from pathlib import Path

# A file's times move in ticks, so they may not show a second change to a file that is this new.
_TICK_SECONDS = 2


def checksums(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """hashlib releases the interpreter's lock, so the files are read side by side."""
    files = {name: folder / name for name in names}
    with ThreadPoolExecutor(4) as pool:
        return dict(zip(files, pool.map(_checksum, files.values()), strict=True))


def _checksum(file: Path) -> str:
    found = file.stat()
    if time.time() - found.st_ctime < _TICK_SECONDS:
        return _read(file)
    state = found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
    return _remembered(file, state)


@lru_cache(maxsize=1024)
def _remembered(file: Path, state: tuple[int, ...]) -> str:
    return _read(file)


def _read(file: Path) -> str:
    with file.open("rb") as stream:
        return file_digest(stream, "sha256").hexdigest()
