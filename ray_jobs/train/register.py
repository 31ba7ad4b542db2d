"""The end of a training job: writing the bundle, registering it, and promoting it if it wins."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from corpora.conversation import Conversation
from corpora.files import scratch_folder
from models.responder import Responder, Saveable
from ray_jobs.train.job import Job
from ray_jobs.train.plan import Plan
from warmline.bundle.bundle import Bundle
from warmline.evaluation.promotion import FIRST_VERSION, PromotionDecision
from warmline.evaluation.untrained import untrained_labels
from warmline.home import cache_dir
from warmline.listener.bundling import add_retrieval
from warmline.tracking.champion import migrate_promoted_by, reason_to_keep_champion
from warmline.tracking.registry import CANDIDATE, CHAMPION, Registry, Version
from warmline.tracking.run import Run

log = logging.getLogger("warmline")


@contextmanager
def write_bundle(
    plan: Plan, model: Saveable, train: Sequence[Conversation] = ()
) -> Iterator[Bundle]:
    """Yield the model as a temporary bundle. Its bank of replies is built from ``train``."""
    provenance = replace(plan.provenance, earlier_data=_training_fingerprints(plan.init))
    with scratch_folder(cache_dir(), "bundle") as scratch:
        bundle = Bundle.write(
            scratch / "bundle", plan.family, provenance, lambda to: model.save(to / "model")
        )
        if isinstance(model, Responder):
            untrained = untrained_labels(bundle, model.labels, train, plan.init)
            bundle = replace(bundle, provenance=replace(provenance, untrained_labels=untrained))
            bundle = replace(bundle, provenance=add_retrieval(bundle, train, plan.init))
            bundle.write_manifest()
        yield bundle


def _training_fingerprints(model: Bundle | None) -> list[str]:
    """Return the fingerprints of all the data that a model has learnt, except the sample."""
    if model is None or model.provenance.origin == "sample":
        return []
    return sorted({*model.provenance.earlier_data, model.provenance.fingerprint})


def register(
    job: Job,
    run: Run,
    bundle: Bundle,
    metrics: Mapping[str, float],
    samples: Sequence[Mapping[str, Any]] = (),
    decision: PromotionDecision | None = None,
) -> dict[str, Any]:
    """Add the bundle as a version, and return the job's result.

    Without a decision, only a family's first version becomes champion. A resumed run reuses
    its version. The ``samples`` of a private model are recorded nowhere.
    """
    run.log_metrics(metrics)
    if bundle.provenance.origin == "private":
        samples = ()
    if samples:
        run.log_json({"samples": list(samples)}, "samples.json")
    bundle = replace(bundle, metrics=dict(metrics))
    bundle.write_manifest()
    registry = Registry()
    migrate_promoted_by(registry, bundle.family.name)
    version = registry.register(bundle, run)
    decision = _apply_promotion_rule(registry, version, bundle, decision)
    alias = CHAMPION if decision.wins else CANDIDATE
    promote = f"warmline promote {version}"
    log.info("Registered %s as %s: %s", version, alias, decision.reason)
    if not decision.wins:
        log.info("To make it champion, run `%s`.", promote)
    return job.finish(
        {
            "model": version.name,
            "version": version.number,
            "alias": alias,
            "reason": decision.reason,
            **({} if decision.wins else {"promote": promote}),
            "run": job.name,
            "run_id": run.id,
            **({"notes": bundle.provenance.notes} if bundle.provenance.notes else {}),
            "metrics": dict(metrics),
            "samples": list(samples),
        }
    )


def _apply_promotion_rule(
    registry: Registry, version: Version, bundle: Bundle, by_scores: PromotionDecision | None
) -> PromotionDecision:
    """Make the version champion or candidate.

    The champion is looked up again, since a person may have chosen one during the scoring.
    """
    if CHAMPION in version.aliases:
        return PromotionDecision(True, "it was made champion before the run was cut short")
    if (champion := registry.champion(version.name)) is None:
        decision = by_scores or FIRST_VERSION
    elif reason := reason_to_keep_champion(registry, champion, bundle):
        compared = by_scores and (by_scores.beaten or not by_scores.wins)
        decision = PromotionDecision(
            False, f"{reason}; {by_scores.reason}" if by_scores and compared else reason
        )
    elif by_scores is None or (by_scores.wins and by_scores.beaten != str(champion)):
        decision = PromotionDecision(False, f"it has not been compared with {champion}")
    else:
        decision = by_scores
    if decision.wins:
        registry.promote(version, by="job")
    else:
        registry.set_alias(version, CANDIDATE)
    return decision
