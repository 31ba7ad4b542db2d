"""Finding the bundle that a MODEL argument names: `csd`, `csd@ALIAS`, `csd/2` or a folder."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from corpora.errors import InputError, did_you_mean
from warmline.bundle.bundle import MANIFEST, Bundle
from warmline.bundle.families import FAMILIES

if TYPE_CHECKING:
    from warmline.tracking.registry import Version

_REGISTERED = re.compile(r"(?P<name>[a-z]+)(?:@(?P<alias>[\w-]+)|/(?P<version>\d+))?")


def find_version(model: str | Path) -> "Version | None":
    """The registered version that ``model`` names, or None if it is no registered name."""
    match = _REGISTERED.fullmatch(model) if isinstance(model, str) else None
    if not match or match["name"] not in FAMILIES:
        return None
    from warmline.tracking.registry import Registry

    return Registry().find(match["name"], match["alias"], match["version"])


def find_bundle(model: str | Path) -> Bundle:
    """A registered name wins over a folder of the same name; write ``./csd`` for the folder."""
    if version := find_version(model):
        from warmline.tracking.registry import Registry

        return Registry().bundle(version)
    folder = Path(model).expanduser()
    if not folder.is_dir():
        raise InputError(
            f"{str(model)!r} is not a model. Give {' or '.join(FAMILIES)}, NAME@ALIAS, "
            f"NAME/VERSION or a folder that holds {MANIFEST}.{did_you_mean(str(model), FAMILIES)}"
        )
    return Bundle.open(folder)
