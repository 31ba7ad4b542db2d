"""Warmline's packages `models` and `corpora` have names that users' own projects also use."""

from importlib.util import find_spec
from pathlib import Path


def refuse_shadowed_packages() -> None:
    """Name the package that hides ours, before an import fails on a missing submodule."""
    for name, marker_file in (("models", "responder.py"), ("corpora", "conversation.py")):
        spec = find_spec(name)
        folders = list(spec.submodule_search_locations or []) if spec else []
        if spec and not any((Path(folder) / marker_file).exists() for folder in folders):
            raise ImportError(
                f"Warmline's package `{name}` is hidden by {spec.origin or folders[0]}. Rename "
                "that, run Python with -P or from another folder, or use the `warmline` command."
            )
