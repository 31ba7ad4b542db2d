"""Fitting a sweep to its cluster, its corpus and its number of trials."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from corpora.corpus import Corpus
from corpora.errors import InputError
from ray_jobs.cluster.memory import GPU_WORKER_GIB, TRIAL_GIB, training_gib
from ray_jobs.cluster.placement import Placement, place
from ray_jobs.train.plan import Plan
from tune_spaces.space import Stage
from warmline.settings import Overrides, flatten, read_overrides

log = logging.getLogger("warmline")
# ASHA can only stop a trial at a validation, so a short schedule is validated more often.
_VALIDATIONS = 3
_INERT_WITHOUT = {"mask.progressive": ["mask"], "decoder.attention_loss": ["decoder.gamma"]}


def side_by_side(plan: Plan, trials: int, concurrency: int | None) -> tuple[Placement, int]:
    """One trial's placement, and how many trials run at once.

    By default at most half of them do, so that Optuna has results to propose the rest from.
    """
    return share_cluster(plan, trials // 2, concurrency, "trials")


def share_cluster(
    plan: Plan, useful: int, concurrency: int | None, noun: str
) -> tuple[Placement, int]:
    """One training's placement, and how many run at once: by default up to ``useful``."""
    capacity, workers = plan.capacity, plan.options.workers or 1
    one = replace(plan.placement, cpus_each=1)
    suited, most = capacity.suited_to(one), capacity.most(one.fit)
    slots, unit = (suited.gpus, "GPUs") if one.gpu else (suited.cpus, "CPUs")
    worker_gib = GPU_WORKER_GIB if one.gpu else training_gib(plan.provenance.preset)
    gib_each = TRIAL_GIB + workers * worker_gib
    default = capacity.within_memory(max(1, min(useful, slots // workers)), gib_each)
    concurrency = concurrency or default
    if concurrency * workers > most:
        raise InputError(
            f"{concurrency} {noun} at once with {workers} workers each need "
            f"{concurrency * workers} {unit}; there are {most}. Lower --concurrency or --workers."
        )
    capacity.require_memory(concurrency, gib_each, f"{noun} at once", "--concurrency")
    together = place(capacity, concurrency * workers, plan.options.accelerator)
    return replace(together, workers=workers), concurrency


def worth_sweeping(stages: Sequence[Stage], plan: Plan, corpus: Corpus) -> list[Stage]:
    """Less the settings that the user gave, and those that could not change a trial's score."""
    fixed = [*_given(plan)]
    for switch, inert in _INERT_WITHOUT.items():
        if switch in plan.provenance.ablations:
            fixed += inert
    if plan.family.name == "dcks" and len({each.emotion for each in corpus.train} - {None}) < 2:
        fixed.append("emotion.gamma")
    prefixes = tuple(f"{key}." for key in fixed)
    scorable = any(turn.labels for each in corpus.valid for turn in each.turns)
    kept = []
    for stage in stages:
        parameters = {k: p for k, p in stage.parameters.items() if not f"{k}.".startswith(prefixes)}
        if stage.objective.name == "macro_f1" and not scorable:
            log.warning("Nothing is swept in the %s stage: validation has no labels.", stage.name)
            parameters = {}
        kept.append(replace(stage, parameters=parameters))
    return kept


def _given(plan: Plan) -> Overrides:
    return read_overrides(plan.options.config, plan.options.assignments)


def more_validations(stages: Sequence[Stage], plan: Plan) -> dict[str, int]:
    """Patience counts validations, so it grows with their number."""
    settings, changes = dict(flatten(plan.settings.to_dict())), {}
    for at in (stage.scored_by for stage in stages):
        if settings[f"{at}.epochs"] * settings[f"{at}.validations_per_epoch"] < _VALIDATIONS:
            for key in (f"{at}.validations_per_epoch", f"{at}.patience"):
                changes[key] = settings[key] * _VALIDATIONS
    return {key: value for key, value in changes.items() if key not in _given(plan)}


def share_out(
    stages: Sequence[Stage], phases: Sequence[str], trials: int
) -> list[tuple[Stage, int]]:
    """The stages that this corpus has, each with its trials. One with nothing to sweep has one."""
    kept = []
    for stage in (each.within(phases) for each in stages):
        if stage.phases:
            kept.append(stage)
        else:
            log.warning(
                "The %s stage is skipped: it is scored by the classifiers, and with no labels in "
                "the training split there is none to train.",
                stage.name,
            )
    swept = [stage.name for stage in kept if stage.parameters]
    each, extra = divmod(trials - (len(kept) - len(swept)), max(1, len(swept)))
    counts = {name: max(1, each + (at < extra)) for at, name in enumerate(swept)}
    if max(counts.values(), default=1) == 1:
        log.warning("Each stage has one trial, with the paper's settings, so nothing is searched.")
    return [(stage, counts.get(stage.name, 1)) for stage in kept]
