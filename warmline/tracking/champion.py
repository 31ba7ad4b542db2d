"""The promotion rule: a job replaces the champion only when nothing that a person chose is lost."""

from corpora.errors import InputError
from warmline.bundle.bundle import Bundle
from warmline.evaluation.promotion import PromotionSettings, compare_scores
from warmline.listener.review import lost_choices
from warmline.tracking.registry import CANDIDATE, Chooser, Registry, Version


def reason_to_keep(registry: Registry, champion: Version, challenger: Bundle) -> str | None:
    """Why only a person may replace the champion with this model, whatever their scores."""
    if registry.chooser(champion) != "job":
        return f"{champion} was promoted by hand"
    try:
        held = registry.bundle(champion)
        lost = lost_choices(held, challenger)
    except InputError as error:
        return f"{champion} cannot be opened ({error})"
    if lost:
        return f"{champion} has {' and '.join(lost)}, which this model lacks"
    theirs, ours = held.provenance, challenger.provenance
    if theirs.origin == "sample":
        return None
    if ours.origin == "sample":
        return f"a model of the bundled sample replaces only its own kind, and {champion} is not"
    forgotten = set(theirs.earlier_data) - {ours.fingerprint, *ours.earlier_data}
    if theirs.fingerprint != ours.fingerprint or forgotten:
        return f"{champion} was trained on other data"
    return None


def migrate_promoted_by(registry: Registry, name: str) -> None:
    """Record who chose the champion, in a store from before that was recorded.

    It must come before a new version is registered, which would hide some of the evidence.
    """
    if (champion := registry.champion(name)) and registry.chooser(champion) is None:
        registry.record_chooser(champion, _infer_chooser(registry, champion))


def _infer_chooser(registry: Registry, champion: Version) -> Chooser:
    """A job, only if the aliases are just where the jobs' own verdicts would have left them."""
    later = [each for each in registry.versions(champion.name) if each.number > champion.number]
    # `warmline promote` takes this alias from the version that it promotes.
    if later and CANDIDATE not in later[-1].aliases:
        return "person"
    as_left = _won(registry, champion) and all(_won(registry, each) is False for each in later)
    return "job" if as_left else "person"


def _won(registry: Registry, version: Version) -> bool | None:
    """Whether its job made it champion. None if its run is gone, or was a bank's import."""
    run = registry.run_data(version)
    if run is None or "bank_source" in run.tags:
        return None
    ours, theirs = (
        {k.removeprefix(prefix): v for k, v in run.metrics.items() if k.startswith(prefix)}
        for prefix in ("contest/", "contest/champion_")
    )
    if not all("bits_per_character" in each for each in (ours, theirs)):
        return version.number == 1 and run.params.get("ablations", "[]") == "[]"
    margin = float(run.params.get("promotion.margin", PromotionSettings.margin))
    return compare_scores(ours, theirs, "the champion", margin).wins
