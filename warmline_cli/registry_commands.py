"""`warmline models` and `promote`."""

from warmline.model_lookup import find_bundle, find_version
from warmline.printing import AsJson, print_json, print_result
from warmline_cli.chat_command import Model

_HEADLINE_METRICS = ("/perplexity", "/bits_per_character", "/bleu_2", "_accuracy")


def models(as_json: AsJson = False) -> None:
    """List the registered versions, with their aliases and scores."""
    from warmline.tracking.registry import Registry

    registry = Registry()
    versions = registry.all_versions()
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


def promote(model: Model, as_json: AsJson = False) -> None:
    """Make a version the champion, whatever its scores, or roll back. A folder is registered."""
    from warmline.tracking.registry import Registry
    from warmline.tracking.run import Run

    # This refuses a damaged bundle before a server tries to load it.
    bundle, registry = find_bundle(model), Registry()
    if (version := find_version(model)) is None:
        with Run(f"{bundle.family.name}-folder", {"bundle_source": "a folder"}) as run:
            run.log_metrics(bundle.metrics)
            version = registry.register(bundle, run)
    previous = registry.promote(version)
    print_result({"champion": str(version), "was": previous and str(previous)}, as_json)
