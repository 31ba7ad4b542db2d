"""Trains and scores one row of a table with one seed. Its model is never registered."""

import logging
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from corpora.conversation import LABELS
from corpora.corpus import Corpus
from corpora.errors import InputError
from corpora.files import scratch_folder
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.evaluate.scoring import score
from ray_jobs.train.ddp import train
from ray_jobs.train.job import Job, ray_job_tags
from ray_jobs.train.plan import RecipeFactory
from warmline.bundle.bundle import Bundle
from warmline.errors import Fault
from warmline.evaluation.metrics import summarise
from warmline.evaluation.reproduction.results import RowResult
from warmline.evaluation.reproduction.table import PaperRow
from warmline.evaluation.scoring import sample_replies
from warmline.home import cache_dir
from warmline.tracking.run import Run

log = logging.getLogger("warmline")
_LONGEST_ERROR = 400


@dataclass(frozen=True)
class RowJob:
    row: PaperRow
    seed: int
    job: Job
    corpus: Corpus
    # How the run differs from the paper's, by the kind of difference.
    differences: dict[str, str]

    @property
    def empty_result(self) -> RowResult:
        # The lack of EmoBank is among the differences already, for the rows that it touches.
        notes = [note for note in self.job.plan.provenance.notes if "--emobank" not in note]
        return RowResult(self.row.name, self.seed, self.job.run_id, {}, self.differences, notes)


def run_row(
    row_job: RowJob, make_recipe: RecipeFactory, environment: Mapping[str, str], log_file: Path
) -> RowResult:
    """Runs in its own process, on the driver's node. The driver prints ``log_file``'s lines."""
    job, result = row_job.job, row_job.empty_result
    handler = logging.FileHandler(log_file, encoding="utf-8")
    handler.setFormatter(logging.Formatter(f"{result.row}, seed {result.seed}: %(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with environment_variables(environment), job.tracked() as run:
            run.set_tags(ray_job_tags())
            metrics = _train_and_score(row_job, run, make_recipe)
            result = replace(result, run_id=run.id, metrics=metrics)
            job.finish(asdict(result))
    except Fault as fault:
        # The fault's own advice is to resume this run by name, but it is the table that resumes.
        return with_error(row_job.empty_result, fault.__cause__ or fault)
    except Exception as error:  # its traceback is in its MLflow run, and the other rows go on
        return with_error(row_job.empty_result, error, job.is_private)
    finally:
        log.removeHandler(handler)
        handler.close()
    return result


def with_error(result: RowResult, error: BaseException, private: bool = False) -> RowResult:
    """A library's message may quote the data, so a ``private`` run's table names only its type."""
    if isinstance(error, InputError | Fault):
        text = str(error)
    else:
        detail = "see failure.txt in its MLflow run" if private else error
        text = f"{type(error).__name__}: {detail}"
    return replace(result, error=" ".join(text.split())[:_LONGEST_ERROR])


def _train_and_score(row_job: RowJob, run: Run, make_recipe: RecipeFactory) -> dict[str, float]:
    job, plan = row_job.job, row_job.job.plan
    only_classifiers = row_job.row.part == "classifiers"
    recipe, evaluation = make_recipe(plan.settings.model), plan.settings.run.evaluation
    phases = [name for name in recipe.phase_names if not (only_classifiers and name == "decoder")]
    model = recipe.assemble(train(job, run, recipe, only=phases).state.finished)
    with scratch_folder(cache_dir(), "bundle") as scratch:
        bundle = Bundle.write(
            scratch / "bundle", plan.family, plan.provenance, lambda to: model.save(to / "model")
        )
        scored = score(plan, bundle, evaluation.conversations_of(row_job.corpus))
    metrics = {
        name: value
        for name, value in summarise(scored, plan.language).items()
        if math.isfinite(value) and (not only_classifiers or name.startswith(tuple(LABELS)))
    }
    run.log_metrics({f"{evaluation.split}/{name}": value for name, value in metrics.items()})
    if evaluation.generate and not job.is_private:
        run.log_json({"samples": list(sample_replies(scored, 10))}, "samples.json")
    return metrics
