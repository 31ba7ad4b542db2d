"""The end of a training job: a bundle, its scores, and its place in the registry."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from corpora.conversation import Conversation
from corpora.corpus import Corpus
from models.responder import Responder, Saveable
from ray_jobs.evaluate.champion_comparison import compare_with_champion, reviewed_validation
from ray_jobs.evaluate.scoring import score
from ray_jobs.train.failures import advising
from ray_jobs.train.job import Job
from warmline.atomic import scratch_folder
from warmline.bundle.bundle import Bundle
from warmline.evaluation.metrics import summarise
from warmline.evaluation.promotion import FIRST_VERSION, PromotionDecision
from warmline.evaluation.samples import sample_replies
from warmline.evaluation.untrained import untrained_labels
from warmline.home import cache_dir
from warmline.listener.bundling import add_retrieval
from warmline.tracking.champion import migrate_promoted_by, reason_to_keep
from warmline.tracking.registry import CANDIDATE, CHAMPION, Registry, Version
from warmline.tracking.run import Run
from warmline.training.memory import Workload

log = logging.getLogger("warmline")


@contextmanager
def bundled(job: Job, model: Saveable, train: Sequence[Conversation] = ()) -> Iterator[Bundle]:
    """The model as a bundle, until the registry has its own copy. ``train`` fills its bank."""
    plan = job.plan
    provenance = replace(plan.provenance, earlier_data=_data_behind(plan.init))
    with scratch_folder(cache_dir(), "bundle") as scratch:
        bundle = Bundle.write(
            scratch / "bundle", plan.family, provenance, lambda to: model.save(to / "model")
        )
        if isinstance(model, Responder):
            untrained = untrained_labels(bundle, model.labels, train, plan.init)
            bundle = replace(bundle, provenance=replace(provenance, untrained_labels=untrained))
            bundle = replace(bundle, provenance=add_retrieval(bundle, model, train, plan.init))
            bundle.seal()
        yield bundle


def _data_behind(model: Bundle | None) -> list[str]:
    if model is None or model.provenance.origin == "sample":
        return []
    return sorted({*model.provenance.earlier_data, model.provenance.fingerprint})


def evaluate_and_register(job: Job, run: Run, bundle: Bundle, corpus: Corpus) -> dict[str, Any]:
    """The bundle is scored as it was saved, so the figures are those of what will be served."""
    settings = job.plan.settings.run
    split, most = settings.evaluation.split, settings.evaluation.max_conversations
    conversations = settings.evaluation.conversations_of(corpus)
    with advising(Workload("scoring", "evaluation.batch_size", settings.evaluation.batch_size)):
        scored = score(
            bundle, conversations, settings.evaluation, settings.seed, job.plan.placement
        )
        known = scored if split == "valid" and not (corpus.model_labelled or most) else None
        verdict = compare_with_champion(job, run, bundle, reviewed_validation(corpus), known)
    if len(conversations) < len(corpus.splits[split]):
        note = f"Its scores are of the first {len(conversations):,} conversations of `{split}`."
        origin = replace(bundle.provenance, notes=[*bundle.provenance.notes, note])
        bundle = replace(bundle, provenance=origin)
    metrics = {f"{split}/{k}": v for k, v in summarise(scored, bundle.family.language).items()}
    return register(job, run, bundle, metrics, sample_replies(scored, 10), verdict)


def register(
    job: Job,
    run: Run,
    bundle: Bundle,
    metrics: Mapping[str, float],
    samples: Sequence[Mapping[str, Any]] = (),
    verdict: PromotionDecision | None = None,
) -> dict[str, Any]:
    """Add the bundle as a version, and return the job's result.

    With no verdict, only a family's first version becomes champion. A resumed run that has its
    version already gets no second. The ``samples`` of a private model are recorded nowhere.
    """
    run.log_metrics(metrics)
    if bundle.provenance.origin == "private":
        samples = ()
    if samples:
        run.log_json({"samples": list(samples)}, "samples.json")
    bundle = replace(bundle, metrics=dict(metrics))
    bundle.seal()
    registry = Registry()
    migrate_promoted_by(registry, bundle.family.name)
    version = registry.register(bundle, run)
    verdict = _assign_alias(registry, version, bundle, verdict)
    alias, promote = CHAMPION if verdict.wins else CANDIDATE, f"warmline promote {version}"
    log.info("Registered %s as %s: %s", version, alias, verdict.reason)
    if not verdict.wins:
        log.info("To make it champion, run `%s`.", promote)
    return job.finish(
        {
            "model": version.name,
            "version": version.number,
            "alias": alias,
            "reason": verdict.reason,
            **({} if verdict.wins else {"promote": promote}),
            "run": job.name,
            "run_id": run.id,
            **({"notes": bundle.provenance.notes} if bundle.provenance.notes else {}),
            "metrics": dict(metrics),
            "samples": list(samples),
        }
    )


def _assign_alias(
    registry: Registry, version: Version, bundle: Bundle, scores: PromotionDecision | None
) -> PromotionDecision:
    """The champion is looked up afresh, since a person may have chosen one during the scoring."""
    if CHAMPION in version.aliases:
        return PromotionDecision(True, "it was made champion before the run was cut short")
    if (champion := registry.champion(version.name)) is None:
        verdict = scores or FIRST_VERSION
    elif reason := reason_to_keep(registry, champion, bundle):
        compared = scores and (scores.beaten or not scores.wins)
        verdict = PromotionDecision(
            False, f"{reason}; {scores.reason}" if scores and compared else reason
        )
    elif scores is None or (scores.wins and scores.beaten != str(champion)):
        verdict = PromotionDecision(False, f"it has not been compared with {champion}")
    else:
        verdict = scores
    if verdict.wins:
        registry.promote(version, by="job")
    else:
        registry.set_alias(version, CANDIDATE)
    return verdict
