"""Small model-written corpora, so that every command runs with nothing to download."""

from pathlib import Path

from corpora.errors import InputError


def sample_path(family: str) -> Path:
    """The folder of the sample for a model family, such as ``csd`` or ``dcks``."""
    folder = Path(__file__).parent / family
    if not folder.is_dir():
        raise InputError(f"There is no bundled sample for {family!r}. Give --data.")
    return folder
