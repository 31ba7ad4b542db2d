"""Turns a table's rows into jobs: one for each row and seed, which resumes by its name."""

import logging
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from corpora.corpus import Corpus
from corpora.errors import InputError
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.data.corpus import limit_of, read_corpus
from ray_jobs.evaluate.paper_table.row_run import RowJob, with_error
from ray_jobs.options import ReproduceOptions
from ray_jobs.train.base_models import check_base_models
from ray_jobs.train.job import Job, open_job
from ray_jobs.train.plan import Plan
from warmline.evaluation.reproduction.differences import data_difference, model_differences
from warmline.evaluation.reproduction.results import RowResult
from warmline.evaluation.reproduction.table import PaperRow, PaperTable
from warmline.settings import read_overrides
from warmline.training.settings import BATCH_SETTINGS

log = logging.getLogger("warmline")
# A run's name may have 100 characters. This leaves room for the row and the seed.
_LONGEST_NAME = 50


@dataclass
class TableRuns:
    """A table's runs, sorted into those that have a result and those that have yet to be made."""

    results: list[RowResult]
    pending: list[RowJob]
    concurrency: int


class TablePlan:
    """Settings are the preset's, then the paper's switches, the user's, and last a row's own."""

    def __init__(
        self,
        table: PaperTable,
        options: ReproduceOptions,
        plan_family: Callable[[Any, Corpus], Plan],
    ) -> None:
        _check_options(table, options)
        self.table, self.rows = table, table.pick(options.row_names)
        self.plan_family = plan_family
        self.overrides = read_overrides(options.config, options.assignments)
        # A row has the paper's global batch, however many workers share it.
        papers = {**dict.fromkeys(BATCH_SETTINGS, 1), **table.paper.switches}
        switches = {k: v for k, v in papers.items() if k not in self.overrides}
        self.options = replace(options.with_settings(switches), limit=limit_of(options))
        self.corpus = read_corpus(table.paper.family, options)
        # This is a dry run of the paper's own row, so bad input is refused before any download.
        self.base = plan_family(replace(self.options, dry_run=True), self.corpus)
        self.base = self.base.with_worker_count(options.workers or 1)
        self._check_rows()
        # The parent never finishes, so that --resume can add rows, seeds and other tables to it.
        self.parent = open_job(self.base, {"job": "reproduce"})

    def run_name(self, row_name: str, seed: int) -> str:
        return f"{self.parent.name}.{row_name}.seed{seed}"

    def to_dict(self) -> dict[str, Any]:
        """What `--dry-run` prints."""
        _, missing = self._finished_and_missing()
        placement, concurrency = self.place_runs(sum(map(len, missing.values())))
        plan = replace(self.base, placement=placement).to_dict()
        del plan["settings"]
        runs = [
            {
                "row": row.name,
                "seeds": missing[row.name],
                "trains": row.part,
                "fraction": row.fraction,
                "settings": {**self.table.paper.switches, **self.overrides, **row.settings},
                "differs": self._differences(row, self.base.with_settings(row.settings)),
            }
            for row in self.rows
            if row.name in missing
        ]
        return {"table": self.table.name, **plan, "at_once": concurrency, "runs": runs}

    def open_runs(self) -> TableRuns:
        """Download each row's models and open its jobs. If a row fails, the others still run."""
        results, missing = self._finished_and_missing()
        self.place_runs(sum(map(len, missing.values())))  # refuses too many before any download
        planned = []
        for row in (row for row in self.rows if row.name in missing):
            try:
                plan, corpus = self.plan_row(row)
                planned += [(row, seed, plan, corpus) for seed in missing[row.name]]
            except InputError as error:
                log.warning("The row %s cannot run. %s", row.name, error)
                results += [
                    with_error(RowResult(row.name, seed), error) for seed in missing[row.name]
                ]

        placement, concurrency = self.place_runs(len(planned))
        pending = []
        for row, seed, plan, corpus in planned:
            try:
                job = self._open_job(row, seed, replace(plan, placement=placement))
            except InputError as error:  # it began with a model that has since been replaced
                log.warning("The row %s cannot resume. %s", row.name, error)
                results.append(with_error(RowResult(row.name, seed), error))
                continue
            if job.result:
                results.append(RowResult(**job.result))
            else:
                pending.append(RowJob(row, seed, job, corpus, self._differences(row, plan)))
        return TableRuns(results, pending, concurrency)

    def plan_row(self, row: PaperRow) -> tuple[Plan, Corpus]:
        options = self.options.with_settings(row.settings)
        corpus = self.corpus
        if row.fraction != 1:
            options = replace(options, fraction=self._fraction(row))
            corpus = read_corpus(self.table.paper.family, options)
        return self.plan_family(options, corpus), corpus

    def place_runs(self, runs: int) -> tuple[WorkerPlacement, int]:
        """Return one run's placement and how many run at once: by default one a GPU, or a node."""
        plan, runs, concurrency = self.base, max(1, runs), self.options.concurrency
        nodes = max(1, len(plan.capacity.default_nodes) // (plan.options.workers or 1))
        most_useful = runs if plan.placement.gpu else min(runs, nodes)
        return plan.place_concurrent(most_useful, concurrency and min(concurrency, runs), "runs")

    def _check_rows(self) -> None:
        split, splits = self.base.settings.run.evaluation.split, self.corpus.splits
        if not any(conversation.reply_positions for conversation in splits[split]):
            raise InputError(f"The {split} split has no reply to score a row on.")
        for row in self.rows:
            plan = self.base.with_settings(row.settings)
            # A real run leaves this to each row, so that one bad model fails only that row.
            if self.options.dry_run:
                check_base_models(plan.family, plan.settings.model, named=())
            for key, value in row.settings.items():
                if self.overrides.get(key, value) != value:
                    log.warning("The row %s keeps its own %s, %s.", row.name, key, value)
        if any(row.part == "classifiers" for row in self.rows):
            for name in ("train", split):
                if not any(turn.labels for each in splits[name] for turn in each.turns):
                    raise InputError(f"Classifiers need labels, and no {name} turn has one.")

    def _finished_and_missing(self) -> tuple[list[RowResult], Mapping[str, list[int]]]:
        """Return the stored results, and each row's seeds that have none.

        A resumed parent has the same settings as before, so finished rows need not be planned.
        """
        first_seed, parent = self.base.settings.run.seed, self.parent
        results: list[RowResult] = []
        missing: dict[str, list[int]] = {}
        for row in self.rows:
            for seed in range(first_seed, first_seed + self.options.seeds):
                record = parent.run_id and parent.storage.read(self.run_name(row.name, seed))
                if record and record["result"]:
                    results.append(RowResult(**record["result"]))
                else:
                    missing.setdefault(row.name, []).append(seed)
        return results, missing

    def _open_job(self, row: PaperRow, seed: int, plan: Plan) -> Job:
        options = replace(plan.options, name=self.run_name(row.name, seed), resume=True)
        plan = plan.with_settings({"seed": seed}).with_worker_count(plan.placement.workers)
        plan = replace(plan, options=options)
        return open_job(plan, {"job": "variant", "row": row.name})

    def _differences(self, row: PaperRow, plan: Plan) -> dict[str, str]:
        paper, options = self.table.paper, self.options
        data = data_difference(
            paper, row, self.base.provenance, options.limit, options.fraction, options.reading
        )
        others = model_differences(paper, row, plan.provenance, bool(options.emobank))
        return ({"data": data} if data else {}) | others

    def _fraction(self, row: PaperRow) -> float:
        """Scale the row's fraction, so that the rows still differ under --limit."""
        if self.options.limit is None:
            return self.options.fraction * row.fraction
        return row.fraction * len(self.corpus.train) / self._uncut_train_size

    @cached_property
    def _uncut_train_size(self) -> int:
        options = replace(self.options, limit=sys.maxsize, fraction=1.0)
        return len(read_corpus(self.table.paper.family, options).train)


def _check_options(table: PaperTable, options: ReproduceOptions) -> None:
    for option in ("init", "teacher"):
        if getattr(options, option):
            raise InputError(
                f"reproduce takes no --{option}: each row learns from its base model and the "
                "corpus alone, as in the paper."
            )
    for option, family in (("emobank", "csd"), ("knowledge", "dcks")):
        if getattr(options, option) and table.paper.family != family:
            raise InputError(f"--{option} is for {family.upper()}, and {table.name} is not.")
    if len(options.name or "") > _LONGEST_NAME:
        raise InputError(f"The --name of a table may hold up to {_LONGEST_NAME} characters.")
