"""The SHA-256 of a bundle's files. A process reads a file again only if it has changed."""

import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from corpora.files import file_sha256

# Timestamps are coarse, so they may not show a second change to a file that is this new.
_TIMESTAMP_RESOLUTION_SECONDS = 2


def checksums(folder: Path, names: Iterable[str]) -> dict[str, str]:
    files = {name: folder / name for name in names}
    with ThreadPoolExecutor(4) as pool:  # hashlib releases the GIL.
        return dict(zip(files, pool.map(_checksum, files.values()), strict=True))


def _checksum(file: Path) -> str:
    stat = file.stat()
    if time.time() - stat.st_ctime < _TIMESTAMP_RESOLUTION_SECONDS:
        return file_sha256(file)
    return _cached_checksum(file, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)


@lru_cache(maxsize=1024)
def _cached_checksum(file: Path, *cache_key: int) -> str:
    return file_sha256(file)
