"""Fits a sweep to its cluster, its corpus and its number of trials, before Ray starts."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from corpora.corpus import Corpus
from corpora.errors import InputError
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.options import SweepOptions
from ray_jobs.train.base_models import check_base_models
from ray_jobs.train.plan import Plan
from tune_spaces.space import SearchStage, load_space
from warmline.settings import flatten

log = logging.getLogger("warmline")
_DEFAULT_TRIALS_PER_STAGE = 8
# A stage's first trial has the starting settings, so only a second one searches.
_MIN_TRIALS = 2
# ASHA can only stop a trial at a validation, so a short schedule is validated more often.
_MIN_VALIDATIONS = 3
# Settings that have no effect while a switch is off.
_NEEDS_SWITCH = {"mask": "mask.progressive", "decoder.gamma": "decoder.attention_loss"}


@dataclass(frozen=True)
class SweepPlan:
    plan: Plan
    options: SweepOptions
    stages: Sequence[SearchStage]
    trials: int
    trial_placement: WorkerPlacement
    concurrency: int
    # By the stage's name. It is filled in once the recipe's phases are known.
    stage_trials: dict[str, int] = field(default_factory=dict)

    @property
    def placement(self) -> WorkerPlacement:
        """The workers of all the trials that run at once."""
        workers = self.concurrency * self.trial_placement.workers
        return replace(self.trial_placement, workers=workers)

    @property
    def space(self) -> dict[str, dict[str, str]]:
        return {
            stage.name: {key: str(each) for key, each in stage.distributions.items()}
            for stage in self.stages
        }

    @property
    def identity(self) -> dict[str, Any]:
        """What must not change between a sweep and its resumption, besides its settings."""
        swept = ", ".join(key for ranges in self.space.values() for key in ranges)
        return {"job": "sweep", **dict(flatten(self.space, "space.")), "swept": swept}

    def for_model(self, plan: Plan) -> "SweepPlan":
        """Drop γ if DCKS has a probe, which leaves no emotion loss. A resumed run may lack one."""
        if "emotion.encoder" not in plan.provenance.base_models:
            return self
        stages = [
            replace(s, parameters={k: p for k, p in s.parameters.items() if k != "emotion.gamma"})
            for s in self.stages
        ]
        return replace(self, stages=stages)

    def for_phases(self, phases: Sequence[str]) -> "SweepPlan":
        """Keep the stages that a recipe with these phases has, and share the trials among them."""
        stages = []
        for stage in (stage.within(phases) for stage in self.stages):
            if stage.phases:
                stages.append(stage)
            else:
                log.warning(
                    "The %s stage is skipped: it is scored by the classifiers, and with no labels "
                    "in the training split there is none to train.",
                    stage.name,
                )
        # A stage with nothing to sweep is trained once.
        counts = {stage.name: 1 for stage in stages}
        swept = [stage.name for stage in stages if stage.parameters]
        share, extra = divmod(self.trials - (len(stages) - len(swept)), max(1, len(swept)))
        counts |= {name: max(_MIN_TRIALS, share + (i < extra)) for i, name in enumerate(swept)}
        if (total := sum(counts.values())) > self.trials:
            log.warning(
                "The sweep runs %s trials, so that each stage has settings to compare.", total
            )
        return replace(self, stages=stages, stage_trials=counts)


def plan_sweep(plan: Plan, corpus: Corpus, options: SweepOptions) -> SweepPlan:
    if plan.options.teacher:
        raise InputError("A sweep takes no --teacher. Distil its winner with `warmline train`.")
    if not any(conversation.reply_positions for conversation in corpus.valid):
        raise InputError("A sweep compares trials on the validation split, which has no reply.")
    settings = dict(flatten(plan.settings.to_dict()))
    stages = load_space(plan.family.name, options.space, settings, partial(_check_values, plan))
    stages = [_without_fixed_settings(stage, plan, corpus) for stage in stages]
    trials = options.trials or _DEFAULT_TRIALS_PER_STAGE * len(stages)
    placement, concurrency = place_trials(plan, trials, options.concurrency)
    plan = plan.with_settings(_more_validations(stages, plan)).with_worker_count(placement.workers)
    return SweepPlan(plan, options, stages, trials, placement, concurrency)


def place_trials(plan: Plan, trials: int, concurrency: int | None) -> tuple[WorkerPlacement, int]:
    """Return one trial's placement, and how many trials run at once.

    By default at most half of them do, so that Optuna has results to propose the rest from.
    """
    return plan.place_concurrent(trials // 2, concurrency, "trials")


def _check_values(plan: Plan, values: dict[str, Any]) -> None:
    """Refuse values that every trial would, including a switch that the base models cannot take."""
    config = plan.with_settings(values).settings.model
    if not plan.init and any(value is True for value in values.values()):
        check_base_models(plan.family, config, named=())


def _without_fixed_settings(stage: SearchStage, plan: Plan, corpus: Corpus) -> SearchStage:
    """Drop the settings that the user gave, and those that could not change a trial's score."""
    has_labels = any(turn.labels for each in corpus.valid for turn in each.turns)
    if stage.objective.name == "macro_f1" and not has_labels:
        log.warning("Nothing is swept in the %s stage: validation has no labels.", stage.name)
        return replace(stage, parameters={})
    fixed = [*plan.overrides, *(plan.family.shape_settings if plan.init else ())]
    for key, switch in _NEEDS_SWITCH.items():
        is_swept = switch in stage.parameters and switch not in fixed
        if switch in plan.provenance.ablations and not is_swept:
            fixed.append(key)
    if len({conversation.emotion for conversation in corpus.train} - {None}) < 2:
        fixed.append("emotion.gamma")
    prefixes = tuple(f"{key}." for key in fixed)
    swept = {k: each for k, each in stage.parameters.items() if not f"{k}.".startswith(prefixes)}
    return replace(stage, parameters=swept)


def _more_validations(stages: Sequence[SearchStage], plan: Plan) -> dict[str, int]:
    settings, changes = dict(flatten(plan.settings.to_dict())), {}
    for schedule in (stage.scored_by for stage in stages):
        per_epoch = f"{schedule}.validations_per_epoch"
        if settings[f"{schedule}.epochs"] * settings[per_epoch] < _MIN_VALIDATIONS:
            # Patience counts validations, so it grows with their number.
            for key in (per_epoch, f"{schedule}.patience"):
                changes[key] = settings[key] * _MIN_VALIDATIONS
    return {key: value for key, value in changes.items() if key not in plan.overrides}
