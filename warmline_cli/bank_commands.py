"""`warmline bank`: reviewing the replies that a model may retrieve."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from corpora.errors import InputError
from warmline_cli.chat_command import Model, warn
from warmline_cli.printing import AsJson, print_result

if TYPE_CHECKING:
    from warmline.bundle.bundle import Bundle
    from warmline.listener.bank import Bank

bank = Typer(help="Review the replies that a model may retrieve.", no_args_is_help=True)
Workbook = Annotated[Path, Argument(help="An Excel workbook, named .xlsx.")]


@bank.command("export")
def export_bank(
    model: Model,
    file: Workbook,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a model's bank as a workbook to review."""
    from corpora.writing import check_target, save
    from warmline.listener.bank_workbook import workbook_of

    if file.suffix.lower() != ".xlsx":
        raise InputError(f"{file} would be an Excel workbook, so its name must end in .xlsx.")
    check_target(file, overwrite=force)
    _, current = _open(model)
    save(file, workbook_of(current.entries))
    print_result({"file": str(file), **_counts(current), "left_out": current.left_out}, as_json)


@bank.command("import")
def import_bank(
    model: Model,
    file: Workbook,
    reviewed_only: Annotated[
        bool, Option("--reviewed-only", help="Leave out the blank rows of the sheet Replies.")
    ] = False,
    mode: Annotated[
        str | None,
        Option(
            metavar="generated|retrieved",
            help="Change the default mode. A generator can repeat its training text to anyone.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Register a new version of a model with a reviewed bank, without retraining."""
    from warmline.listener.bank_workbook import read_review
    from warmline.listener.reply import MODES
    from warmline.listener.review import apply_review

    if mode is not None and mode not in MODES:
        raise InputError(f"--mode takes {' or '.join(MODES)}, not {mode!r}.")
    review = read_review(file)
    source, current = _open(model)
    new = apply_review(current, review, reviewed_only)
    if not new.entries:
        raise InputError(f"{file} keeps no replies. Set keep to yes for those that may be said.")
    if mode is not None:
        new = replace(new, mode=mode, mode_chosen=True)
    if new.default_mode == "generated" and source.provenance.origin == "private":
        warn(["This model generates its replies, and can repeat anything in your conversations."])
    result = _register(source, new)
    warn(new.warnings)
    print_result(result | _counts(new), as_json)


def _open(model: str) -> tuple["Bundle", "Bank"]:
    from warmline.listener.bank_migration import upgraded_bank
    from warmline.reference import find_bundle

    bundle = find_bundle(model)
    if not bundle.family.replies:
        raise InputError(f"{bundle.family.name} is a knowledge model, and has no replies.")
    return bundle, upgraded_bank(bundle)


def _counts(of: "Bank") -> dict[str, Any]:
    return {
        "replies": len(of.entries),
        "unreviewed": of.unreviewed,
        "held_back": of.held_back,
        "rejected": len(of.rejected),
        "mode": of.default_mode,
    }


def _register(source: "Bundle", new: "Bank") -> dict[str, Any]:
    """The weights are unchanged, so the new version keeps its source's metrics."""
    from warmline.home import cache_dir
    from warmline.listener.bank_migration import IMPORT_NOTE
    from warmline.listener.dictionaries import redact_dictionaries
    from warmline.listener.embeddings import write_embeddings
    from warmline.tracking.registry import CANDIDATE, CHAMPION, Registry
    from warmline.tracking.run import Run

    name, registry = source.family.name, Registry()
    origin = f"{name}/{source.version}" if source.version else "a folder"
    notes = [note for note in source.provenance.notes if not note.startswith(IMPORT_NOTE)]
    notes.append(
        f"{IMPORT_NOTE} into {origin}: {len(new.entries):,} replies, {new.held_back:,} held back."
    )
    cache_dir().mkdir(parents=True, exist_ok=True)
    with (
        Run(f"{name}-bank", {"bank_source": origin}) as run,
        tempfile.TemporaryDirectory(dir=cache_dir(), prefix="bundle-") as scratch,
    ):
        folder = Path(scratch) / "bundle"
        shutil.copytree(source.folder, folder, copy_function=shutil.copyfile)
        bundle = replace(source, folder=folder, provenance=replace(source.provenance, notes=notes))
        new.save(folder)
        write_embeddings(folder, new.entries)
        redact_dictionaries(bundle)
        bundle.seal()
        run.log_parameters({f"bank.{key}": value for key, value in _counts(new).items()})
        run.log_metrics(source.metrics)
        version = registry.register(bundle, run)
    champion = registry.champion(name)
    if champion and champion.number == source.version:
        registry.promote(version)
        alias = CHAMPION
    else:
        registry.set_alias(version, alias := CANDIDATE)
    return {"model": name, "version": version.number, "aliases": [alias]}
