"""`warmline models`, `promote` and `export`."""

import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument

from corpora.errors import InputError
from corpora.files import atomic_folder
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.model_lookup import find_bundle, find_version
from warmline.printing import AsJson, print_json, print_result
from warmline_cli.chat_command import Model

_HEADLINE_METRICS = ("/perplexity", "/bits_per_character", "/bleu_2", "_accuracy")


def models(as_json: AsJson = False) -> None:
    """List the registered versions, with their aliases and scores."""
    from warmline.tracking.registry import Registry

    registry = Registry()
    versions = [version for name in FAMILIES for version in registry.versions(name)]
    if as_json:
        rows = [
            {
                "model": version.name,
                "version": version.number,
                "aliases": version.aliases,
                "run_id": version.run_id,
                "metrics": registry.metrics(version),
            }
            for version in versions
        ]
        print_json(rows)
        return
    if not versions:
        print("No model has been trained yet. Try `warmline train csd`.")
    for version in versions:
        metrics = registry.metrics(version).items()
        scores = ", ".join(f"{k} {v:z.2f}" for k, v in metrics if k.endswith(_HEADLINE_METRICS))
        print(f"{version!s:<9} {','.join(version.aliases):<10} {scores}".rstrip())


def promote(
    model: Annotated[str, Argument(help="csd/VERSION or csd@ALIAS.")], as_json: AsJson = False
) -> None:
    """Make a version the champion, whatever its scores. This is also how to roll back."""
    from warmline.tracking.registry import Registry

    if (version := find_version(model)) is None:
        raise InputError(f"{model!r} is not a registered version. `warmline models` lists them.")
    registry = Registry()
    registry.bundle(version)  # This refuses a damaged bundle before a server tries to load it.
    previous = registry.promote(version)
    print_result({"champion": str(version), "was": previous and str(previous)}, as_json)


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
