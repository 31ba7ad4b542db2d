"""Deciding whether files are the bundled sample, a public corpus or the user's private data.

A format proves nothing, because users can save their own conversations in any of them.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from corpora.corpus import Origin, most_private
from corpora.public import PUBLIC
from corpora.samples import SAMPLE_CHECKSUMS


def origin_of(files: Sequence[Path], fetched: Path | None) -> Origin:
    """One private file makes the whole corpus private."""
    origin: Origin = "sample"
    for file in files:
        origin = most_private(origin, _file_origin(file, fetched))
        if origin == "private":
            break
    return origin


def _file_origin(file: Path, fetched: Path | None) -> Origin:
    if not file.is_file():  # A pipe cannot be read a second time.
        return "private"
    with file.open("rb") as stream:
        checksum = hashlib.file_digest(stream, "sha256").hexdigest()
    if checksum in SAMPLE_CHECKSUMS:
        return "sample"
    for corpus in PUBLIC.values():
        in_folder = (
            fetched is not None and file.parent.resolve() == (fetched / corpus.name).resolve()
        )
        # Without a checksum to compare, a file is known by its name in the fetched folder.
        unpinned = file.name in corpus.files and corpus.files[file.name] is None
        if checksum in (*corpus.files.values(), *corpus.copies) or (in_folder and unpinned):
            return "public"
    return "private"
