"""Reproduces a paper's table. `python ray_jobs/reproduce.py TABLE` is `warmline reproduce`."""

import logging
from collections.abc import Sequence
from typing import Any

from corpora.errors import InputError
from ray_jobs.evaluate.paper_table.dispatch import run_rows
from ray_jobs.evaluate.paper_table.plan import TablePlan
from ray_jobs.families import STEPS
from ray_jobs.options import ReproduceOptions, TableName
from ray_jobs.train.plan import log_once
from warmline.command_line import run_script
from warmline.evaluation.reproduction.formatting import latex, markdown
from warmline.evaluation.reproduction.published import find_table
from warmline.evaluation.reproduction.results import RowResult, table_results
from warmline.home import ensure_private_home
from warmline.printing import FormattedResult
from warmline.tracking.run import Run

log = logging.getLogger("warmline")


def reproduce(table_name: TableName, options: ReproduceOptions) -> dict[str, Any]:
    """Train every row of a paper's table, and print it beside the published figures."""
    table = find_table(table_name)
    steps = STEPS[table.paper.family]
    with log_once():
        plan = TablePlan(table, options, steps.plan)
        if options.dry_run:
            return plan.to_dict()
        runs = plan.open_runs()
    results, name = runs.results, plan.parent.name
    if not runs.pending:
        _require_a_success(results)

    with plan.parent.tracked() as run:  # an MLflow run, with a child for each row and seed
        run.end_children()  # a driver that died leaves its children marked as running
        for result in results:
            if result.error:
                run.child(plan.run_name(result.row, result.seed)).end("FAILED")
        try:
            if runs.pending:  # Ray Data once, then Ray Train for each row
                results += run_rows(run, runs.pending, runs.concurrency, steps.prepare_data)
        finally:
            run.end_children()
        _require_a_success(results)
        if any(result.error for result in results):
            log.warning("Add --name %s --resume to try the failed runs again.", name)
        figures = table_results(table, plan.rows, results)
        _save_table(run, f"{name}.{table.name}", figures)
    text = latex(figures) if options.latex else markdown(figures)
    return FormattedResult(figures | {"run": name, "run_id": run.id}, text)


def _require_a_success(results: Sequence[RowResult]) -> None:
    if all(result.error for result in results):
        raise InputError(f"Every run failed. The first: {results[0].error}")


def _save_table(run: Run, stem: str, figures: dict[str, Any]) -> None:
    folder = ensure_private_home() / "reports"
    folder.mkdir(exist_ok=True)
    for suffix, typeset in (("md", markdown), ("tex", latex)):
        file = folder / f"{stem}.{suffix}"
        file.write_text(typeset(figures), encoding="utf-8")
        run.log_file(file)
    run.log_json(figures, f"{stem}.json")
    log.info("The table is in %s.md and .tex", folder / stem)


if __name__ == "__main__":
    run_script(reproduce)
