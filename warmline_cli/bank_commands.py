"""`warmline bank`: reviewing the replies that a model may retrieve."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from corpora.errors import InputError
from corpora.files import scratch_folder
from warmline.printing import AsJson, print_notices, print_result
from warmline_cli.chat_command import Model

if TYPE_CHECKING:
    from warmline.bundle.bundle import Bundle
    from warmline.listener.bank import Bank

bank = Typer(help="Review the replies that a model may retrieve.", no_args_is_help=True)
WorkbookFile = Annotated[Path, Argument(help="An Excel workbook, named .xlsx.")]


@bank.command("export")
def export_bank(
    model: Model,
    file: WorkbookFile,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a model's bank as a workbook to review."""
    from corpora.writing import check_target, write_user_file
    from warmline.listener.bank_workbook import review_workbook

    if file.suffix.lower() != ".xlsx":
        raise InputError(f"{file} would be an Excel workbook, so its name must end in .xlsx.")
    check_target(file, overwrite=force)
    source, current = _open_bank(model)
    write_user_file(file, review_workbook(current.entries, source.labels))
    print_result({"file": str(file), **_counts(current), "left_out": current.left_out}, as_json)


@bank.command("import")
def import_bank(
    model: Model,
    file: WorkbookFile,
    reviewed_only: Annotated[
        bool, Option("--reviewed-only", help="Drop your replies whose keep cell is blank.")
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
    source, current = _open_bank(model)
    reviewed = apply_review(current, read_review(file, source.labels), reviewed_only)
    if not reviewed.entries:
        raise InputError(f"{file} keeps no replies. Set keep to yes for those that may be said.")
    if mode is not None:
        reviewed = replace(reviewed, mode=mode, mode_chosen=True)
    if reviewed.default_mode == "generated" and source.provenance.origin == "private":
        risk = "This model generates its replies, and can repeat anything in your conversations."
        print_notices("warning", [risk])
    result = _register(source, reviewed)
    print_notices("warning", reviewed.warnings)
    print_result(result | _counts(reviewed), as_json)


def _open_bank(model: str) -> tuple["Bundle", "Bank"]:
    from warmline.listener.bank_migration import upgraded_bank
    from warmline.model_lookup import find_bundle

    bundle = find_bundle(model)
    if not bundle.family.replies:
        raise InputError(f"{bundle.family.name} is a knowledge model, and has no replies.")
    return bundle, upgraded_bank(bundle)


def _counts(bank: "Bank") -> dict[str, Any]:
    return {
        "replies": len(bank.entries),
        "unreviewed": sum(not entry.reviewed for entry in bank.entries),
        "held_back": bank.held_back,
        "rejected": len(bank.rejected),
        "mode": bank.default_mode,
    }


def _register(source: "Bundle", bank: "Bank") -> dict[str, Any]:
    """Register a copy with the reviewed bank. Its weights, and so its metrics, are the same."""
    from warmline.home import cache_dir
    from warmline.listener.bundling import copy_with_bank
    from warmline.tracking.registry import CANDIDATE, CHAMPION, Registry
    from warmline.tracking.run import Run

    family, registry = source.family.name, Registry()
    source_name = source.name if source.version else "a folder"
    with (
        Run(f"{family}-bank", {"bank_source": source_name}) as run,
        scratch_folder(cache_dir(), "bundle") as scratch,
    ):
        bundle = copy_with_bank(source, bank, scratch / "bundle", source_name)
        run.log_parameters({f"bank.{key}": value for key, value in _counts(bank).items()})
        run.log_metrics(source.metrics)
        version = registry.register(bundle, run)
    registry.set_alias(version, CANDIDATE)
    aliases, champion = [CANDIDATE], registry.champion(family)
    if champion and champion.number == source.version:
        registry.promote(version)
        aliases.append(CHAMPION)
    return {"model": family, "version": version.number, "aliases": aliases}
