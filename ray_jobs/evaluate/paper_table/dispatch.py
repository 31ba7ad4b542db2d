"""Runs a table's jobs side by side, as Ray tasks. One that fails leaves the others running."""

import logging
import tempfile
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import ray
from ray.exceptions import RayError

from corpora.conversation import Conversation, Turn
from corpora.corpus import Corpus
from corpora.sequences import Mapped
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.driver_node import driver_environment, driver_node_resources
from ray_jobs.cluster.preflight import preflight, training_requirements
from ray_jobs.data.knowledge import infer_for_replies
from ray_jobs.evaluate.paper_table.row_run import RowJob, run_row, with_error
from ray_jobs.train.job import ray_job_tags
from ray_jobs.train.plan import Plan, RecipeFactory
from warmline.evaluation.reproduction.results import RowResult
from warmline.knowledge.engine import KnowledgeEngine
from warmline.tracking.run import Run

log = logging.getLogger("warmline")
PrepareData = Callable[[Plan, Corpus], AbstractContextManager[RecipeFactory]]


def run_rows(
    parent: Run, rows: Sequence[RowJob], concurrency: int, prepare_data: PrepareData
) -> list[RowResult]:
    plan = rows[0].job.plan
    placement = replace(plan.placement, workers=concurrency * plan.placement.workers)
    # Only the models that all rows use are checked, so that a row's own model fails only that row.
    models = set.intersection(
        *({*row.job.plan.settings.model.base_models.values()} for row in rows)
    )
    preset, options = plan.provenance.preset, plan.options
    needs = training_requirements(placement, options.storage, preset, sorted(models))
    with (
        preflight(plan.capacity, placement, options.wait, needs),
        ray_session(placement.cpus),
        ExitStack() as data,
    ):
        parent.set_tags(ray_job_tags())
        factories = _recipe_factories(rows, prepare_data, data)
        log.info(
            "Runs to make: %s, %s at a time, each on %s", len(rows), concurrency, plan.placement
        )
        return _run_tasks(parent, deque(zip(rows, factories, strict=True)), concurrency)


def _recipe_factories(
    rows: Sequence[RowJob], prepare_data: PrepareData, data: ExitStack
) -> list[ray.ObjectRef]:
    """Prepare the data once for all the rows that share it. It lasts until ``data`` is closed."""
    prepared: dict[tuple[Any, ...], ray.ObjectRef] = {}
    references = []
    for row_job in rows:
        plan, corpus, only_decoder = row_job.job.plan, row_job.corpus, row_job.row.part == "decoder"
        key = (corpus.fingerprint, only_decoder, *plan.inputs.values())
        if key not in prepared:
            if only_decoder:  # without labels, CSD has no encoders or classifiers to train
                train, valid = Mapped(_unlabelled, corpus.train), Mapped(_unlabelled, corpus.valid)
                corpus = replace(corpus, train=train, valid=valid)
            prepared[key] = ray.put(data.enter_context(prepare_data(plan, corpus)))
            if isinstance(plan.knowledge, KnowledgeEngine):
                # This is cached now, or runs that end together would each infer it.
                scored = plan.settings.run.evaluation.conversations_of(corpus)
                infer_for_replies(plan.knowledge, scored, plan.placement)
        references.append(prepared[key])
    return references


def _unlabelled(conversation: Conversation) -> Conversation:
    return replace(conversation, turns=tuple(Turn(t.role, t.text) for t in conversation.turns))


def _run_tasks(
    parent: Run, waiting: deque[tuple[RowJob, ray.ObjectRef]], concurrency: int
) -> list[RowResult]:
    task = ray.remote(run_row).options(num_cpus=0, resources=driver_node_resources(), max_retries=0)
    total, results = len(waiting), []
    running: dict[Any, RowJob] = {}
    with tempfile.NamedTemporaryFile("r", encoding="utf-8", errors="replace") as log_file:
        try:
            while waiting or running:
                while waiting and len(running) < concurrency:
                    row_job, factory = waiting.popleft()
                    job = row_job.job
                    job.run_id = job.run_id or parent.child(job.name).id
                    environment = driver_environment(job.plan.options.wait)
                    # The training split is in the shared factory, and need not be sent again.
                    row_job = replace(row_job, corpus=replace(row_job.corpus, train=[]))
                    reference = task.remote(row_job, factory, environment, Path(log_file.name))
                    running[reference] = row_job
                ended, _ = ray.wait(list(running), timeout=1)
                for line in log_file.readlines():
                    log.info("%s", line.rstrip())
                for reference in ended:
                    results.append(_result_of(reference, running.pop(reference)))
                    log.info("%s of %s runs have ended", len(results), total)
        finally:
            for reference in running:
                ray.cancel(reference, force=True)
    return results


def _result_of(reference: Any, row_job: RowJob) -> RowResult:
    try:
        result: RowResult = ray.get(reference)
    except RayError as error:  # its process died
        result = with_error(row_job.empty_result, error)
    if result.error:
        log.warning("%s, seed %s failed: %s", result.row, result.seed, result.error)
    return result
