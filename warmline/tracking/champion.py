"""The promotion rule: a job replaces the champion only when nothing that a person chose is lost."""

from collections.abc import Mapping

from corpora.errors import InputError
from warmline.bundle.bundle import Bundle
from warmline.evaluation.promotion import PromotionSettings, compare_scores
from warmline.listener.review import lost_review_decisions
from warmline.tracking.registry import CANDIDATE, Promoter, Registry, Version


def reason_to_keep_champion(
    registry: Registry, champion: Version, challenger: Bundle
) -> str | None:
    """Why a job may not replace the champion, whatever the scores. None means that it may."""
    if registry.promoted_by(champion) != "job":
        return f"{champion} was promoted by hand"
    try:
        champion_bundle = registry.bundle(champion)
        lost = lost_review_decisions(champion_bundle, challenger)
    except InputError as error:
        return f"{champion} cannot be opened ({error})"
    if lost:
        return f"{champion} has {' and '.join(lost)}, which this model lacks"
    old, new = champion_bundle.provenance, challenger.provenance
    if old.origin == "sample":
        return None
    if new.origin == "sample":
        return f"a model of the bundled sample replaces only its own kind, and {champion} is not"
    # A champion from before masking has the fingerprint of the unmasked text.
    same_data = {new.fingerprint, new.unmasked_fingerprint or new.fingerprint}
    lost_data = set(old.earlier_data) - {*same_data, *new.earlier_data}
    if old.fingerprint not in same_data or lost_data:
        return f"{champion} was trained on other data"
    return None


def migrate_promoted_by(registry: Registry, name: str) -> None:
    """Record who promoted the champion, in a store from release 0.1.0, which did not record it.

    Call this before registering a new version, which would hide some of the evidence.
    """
    if (champion := registry.champion(name)) and registry.promoted_by(champion) is None:
        registry.set_promoted_by(champion, _infer_promoter(registry, champion))


def _infer_promoter(registry: Registry, champion: Version) -> Promoter:
    """A job promoted the champion only if the aliases are where the jobs would have left them."""
    later = [v for v in registry.versions(champion.name) if v.number > champion.number]
    # A job's newest loser has this alias, unless `warmline promote` has taken it away.
    if later and CANDIDATE not in later[-1].aliases:
        return "person"
    if _won(registry, champion) and all(_won(registry, version) is False for version in later):
        return "job"
    return "person"


def _won(registry: Registry, version: Version) -> bool | None:
    """Whether the version's job promoted it. None means that its run is gone or was no job's."""
    run = registry.run_data(version)
    if run is None or "bank_source" in run.tags:
        return None
    scores = _under_prefix(run.metrics, "contest/")
    champion_scores = _under_prefix(scores, "champion_")
    if "bits_per_character" not in scores or "bits_per_character" not in champion_scores:
        return version.number == 1 and run.params.get("ablations", "[]") == "[]"
    margin = float(run.params.get("promotion.margin", PromotionSettings.margin))
    return compare_scores(scores, champion_scores, "the champion", margin).wins


def _under_prefix(metrics: Mapping[str, float], prefix: str) -> dict[str, float]:
    return {k.removeprefix(prefix): v for k, v in metrics.items() if k.startswith(prefix)}
