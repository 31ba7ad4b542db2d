"""A job's plan: its settings, base models and workers, resolved and checked before Ray starts."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpora.corpus import Corpus, most_private
from corpora.errors import InputError
from corpora.public import is_non_commercial
from models.hub import ModelUnavailable, locate
from ray_jobs.cluster.diagnostics import raise_failures
from ray_jobs.cluster.memory import GPU_WORKER_GIB, TRIAL_GIB, training_gib
from ray_jobs.cluster.placement import Capacity, WorkerPlacement, cluster_capacity, place
from ray_jobs.cluster.preflight import check_driver, preflight, training_requirements
from ray_jobs.data.triples import Triples
from ray_jobs.options import JobOptions
from ray_jobs.train.base_models import check_base_models, fetch_base_models, require_room
from ray_jobs.train.initial_model import resolve_initial_model
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES, Family
from warmline.bundle.provenance import DataDigests, Provenance, data_digests, package_versions
from warmline.evaluation import bertscore
from warmline.settings import Overrides, Settings, flatten, read_overrides, resolve, with_values

if TYPE_CHECKING:
    from models.phase import Recipe

log = logging.getLogger("warmline")

# From a family's config to its recipe, over data that is already prepared.
RecipeFactory = Callable[[Any], "Recipe"]
# A corpus needs this many conversations for each batch in a step, or it would get too few steps.
_CONVERSATIONS_PER_BATCH_SCALE = 1000


@dataclass(frozen=True)
class Plan:
    family: Family
    options: JobOptions
    # The settings that the user gave, with `--config` and `--set`.
    overrides: Overrides
    settings: Settings
    capacity: Capacity
    placement: WorkerPlacement
    provenance: Provenance
    # The model that is continued, or the teacher.
    init: Bundle | None
    digests: DataDigests
    # What the family's Ray Data stage draws on: EmoBank's ratings, or a knowledge engine.
    knowledge: Any = None
    # Digests of what shapes the model besides its settings and its data. A resumed run checks them.
    inputs: Mapping[str, Any] = field(default_factory=dict)

    @property
    def language(self) -> str:
        return self.family.language_of(self.provenance.settings)

    def with_settings(self, values: Mapping[str, Any]) -> "Plan":
        """Return this plan with some settings changed. They are checked as the user's are."""
        flat = with_values(dict(flatten(self.settings.to_dict())), values)
        settings = resolve(self.family, self.provenance.preset, flat)
        unused = self.settings.model.base_models.keys() - settings.model.base_models.keys()
        provenance = replace(
            self.provenance,
            settings=settings.to_dict(),
            ablations=settings.model.ablations,
            base_models={k: v for k, v in self.provenance.base_models.items() if k not in unused},
        )
        return replace(self, settings=settings, provenance=provenance)

    def with_worker_count(self, workers: int) -> "Plan":
        """Record the number of workers in one training run, and fit the batch to it."""
        most = self.provenance.sizes["train"] // _CONVERSATIONS_PER_BATCH_SCALE
        scale = max(1, min(workers, most)) if self.placement.gpu else 1
        fitted = {"loop.batch_scale": scale, "loop.min_batch_size": workers}
        plan = self.with_settings({k: self.overrides.get(k) or v for k, v in fitted.items()})
        return replace(plan, provenance=replace(plan.provenance, workers=workers))

    def place_concurrent(
        self, most_useful: int, concurrency: int | None, noun: str
    ) -> tuple[WorkerPlacement, int]:
        """Share the cluster among training runs, such as a sweep's trials.

        Returns one run's placement and how many run at once, by default up to ``most_useful``.
        """
        capacity, workers = self.capacity, self.options.workers or 1
        worker = replace(self.placement, cpus_each=1)
        usable, limit = capacity.suited_to(worker), capacity.max_workers(worker)
        slots, unit = (usable.gpus, "GPUs") if worker.gpu else (usable.cpus, "CPUs")
        worker_gib = GPU_WORKER_GIB if worker.gpu else training_gib(self.provenance.preset)
        run_gib = TRIAL_GIB + workers * worker_gib
        default = capacity.within_memory(max(1, min(most_useful, slots // workers)), run_gib)
        concurrency = concurrency or default
        if concurrency * workers > limit:
            raise InputError(
                f"{concurrency} {noun} at once with {workers} workers each need "
                f"{concurrency * workers} {unit}; there are {limit}. "
                "Lower --concurrency or --workers."
            )
        capacity.require_memory(concurrency, run_gib, f"{noun} at once", "--concurrency")
        all_workers = place(capacity, concurrency * workers, self.options.accelerator)
        return replace(all_workers, workers=workers), concurrency

    def preflight(self, placement: WorkerPlacement | None = None) -> AbstractContextManager[None]:
        """Return a block that is entered once the cluster can train this plan."""
        placement, options = placement or self.placement, self.options
        models = () if self.capacity.is_private_ray else self._models_on_workers()
        needs = training_requirements(placement, options.storage, self.provenance.preset, models)
        return preflight(self.capacity, placement, options.wait, needs)

    def _models_on_workers(self) -> list[str]:
        models = [] if self.init else list(self.settings.model.base_models.values())
        evaluation = self.settings.run.evaluation
        scorer = bertscore.MODELS.get(self.language)
        if scorer and evaluation.bertscore and evaluation.generate:
            with suppress(ModelUnavailable):  # BERTScore is skipped if the driver lacks its model
                locate(scorer[0])
                models.append(scorer[0])
        return list(dict.fromkeys(models))

    def to_dict(self) -> dict[str, Any]:
        """What `--dry-run` prints."""
        return {
            "model": self.family.name,
            "preset": self.provenance.preset,
            "data": self.provenance.data,
            "sizes": self.provenance.sizes,
            "workers": self.placement.workers,
            "device": self.placement.device,
            **({"cards": list(self.placement.cards)} if self.placement.cards else {}),
            "batches": self.provenance.batches,
            "settings": self.provenance.settings,
        }


def plan_job(
    family_name: str,
    options: JobOptions,
    data: Corpus | Triples,
    notes: Sequence[str] = (),
    data_settings: Overrides | None = None,
) -> Plan:
    """Resolve the settings, base models and workers. ``notes`` go in the model's card.

    ``data_settings`` are those that the data decides. Unless it is a dry run, this downloads the
    base models.
    """
    family = FAMILIES[family_name]
    user_overrides = read_overrides(options.config, options.assignments)
    overrides = (data_settings or {}) | user_overrides
    init, overrides, init_notes = resolve_initial_model(family, options, overrides)

    capacity = cluster_capacity()
    # A model that is continued keeps its size, whatever the preset.
    worker_gib = training_gib(init.provenance.preset if init else options.preset)
    placement = place(capacity, options.workers, options.accelerator, worker_gib)
    preset = _choose_preset(options, init, capacity, placement)
    settings = resolve(family, preset, overrides)
    if not options.dry_run:
        raise_failures(check_driver(capacity, placement, options.storage, preset))

    licences = [data.licence] if data.licence else []
    if init:
        substitutes = init.provenance.substitutes
        licences = list(dict.fromkeys(licences + init.provenance.licences))
    else:
        settings = resolve(family, preset, overrides | _absolute_model_folders(settings))
        substitutes = {}
        require_room(check_base_models(family, settings.model, overrides), capacity, placement)
        if not options.dry_run:
            substitutes = fetch_base_models(settings.model, overrides)
            # The preset's own models can be checked only now that they are here.
            require_room(check_base_models(family, settings.model, overrides), capacity, placement)

    notes = [*notes, *init_notes]
    if restricted := [licence for licence in licences if is_non_commercial(licence)]:
        notes.append(f"Its data is for non-commercial use only ({'; '.join(restricted)}).")
    split, limit = settings.run.evaluation.split, settings.run.evaluation.max_conversations
    if family.replies and 0 < limit < len(data.splits[split]):
        notes.append(f"Its scores are of the first {limit:,} conversations of `{split}`.")
    for note in notes:
        log.warning("%s", note)
    corpus = data if isinstance(data, Corpus) else None
    provenance = Provenance(
        preset=preset,
        settings=settings.to_dict(),
        data=data.name,
        fingerprint=data.fingerprint,
        unmasked_fingerprint=corpus.unmasked_fingerprint if corpus else "",
        origin=most_private(data.origin, init.provenance.origin) if init else data.origin,
        sizes={split: len(items) for split, items in data.splits.items()},
        licences=licences,
        base_models=settings.model.base_models,
        substitutes=substitutes,
        ablations=settings.model.ablations,
        init=f"{init.name}, trained on {init.provenance.data}" if init else None,
        packages=package_versions(),
        notes=notes,
    ).without_private_names()
    # A knowledge model learns from no conversation.
    earlier = [init.provenance] if init else []
    digests = data_digests(corpus, earlier) if corpus else {}
    return Plan(
        family, options, user_overrides, settings, capacity, placement, provenance, init, digests
    ).with_worker_count(placement.workers)


@contextmanager
def log_once() -> Iterator[None]:
    """Drop repeated log lines, for a job that plans several times."""
    seen: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        new = record.getMessage() not in seen
        seen.add(record.getMessage())
        return new

    log.addFilter(is_new)
    try:
        yield
    finally:
        log.removeFilter(is_new)


def _choose_preset(
    options: JobOptions, init: Bundle | None, capacity: Capacity, placement: WorkerPlacement
) -> str:
    # The other presets have switches that a chat model cannot take.
    chosen = options.preset or ("chat" if init and init.provenance.preset == "chat" else None)
    preset = chosen or ("full" if placement.gpu else "cpu")
    if chosen or options.accelerator:
        reason = ""
    elif not placement.gpu:
        reason = " (there is no GPU)"
    elif capacity.max_running_workers(placement):
        reason = " (there is a GPU)"
    else:
        reason = " (a GPU can be started)"
    log.info("Using the %s preset%s, on %s", preset, reason, placement)
    return preset


def _absolute_model_folders(settings: Settings) -> Overrides:
    """Workers run in other folders than the one in which a relative path was typed."""
    models = settings.model.base_models
    return {key: str(Path(name).resolve()) for key, name in models.items() if Path(name).is_dir()}
