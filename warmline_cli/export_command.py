"""`warmline export`."""

import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument

from corpora.errors import InputError
from corpora.files import atomic_folder
from warmline.bundle.bundle import Bundle
from warmline.model_lookup import find_bundle
from warmline.printing import AsJson, print_result
from warmline_cli.chat_command import Model


def export(
    model: Model,
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    as_json: AsJson = False,
) -> None:
    """Write a model's bundle, which replies by itself, offline, from anywhere."""
    folder = folder.resolve()
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder} exists already. Give a new or empty folder.")
    bundle = find_bundle(model)
    if folder.is_relative_to(bundle.folder):
        raise InputError(f"{folder} lies inside the bundle itself.")
    try:
        with atomic_folder(folder) as partial:
            # Modes are not copied, so that the user's umask decides who can load it.
            for path in sorted(bundle.folder.rglob("*")):
                copy = partial / path.relative_to(bundle.folder)
                if path.is_dir():
                    copy.mkdir()
                else:
                    shutil.copyfile(path, copy)
            Bundle.open(partial)  # This verifies the copy.
            if folder.exists():
                shutil.copymode(folder, partial)
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error}") from None
    print_result({"bundle": str(folder)}, as_json)
