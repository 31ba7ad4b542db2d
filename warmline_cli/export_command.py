"""`warmline export`."""

import logging
import shutil
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from corpora.errors import InputError
from corpora.files import atomic_folder
from warmline.bundle.bundle import Bundle
from warmline.bundle.card import export_card
from warmline.model_lookup import find_bundle
from warmline.printing import AsJson, print_result
from warmline_cli.chat_command import Model

log = logging.getLogger("warmline")


def export(
    model: Model,
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    as_json: AsJson = False,
    format: Annotated[
        Literal["bundle", "hf"],
        Option(help="hf is a stock transformers folder, without the alerts and checks."),
    ] = "bundle",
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
            (_copy if format == "bundle" else _save_pretrained)(bundle, partial)
            if folder.exists():
                shutil.copymode(folder, partial)
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error}") from None
    print_result({format: str(folder)}, as_json)


def _copy(bundle: Bundle, folder: Path) -> None:
    # Modes are not copied, so that the user's umask decides who can load it.
    for path in sorted(bundle.folder.rglob("*")):
        copy = folder / path.relative_to(bundle.folder)
        if path.is_dir():
            copy.mkdir()
        else:
            shutil.copyfile(path, copy)
    Bundle.open(folder)  # This verifies the copy.


def _save_pretrained(bundle: Bundle, folder: Path) -> None:
    if not bundle.provenance.settings.get("decoder", {}).get("chat_template"):
        raise InputError(
            "Only a model of `warmline train csd --preset chat` can be exported as hf. "
            "The others cannot reply without Warmline's code."
        )
    from models.csd.export import save_pretrained

    save_pretrained(bundle.load_model(), folder)
    (folder / "README.md").write_text(export_card(bundle.provenance), encoding="utf-8")
    if bundle.provenance.origin == "private":
        log.warning("This model learnt from private conversations, and can repeat them to anyone.")
