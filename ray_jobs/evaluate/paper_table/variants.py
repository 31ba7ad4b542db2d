"""From a table's rows to jobs: one for each row and seed, which resumes by its name."""

import json
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from corpora.errors import InputError
from ray_jobs.cluster.placement import Placement
from ray_jobs.data.corpus import read_corpus
from ray_jobs.options import JobOptions
from ray_jobs.train.base_models import check_base_models
from ray_jobs.train.course import Course
from ray_jobs.train.job import Job, open_job
from ray_jobs.train.plan import Plan
from ray_jobs.tune.plan import share_cluster
from warmline.evaluation.reproduction.differences import data_difference, model_differences
from warmline.evaluation.reproduction.results import RowResult
from warmline.evaluation.reproduction.table import Paper, Row
from warmline.settings import read_overrides

log = logging.getLogger("warmline")
# A run's name is the table's, its row's and its seed's, and storage takes 100 letters.
_LONGEST_NAME = 50


@dataclass(frozen=True)
class Variant:
    """A run that is still to be made."""

    row: Row
    seed: int
    course: Course
    differences: dict[str, str]


def run_name(parent: Job, row: Row, seed: int) -> str:
    return f"{parent.name}.{row.name}.seed{seed}"


class Planner:
    """Settings are the preset's, then the paper's switches, the user's, and last a row's own."""

    def __init__(
        self, paper: Paper, course_for: Callable[[JobOptions], Course], options: JobOptions
    ) -> None:
        for option in ("init", "teacher"):
            if getattr(options, option):
                raise InputError(
                    f"reproduce takes no --{option}: each row learns from its base model and the "
                    "corpus alone, as in the paper."
                )
        if len(options.name or "") > _LONGEST_NAME:
            raise InputError(f"The --name of a table may hold up to {_LONGEST_NAME} letters.")
        self.paper, self.course_for = paper, course_for
        self.given = read_overrides(options.config, options.assignments)
        switches = {key: value for key, value in paper.switches.items() if key not in self.given}
        self.options = _assigning(options, switches)
        # A dry run of the paper's own row, so that bad input is refused before any download.
        self.base = course_for(replace(self.options, dry_run=True))

    def check(self, rows: Sequence[Row]) -> None:
        plan, corpus = self.base.plan, self.base.corpus
        split = plan.settings.run.evaluation.split
        if not any(each.reply_positions for each in corpus.splits[split]):
            raise InputError(f"The {split} split has no reply to score a row on.")
        for row in rows:
            changed = plan.changed(row.settings)
            # A real run leaves this to each row, so that one bad model fails only that row.
            if self.options.dry_run:
                check_base_models(plan.family, changed.settings.model, named=())
            for key, value in row.settings.items():
                if self.given.get(key, value) != value:
                    log.warning("The row %s keeps its own %s, %s.", row.name, key, value)
        if any(row.part == "classifiers" for row in rows):
            for name in ("train", split):
                if not any(turn.labels for each in corpus.splits[name] for turn in each.turns):
                    raise InputError(f"Classifiers need labels, and no {name} turn has one.")

    def open_parent(self) -> Job:
        """It never finishes, so that --resume can add rows, seeds and other tables to it."""
        return open_job(self.base.plan, {**self.base.inputs, "job": "reproduce"})

    def share(self, runs: int, concurrency: int | None) -> tuple[Placement, int]:
        """One run's placement, and how many run at once: by default one a GPU, or one a node."""
        plan, runs = self.base.plan, max(1, runs)
        nodes = max(1, len(plan.capacity.at_hand) // (plan.options.workers or 1))
        useful = runs if plan.placement.gpu else min(runs, nodes)
        return share_cluster(plan, useful, concurrency and min(concurrency, runs), "runs")

    def differences(self, row: Row, plan: Plan) -> dict[str, str]:
        options, emobank = self.options, bool(self.base.inputs.get("emobank"))
        whole = self.base.plan.provenance
        data = data_difference(
            self.paper, row, whole, options.limit, options.fraction, options.reading
        )
        found = model_differences(self.paper, row, plan.provenance, emobank)
        return ({"data": data} if data else {}) | found

    def variants(self, row: Row, seeds: Sequence[int]) -> list[Variant]:
        """This downloads the row's models, and raises ``InputError`` if it cannot."""
        options = replace(_assigning(self.options, row.settings), fraction=self._fraction(row))
        course = self.course_for(options)
        return [Variant(row, seed, course, self.differences(row, course.plan)) for seed in seeds]

    def _fraction(self, row: Row) -> float:
        """--limit cuts after a fraction does, and would give every row the same conversations."""
        if self.options.limit is None or row.fraction == 1:
            return self.options.fraction * row.fraction
        return row.fraction * len(self.base.corpus.train) / self._uncut

    @cached_property
    def _uncut(self) -> int:
        options = replace(self.options, limit=None, fraction=1.0)
        return len(read_corpus(self.paper.family, options).train)


def finished(parent: Job, row: Row, seed: int) -> RowResult | None:
    """A resumed parent vouches for its runs' settings, so their models need not be at hand."""
    record = parent.storage.read(run_name(parent, row, seed)) if parent.run_id else None
    return RowResult(**record["result"]) if record and record["result"] else None


def open_variant(parent: Job, variant: Variant, placement: Placement) -> Job:
    plan = variant.course.plan.changed({"seed": variant.seed}).trained_by(placement.workers)
    options = replace(plan.options, name=run_name(parent, variant.row, variant.seed), resume=True)
    inputs = {**variant.course.inputs, "job": "variant", "row": variant.row.name}
    return open_job(replace(plan, options=options, placement=placement), inputs)


@contextmanager
def saying_once() -> Iterator[None]:
    """Planning each row would repeat what was said of the corpus and the models."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        new = record.getMessage() not in said
        said.add(record.getMessage())
        return new

    log.addFilter(is_new)
    try:
        yield
    finally:
        log.removeFilter(is_new)


def _assigning(options: JobOptions, values: Mapping[str, Any]) -> JobOptions:
    added = (f"{key}={json.dumps(value)}" for key, value in values.items())
    return replace(options, assignments=(*options.assignments, *added))
