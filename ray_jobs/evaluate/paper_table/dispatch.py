"""Running a table's jobs side by side. One that fails leaves the others running."""

import logging
import tempfile
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import ray
from ray.exceptions import RayError

from models.dcks.exchanges import exchanges, utterances_of
from models.dcks.recipe import DcksRecipe
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.driver_node import driver_environment, driver_node_resources
from ray_jobs.cluster.preflight import preflight, training_requirements
from ray_jobs.data.knowledge import knowledge_stage, prepare_knowledge
from ray_jobs.evaluate.paper_table.row_run import Material, Order, carry_out, failed
from ray_jobs.evaluate.paper_table.variants import Variant
from ray_jobs.train.course import Course
from ray_jobs.train.job import Job
from warmline.evaluation.reproduction.results import RowResult
from warmline.knowledge.engine import KnowledgeEngine
from warmline.tracking.run import Run

log = logging.getLogger("warmline")
Queued = tuple[Variant, Job]


def run_all(parent: Run, queued: Sequence[Queued], at_once: int) -> list[RowResult]:
    plan = queued[0][1].plan
    options, each = plan.options, plan.placement
    together = replace(each, workers=at_once * each.workers)
    # A node that cannot get one row's own model fails that row, and not the table.
    shared = set.intersection(
        *({*job.plan.settings.model.base_models.values()} for _, job in queued)
    )
    needs = training_requirements(together, options.storage, plan.provenance.preset, sorted(shared))
    with preflight(plan.capacity, together, options.wait, needs), ray_session(together.cpus):
        materials = _prepare([variant for variant, _ in queued])
        log.info("Runs to make: %s, %s at a time, each on %s", len(queued), at_once, each)
        with tempfile.NamedTemporaryFile("r", encoding="utf-8", errors="replace") as journal:
            waiting, outcomes = deque(zip(queued, materials, strict=True)), []
            running: dict[Any, RowResult] = {}
            task = ray.remote(carry_out).options(
                num_cpus=0, resources=driver_node_resources(), max_retries=0
            )
            try:
                while waiting or running:
                    while waiting and len(running) < at_once:
                        (variant, job), material = waiting.popleft()
                        order = _order(parent, variant, job, Path(journal.name))
                        running[task.remote(order, material)] = order.outcome
                    ended, _ = ray.wait(list(running), timeout=1)
                    for line in journal.readlines():
                        log.info("%s", line.rstrip())
                    for each_ended in ended:
                        outcomes.append(_collect(each_ended, running.pop(each_ended)))
                        log.info("%s of %s runs have ended", len(outcomes), len(queued))
            finally:
                for unfinished in running:
                    ray.cancel(unfinished, force=True)
    return outcomes


def _prepare(variants: Sequence[Variant]) -> list[Any]:
    """A reference to each one's material. A fraction's rows are in the whole corpus's cache."""
    made: dict[tuple[Any, ...], Any] = {}
    references = []
    for course in (variant.course for variant in variants):
        if (key := (course.corpus.fingerprint, *course.inputs.values())) not in made:
            made[key] = ray.put(_material(course))
        references.append(made[key])
    return references


def _material(course: Course) -> Material:
    """The scored turns' knowledge is cached now, or runs that end together would each infer it."""
    plan, make_recipe = course.plan, course.prepare()
    scored = plan.settings.run.evaluation.conversations_of(course.corpus)
    if course.inputs.get("knowledge"):
        recipe = make_recipe(plan.settings.model)
        assert isinstance(recipe, DcksRecipe)
        assert isinstance(recipe.source, KnowledgeEngine)
        stage = knowledge_stage(recipe.source, plan.placement.device)
        prepare_knowledge(stage, utterances_of(exchanges(scored)), plan.placement)
    return Material(make_recipe, scored)


def _order(parent: Run, variant: Variant, job: Job, journal: Path) -> Order:
    job.run_id = job.run_id or parent.child(job.name).id
    # The lack of EmoBank is among the differences, of the rows that it touches.
    notes = [note for note in job.plan.provenance.notes if "--emobank" not in note]
    outcome = RowResult(variant.row.name, variant.seed, job.run_id, {}, variant.differences, notes)
    environment = driver_environment(job.plan.options.wait)
    return Order(job, variant.row.part, outcome, environment, journal)


def _collect(reference: Any, begun: RowResult) -> RowResult:
    try:
        outcome: RowResult = ray.get(reference)
    except RayError as error:  # its process died
        outcome = failed(begun, error)
    if outcome.error:
        log.warning("%s, seed %s failed: %s", outcome.row, outcome.seed, outcome.error)
    return outcome
