"""Downloading a public corpus into the folder where ``--data NAME`` finds it."""

import tarfile
import tempfile
from pathlib import Path

from corpora.errors import InputError, did_you_mean
from corpora.public import PUBLIC, Download, PublicCorpus

RETRIES = 3


def public_corpus(name: str) -> PublicCorpus:
    if name.lower() not in PUBLIC:
        raise InputError(
            f"{name!r} is not a corpus that can be fetched.{did_you_mean(name, PUBLIC)} "
            f"They are: {', '.join(PUBLIC)}."
        )
    return PUBLIC[name.lower()]


def fetch_corpus(corpus: PublicCorpus, fetched: Path) -> Path:
    """The corpus's folder appears, or replaces an older copy, only once it is complete."""
    target = fetched / corpus.name
    try:
        fetched.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=fetched, prefix=".fetching-") as scratch:
            folder = Path(scratch, "complete")
            folder.mkdir()
            for download in corpus.downloads:
                for file in _download(download, Path(scratch, "downloads"), target):
                    file.rename(folder / file.name)
            if target.exists():
                target.rename(Path(scratch, "replaced"))
            folder.rename(target)
    except OSError as error:
        raise InputError(f"{target} cannot be written: {error.strerror}.") from None
    return target


def _download(download: Download, scratch: Path, target: Path) -> list[Path]:
    import pooch
    import requests

    name, url = download.name, download.url
    source = pooch.Pooch(scratch, "", {name: download.sha256}, {name: url}, RETRIES)
    try:
        if not download.members:
            return [Path(source.fetch(name, progressbar=True))]
        unpacked = source.fetch(name, pooch.Untar(), progressbar=True)
    except (requests.RequestException, ValueError, tarfile.TarError) as error:
        raise InputError(
            f"{url} could not be downloaded: {error}\nIf this machine is offline, or its network "
            f"needs a login, download the corpus elsewhere and put its files in {target}."
        ) from None
    files = {Path(file).name: Path(file) for file in unpacked}
    if missing := [member for member in download.members if member not in files]:
        raise InputError(f"{name} lacks {', '.join(missing)}.")
    return [files[member] for member in download.members]
