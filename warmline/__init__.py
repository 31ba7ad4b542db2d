"""Warmline trains, tunes and serves models that listen well.

>>> warmline.load("csd").reply("我想家了。").text  # doctest: +SKIP
"""

from pathlib import Path
from typing import TYPE_CHECKING

from warmline.shadowing import refuse_shadowed_packages

refuse_shadowed_packages()

from corpora.errors import InputError  # noqa: E402

if TYPE_CHECKING:
    from warmline.listener.listener import Listener

__all__ = ["InputError", "load"]
__version__ = "0.1.0"


def load(model: str | Path, *, device: str = "cpu", precision: str = "fp32") -> "Listener":
    """Open ``csd`` (its champion), ``csd@ALIAS``, ``csd/VERSION`` or a bundle's folder.

    A ``precision`` of ``int8`` replies faster on an x86 CPU, and a little differently.
    The listener withholds private replies as a server does: see docs/listener.md.
    """
    from warmline.listener.listener import Listener
    from warmline.model_lookup import find_bundle

    return Listener(find_bundle(model), device=device, precision=precision)
