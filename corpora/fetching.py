"""Downloading a public corpus into the folder where ``--data NAME`` finds it."""

import tarfile
from pathlib import Path

from corpora.errors import InputError, did_you_mean
from corpora.files import atomic_folder, scratch_folder
from corpora.public import CHECKSUMS_FILE, PUBLIC, Download, PublicCorpus, file_sha256

RETRIES = 3


def public_corpus(name: str) -> PublicCorpus:
    if name.lower() not in PUBLIC:
        raise InputError(
            f"{name!r} is not a corpus that can be fetched.{did_you_mean(name, PUBLIC)} "
            f"They are: {', '.join(PUBLIC)}."
        )
    return PUBLIC[name.lower()]


def fetch_corpus(corpus: PublicCorpus, fetched: Path) -> Path:
    """Download a corpus. Its folder appears, or replaces an older one, only when complete."""
    target = fetched / corpus.name
    try:
        with scratch_folder(fetched, "downloads") as scratch, atomic_folder(target) as folder:
            for download in corpus.downloads:
                for file in _download(download, scratch, target):
                    file.rename(folder / file.name)
            checksums = "\n".join(map(file_sha256, folder.iterdir()))
            (folder / CHECKSUMS_FILE).write_text(checksums)
            if target.exists():
                target.rename(scratch / "replaced")
    except OSError as error:
        raise InputError(f"{target} cannot be written: {error.strerror}.") from None
    return target


def _download(download: Download, scratch: Path, target: Path) -> list[Path]:
    import pooch
    import requests

    url, name = download.url, download.url.rpartition("/")[2]
    source = pooch.Pooch(scratch, "", {name: download.sha256}, {name: url}, retry_if_failed=RETRIES)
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
