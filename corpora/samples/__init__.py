"""Model-written corpora, so that every command runs with nothing to download."""

from pathlib import Path

from corpora.errors import InputError

SAMPLES = Path(__file__).resolve().parent
# A file that a user adds to a sample, or edits, is private, so the samples are known by SHA-256.
# In this folder, `sha256sum csd/* dcks/* > checksums.txt` brings them up to date.
SAMPLE_CHECKSUMS = set((SAMPLES / "checksums.txt").read_text(encoding="ascii").split()[::2])


def sample_path(family: str) -> Path:
    """Return the folder of the sample for a model family, such as ``csd`` or ``dcks``."""
    folder = SAMPLES / family
    if not folder.is_dir():
        raise InputError(f"There is no bundled sample for {family!r}. Give --data.")
    return folder
