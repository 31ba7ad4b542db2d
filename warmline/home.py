"""Where Warmline keeps its state. Nothing here makes a folder."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("WARMLINE_HOME"):
        return Path(chosen).expanduser().resolve()
    from platformdirs import user_data_path

    return user_data_path("warmline", appauthor=False)


def corpora_dir() -> Path:
    """The corpora that ``warmline fetch`` downloaded."""
    return home() / "corpora"


def cache_dir() -> Path:
    """What can be deleted at any time, at the cost of making it again."""
    return home() / "cache"
