"""Where Warmline keeps its state, which only its owner may read."""

import logging
import os
import stat
from pathlib import Path

from corpora.errors import InputError

log = logging.getLogger("warmline")


def home() -> Path:
    """The home's path. Code that writes there must call ``ensure_private_home`` instead."""
    if variable := os.environ.get("WARMLINE_HOME"):
        return Path(variable).expanduser().resolve()
    from platformdirs import user_data_path

    return user_data_path("warmline", appauthor=False)


def ensure_private_home() -> Path:
    """Create the home if it is missing, close it to other accounts, and return it.

    Closing the top folder covers every file that a library writes below it, whatever its mode.
    """
    folder = home()
    advice = "Set WARMLINE_HOME to a folder of your own."
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        mode = stat.S_IMODE(folder.stat().st_mode)
        # Closing a folder such as /tmp would break every other program that uses it.
        if mode & stat.S_ISVTX and mode & stat.S_IWOTH:
            raise InputError(f"{folder} is shared by all accounts. {advice}")
        if mode & 0o077:
            folder.chmod(mode & ~0o077)
            log.info("%s is now readable by its owner alone.", folder)
    except OSError as error:
        raise InputError(
            f"{folder} cannot be made Warmline's private home: {error.strerror}. {advice}"
        ) from None
    return folder


def corpora_dir() -> Path:
    """The folder of the corpora that ``warmline fetch`` downloads. It may not exist."""
    return home() / "corpora"


def cache_dir() -> Path:
    """The folder for files that can be deleted at any time, since they can be made again."""
    return ensure_private_home() / "cache"
