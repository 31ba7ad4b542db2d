"""`warmline models` and `promote`."""

from typing import Annotated

from typer import Argument

from corpora.errors import InputError
from warmline.bundle.families import FAMILIES
from warmline.model_lookup import find_version
from warmline.printing import AsJson, print_json, print_result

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
