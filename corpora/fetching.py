"""Downloading a public corpus into the folder where ``--data NAME`` finds it."""

import hashlib
import http.client
import shutil
import tarfile
import tempfile
import time
import urllib.error
import urllib.request
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from corpora.errors import InputError, did_you_mean
from corpora.limits import MAX_FILE_BYTES
from corpora.public import PUBLIC, Download, PublicCorpus

# Called with a file's name, the bytes so far, and its size if the server gave one.
Progress = Callable[[str, int, int | None], None]

# Seconds to wait before each new attempt.
PAUSES = (1.0, 3.0, 9.0)
TIMEOUT_SECONDS = 30
_TOO_LARGE = f"is over the limit of {MAX_FILE_BYTES // 2**20} MiB."


class FetchError(InputError):
    """A download failed, and nothing of it was kept."""


def public_corpus(name: str) -> PublicCorpus:
    if name.lower() not in PUBLIC:
        raise InputError(
            f"{name!r} is not a corpus that can be fetched.{did_you_mean(name, PUBLIC)} "
            f"They are: {', '.join(PUBLIC)}."
        )
    return PUBLIC[name.lower()]


def fetch_corpus(corpus: PublicCorpus, fetched: Path, progress: Progress = lambda *_: None) -> Path:
    """The corpus's folder appears, or replaces an older copy, only once it is complete."""
    target = fetched / corpus.name
    try:
        fetched.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=fetched, prefix=".fetching-") as scratch:
            folder = Path(scratch, corpus.name)
            folder.mkdir()
            for download in corpus.downloads:
                file = folder / download.url.rpartition("/")[2]
                _download(download, file, target, progress)
                if download.members:
                    _unpack(file, download.members)
            if target.exists():
                target.rename(Path(scratch, ".replaced"))
            folder.rename(target)
    except OSError as error:
        raise FetchError(f"{target} cannot be written: {error.strerror}.") from None
    return target


def _download(download: Download, file: Path, target: Path, progress: Progress) -> None:
    for pause in (*PAUSES, None):
        try:
            digest = _transfer(download.url, file, progress)
            break
        except (OSError, http.client.HTTPException) as error:
            status = error.code if isinstance(error, urllib.error.HTTPError) else None
            if pause is None or (status and status < 500 and status not in (408, 429)):
                raise FetchError(
                    f"{download.url} could not be downloaded: {error}. If this machine is "
                    f"offline, download the corpus elsewhere and put its files in {target}."
                ) from None
            time.sleep(pause)
    if download.sha256 not in (None, digest):
        raise FetchError(
            f"{download.url} has the checksum {digest}, not {download.sha256}. "
            "The file has changed or was damaged on the way, so it was not kept."
        )


def _transfer(url: str, file: Path, progress: Progress) -> str:
    digest, done = hashlib.sha256(), 0
    with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response, file.open("wb") as out:
        if response.headers.get_content_type() == "text/html":
            raise FetchError(f"{url} gave a web page, not data. Does the network need a login?")
        size = response.length
        while chunk := response.read(2**16):
            done += len(chunk)
            if max(done, size or 0) > MAX_FILE_BYTES:
                raise FetchError(f"{url} {_TOO_LARGE}")
            out.write(chunk)
            digest.update(chunk)
            progress(file.name, done, size)
    if not done or done < (size or 0):
        raise http.client.HTTPException(f"the connection closed after {done:,} bytes")
    return digest.hexdigest()


def _unpack(file: Path, wanted: tuple[str, ...]) -> None:
    """Copy out the wanted files under names of ours, so that no path in the archive is used."""
    missing = set(wanted)
    try:
        with tarfile.open(file) as archive:
            for member in archive:
                name = PurePosixPath(member.name).name
                if member.size > MAX_FILE_BYTES:
                    raise FetchError(f"{name} in {file.name} {_TOO_LARGE}")
                if name in missing and member.isfile() and (source := archive.extractfile(member)):
                    with source, file.with_name(name).open("wb") as out:
                        shutil.copyfileobj(source, out)
                    missing.remove(name)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise FetchError(f"{file.name} is not a sound archive: {error}.") from None
    if missing:
        raise FetchError(f"{file.name} lacks {', '.join(sorted(missing))}.")
    file.unlink()
