"""A paper's table: `python ray_jobs/reproduce.py TABLE`, as `warmline reproduce TABLE`."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from corpora.errors import InputError
from ray_jobs.entry import run_as_command
from ray_jobs.evaluate.paper_table.dispatch import Queued, run_all
from ray_jobs.evaluate.paper_table.row_run import failed
from ray_jobs.evaluate.paper_table.variants import (
    Planner,
    Variant,
    finished,
    open_variant,
    run_name,
    saying_once,
)
from ray_jobs.options import JobOptions
from ray_jobs.train.course import Course
from ray_jobs.train.job import Job
from ray_jobs.train_csd import csd_course
from ray_jobs.train_dcks import dcks_course
from warmline.evaluation.reproduction.results import RowResult, table_results
from warmline.evaluation.reproduction.table import Row, Table
from warmline.evaluation.reproduction.typesetting import latex, markdown
from warmline.home import private_home
from warmline.tracking.run import Run

log = logging.getLogger("warmline")


@dataclass(frozen=True)
class ReproduceOptions:
    rows: Sequence[str] = ()
    seeds: int = 1
    concurrency: int | None = None
    knowledge: str | None = None
    emobank: Path | None = None


def reproduce(table: Table, options: JobOptions, asked: ReproduceOptions) -> dict[str, Any]:
    rows = table.pick(asked.rows)
    with saying_once():
        planner = Planner(table.paper, _course_maker(table, asked), options)
        planner.check(rows)
        parent, first = planner.open_parent(), planner.base.plan.settings.run.seed
        seeds = range(first, first + asked.seeds)
        outcomes = [done for r in rows for seed in seeds if (done := finished(parent, r, seed))]
        ended = {(each.row, each.seed) for each in outcomes}
        missing = [(row, [s for s in seeds if (row.name, s) not in ended]) for row in rows]
        if options.dry_run:
            return _dry_run(table, planner, missing, asked.concurrency)
        queued, at_once, settled = _queue(planner, parent, missing, asked.concurrency)
    outcomes += settled
    if not queued:
        _require_a_result(outcomes)

    with parent.tracked() as run:
        run.end_children()  # those of a driver that died
        for each in outcomes:
            if each.error:
                run.child(run_name(parent, table.pick([each.row])[0], each.seed)).end("FAILED")
        try:
            outcomes += run_all(run, queued, at_once) if queued else []
        finally:
            run.end_children()
        _require_a_result(outcomes)
        if any(each.error for each in outcomes):
            log.warning("Add --name %s --resume to try the failed runs again.", parent.name)
        return _publish(parent, run, table_results(table, rows, outcomes))


def _course_maker(table: Table, asked: ReproduceOptions) -> Callable[[JobOptions], Course]:
    if table.paper.family == "csd":
        if asked.knowledge:
            raise InputError(f"--knowledge is for DCKS, and {table.name} is a table of CSD.")
        return partial(csd_course, emobank=asked.emobank)
    if asked.emobank:
        raise InputError(f"--emobank is for CSD, and {table.name} is a table of DCKS.")
    return partial(dcks_course, knowledge=asked.knowledge)


def _dry_run(
    table: Table, planner: Planner, missing: list[tuple[Row, list[int]]], concurrency: int | None
) -> dict[str, Any]:
    plan = planner.base.plan
    placement, at_once = planner.share(sum(len(seeds) for _, seeds in missing), concurrency)
    runs = [
        {
            "row": row.name,
            "seeds": seeds,
            "trains": row.part,
            "fraction": row.fraction,
            "settings": {**table.paper.switches, **planner.given, **row.settings},
            "differs": planner.differences(row, plan.changed(row.settings)),
        }
        for row, seeds in missing
        if seeds
    ]
    facts = {
        k: v for k, v in replace(plan, placement=placement).to_dict().items() if k != "settings"
    }
    return {"table": table.name, **facts, "at_once": at_once, "runs": runs}


def _queue(
    planner: Planner, parent: Job, missing: list[tuple[Row, list[int]]], concurrency: int | None
) -> tuple[list[Queued], int, list[RowResult]]:
    """The runs to make, how many at once, and the outcomes of those that need or can have none."""
    # Too many at once are refused before any download.
    planner.share(sum(len(seeds) for _, seeds in missing), concurrency)
    variants: list[Variant] = []
    outcomes = []
    for row, seeds in missing:
        try:
            variants += planner.variants(row, seeds) if seeds else []
        except InputError as error:
            log.warning("The row %s cannot run. %s", row.name, error)
            outcomes += [failed(RowResult(row.name, seed), error) for seed in seeds]
    placement, at_once = planner.share(len(variants), concurrency)
    jobs = []
    for variant in variants:
        try:
            jobs.append((variant, open_variant(parent, variant, placement)))
        except InputError as error:  # it began with a model that has since been replaced
            log.warning("The row %s cannot resume. %s", variant.row.name, error)
            outcomes.append(failed(RowResult(variant.row.name, variant.seed), error))
    outcomes += [RowResult(**job.result) for _, job in jobs if job.result]
    return [(variant, job) for variant, job in jobs if not job.result], at_once, outcomes


def _require_a_result(outcomes: Sequence[RowResult]) -> None:
    if all(each.error for each in outcomes):
        raise InputError(f"Every run failed. The first: {outcomes[0].error}")


def _publish(parent: Job, run: Run, result: dict[str, Any]) -> dict[str, Any]:
    stem, folder = f"{parent.name}.{result['table']}", private_home() / "reports"
    folder.mkdir(parents=True, exist_ok=True)
    for suffix, typeset in (("md", markdown), ("tex", latex)):
        (file := folder / f"{stem}.{suffix}").write_text(typeset(result), encoding="utf-8")
        run.log_file(file)
    run.log_json(result, f"{stem}.json")
    log.info("The table of the run %s is in %s.md and .tex", parent.name, folder / stem)
    return result | {"run": parent.name, "run_id": run.id}


if __name__ == "__main__":
    run_as_command("reproduce")
