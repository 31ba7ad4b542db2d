"""Settling everything about a job that can be settled before any long wait."""

import logging
from collections.abc import Mapping, Sequence, Sized
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

from corpora.corpus import Origin, most_private
from corpora.public import is_non_commercial
from models.hub import ModelUnavailable, locate
from ray_jobs.cluster.checks.result import raise_failures
from ray_jobs.cluster.memory import training_gib
from ray_jobs.cluster.placement import Capacity, Placement, cluster_capacity, place
from ray_jobs.cluster.preflight import check_driver, preflight, training_requirements
from ray_jobs.options import JobOptions
from ray_jobs.train.base_models import check_base_models, fetch_base_models
from ray_jobs.train.initial_model import inherit
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES, Family
from warmline.bundle.provenance import Provenance, package_versions
from warmline.evaluation import bertscore
from warmline.settings import Settings, flatten, read_overrides, resolve, with_values

log = logging.getLogger("warmline")


class Data(Protocol):
    """What a job records of its data. A ``Corpus`` is one."""

    @property
    def name(self) -> str: ...
    @property
    def licence(self) -> str | None: ...
    @property
    def fingerprint(self) -> str: ...
    @property
    def origin(self) -> Origin: ...
    @property
    def splits(self) -> Mapping[str, Sized]: ...


@dataclass(frozen=True)
class Plan:
    family: Family
    options: JobOptions
    settings: Settings
    capacity: Capacity
    placement: Placement
    provenance: Provenance
    # The model that is continued, or the teacher.
    init: Bundle | None

    def changed(self, values: Mapping[str, Any]) -> "Plan":
        """This plan with other values of some settings, checked as the user's are."""
        flat = with_values(dict(flatten(self.settings.to_dict())), values)
        settings = resolve(self.family, self.provenance.preset, flat)
        provenance = replace(
            self.provenance, settings=settings.to_dict(), ablations=settings.model.ablations
        )
        return replace(self, settings=settings, provenance=provenance)

    def trained_by(self, workers: int) -> "Plan":
        """This plan, recording one run's workers and any batch that their number raises."""
        notes = [
            f"{key} is raised from {size} to {workers}, since each worker takes an example."
            for key, size in flatten(self.provenance.settings)
            if key.endswith("schedule.batch_size") and size < workers
        ]
        for note in notes:
            log.warning("%s", note)
        origin = replace(self.provenance, workers=workers, notes=self.provenance.notes + notes)
        return replace(self, provenance=origin)

    def preflight(self, placement: Placement | None = None) -> AbstractContextManager[None]:
        """A block that is entered once the cluster can train this, by default on the plan's own."""
        placement, options = placement or self.placement, self.options
        models = () if self.capacity.private else self._workers_models()
        needs = training_requirements(placement, options.storage, self.provenance.preset, models)
        return preflight(self.capacity, placement, options.wait, needs)

    def _workers_models(self) -> list[str]:
        models = [] if self.init else list(self.settings.model.base_models.values())
        evaluation, judge = self.settings.run.evaluation, bertscore.MODELS.get(self.family.language)
        if judge and evaluation.bertscore and evaluation.generate:
            # Scoring does without it only if the driver has none.
            with suppress(ModelUnavailable):
                locate(judge[0])
                models.append(judge[0])
        return list(dict.fromkeys(models))

    def to_dict(self) -> dict[str, Any]:
        """What `--dry-run` prints."""
        origin = self.provenance
        return {
            "model": self.family.name,
            "preset": origin.preset,
            "data": origin.data,
            "sizes": origin.sizes,
            "workers": self.placement.workers,
            "device": self.placement.device,
            **({"cards": list(self.placement.cards)} if self.placement.cards else {}),
            "settings": origin.settings,
        }


def plan_job(name: str, options: JobOptions, data: Data, notes: Sequence[str] = ()) -> Plan:
    """``notes`` are shown now, and kept in the model's card."""
    family = FAMILIES[name]
    overrides = read_overrides(options.config, options.assignments)
    init, overrides, inherited = inherit(family, options, overrides)
    capacity = cluster_capacity()
    # A model that is continued keeps its size, whatever the preset.
    gib_each = training_gib(init.provenance.preset if init else options.preset)
    placement = place(capacity, options.workers, options.accelerator, gib_each)
    preset = options.preset or ("full" if placement.gpu else "cpu")
    settings = resolve(family, preset, overrides)
    # Workers run in other folders than the one that a relative path was typed in.
    local = {
        k: str(Path(v).resolve()) for k, v in settings.model.base_models.items() if Path(v).is_dir()
    }
    if local and not init:
        settings = resolve(family, preset, overrides | local)
    reason = "" if options.preset or options.accelerator else f" ({_gpus(capacity, placement)})"
    log.info("Using the %s preset%s, on %s", preset, reason, placement)
    if not options.dry_run:
        raise_failures(check_driver(capacity, placement, options.storage, preset))

    notes, licences = [*notes, *inherited], [data.licence] if data.licence else []
    substitutes = {}
    if init:
        substitutes = init.provenance.substitutes
        licences = list(dict.fromkeys(licences + init.provenance.licences))
    else:
        # Before the weights are downloaded, and again with the preset's own models at hand.
        check_base_models(family, settings.model, overrides)
        if not options.dry_run:
            substitutes = fetch_base_models(settings.model, overrides)
            check_base_models(family, settings.model, overrides)
    if restricted := [licence for licence in licences if is_non_commercial(licence)]:
        notes.append(f"Its data is for non-commercial use only ({'; '.join(restricted)}).")
    for note in notes:
        log.warning("%s", note)
    provenance = Provenance(
        preset=preset,
        settings=settings.to_dict(),
        data=data.name,
        fingerprint=data.fingerprint,
        origin=most_private(data.origin, init.provenance.origin) if init else data.origin,
        sizes={split: len(items) for split, items in data.splits.items()},
        licences=licences,
        base_models=settings.model.base_models,
        substitutes=substitutes,
        ablations=settings.model.ablations,
        init=_describe(init) if init else None,
        workers=placement.workers,
        packages=package_versions(),
        notes=notes,
    ).without_private_names()
    return Plan(family, options, settings, capacity, placement, provenance, init)


def _gpus(capacity: Capacity, placement: Placement) -> str:
    if not placement.gpu:
        return "there is no GPU"
    return "there is a GPU" if any(map(placement.fit, capacity.nodes)) else "a GPU can be started"


def _describe(bundle: Bundle) -> str:
    return f"{bundle.name}, trained on {bundle.provenance.data}"
