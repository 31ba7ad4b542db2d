"""One row with one seed: trained and scored, and never registered."""

import logging
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from corpora.conversation import LABELS, Conversation, Turn
from corpora.errors import InputError
from models.csd.recipe import CsdRecipe
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.evaluate.scoring import score
from ray_jobs.train.course import RecipeMaker
from ray_jobs.train.ddp import train
from ray_jobs.train.failures import advising
from ray_jobs.train.job import Job
from warmline.atomic import scratch_folder
from warmline.bundle.bundle import Bundle
from warmline.evaluation.metrics import summarise
from warmline.evaluation.reproduction.results import RowResult
from warmline.evaluation.reproduction.table import Part
from warmline.evaluation.samples import sample_replies
from warmline.fault import Fault
from warmline.home import cache_dir
from warmline.tracking.run import Run
from warmline.training.memory import Workload

log = logging.getLogger("warmline")
_ERROR_LETTERS = 400


@dataclass(frozen=True)
class Material:
    """Prepared data, which the runs on one corpus share."""

    make_recipe: RecipeMaker
    # The split that is scored.
    conversations: Sequence[Conversation]


@dataclass(frozen=True)
class Order:
    job: Job
    part: Part
    # All but its metrics.
    outcome: RowResult
    environment: Mapping[str, str]
    # The driver prints the lines that appear in this file.
    journal: Path


def failed(outcome: RowResult, error: BaseException, private: bool = False) -> RowResult:
    """A library's message may quote the data, so a ``private`` run's table names only its type."""
    known = isinstance(error, InputError | Fault)
    detail = "see failure.txt in its MLflow run" if private else error
    text = str(error) if known else f"{type(error).__name__}: {detail}"
    return replace(outcome, error=" ".join(text.split())[:_ERROR_LETTERS])


def carry_out(order: Order, material: Material) -> RowResult:
    """Runs in a process of its own, on the driver's node."""
    journal, outcome = logging.FileHandler(order.journal, encoding="utf-8"), order.outcome
    journal.setFormatter(logging.Formatter(f"{outcome.row}, seed {outcome.seed}: %(message)s"))
    log.addHandler(journal)
    log.setLevel(logging.INFO)
    try:
        with environment_variables(order.environment), order.job.tracked() as run:
            metrics = _train_and_score(order.job, run, order.part, material)
            outcome = replace(outcome, run_id=run.id, metrics=metrics)
            order.job.finish(asdict(outcome))
    except Fault as fault:
        # Less the advice to resume this run by its own name: it is the table that resumes.
        return failed(order.outcome, fault.__cause__ or fault)
    except Exception as error:  # its traceback is in its MLflow run, and the other rows go on
        return failed(order.outcome, error, order.job.plan.provenance.origin == "private")
    finally:
        log.removeHandler(journal)
        journal.close()
    return outcome


def _train_and_score(job: Job, run: Run, part: Part, material: Material) -> dict[str, float]:
    plan, settings = job.plan, job.plan.settings.run
    recipe, evaluation = material.make_recipe(plan.settings.model), settings.evaluation
    if part == "decoder":
        assert isinstance(recipe, CsdRecipe)
        splits = _unlabelled(recipe.train), _unlabelled(recipe.valid)
        recipe = CsdRecipe(recipe.config, *splits, recipe.analyses, recipe.lexicon)
    phases = [name for name in recipe.phase_names if (name, part) != ("decoder", "classifiers")]
    model = recipe.assemble(train(job, run, recipe, only=phases).state.finished)
    with (
        scratch_folder(cache_dir(), "bundle") as scratch,
        advising(Workload("scoring", "evaluation.batch_size", evaluation.batch_size)),
    ):
        bundle = Bundle.write(
            scratch / "bundle", plan.family, plan.provenance, lambda to: model.save(to / "model")
        )
        scored = score(bundle, material.conversations, evaluation, settings.seed, plan.placement)
    metrics = {
        name: value
        for name, value in summarise(scored, plan.family.language).items()
        if math.isfinite(value) and (part != "classifiers" or name.startswith(tuple(LABELS)))
    }
    run.log_metrics({f"{evaluation.split}/{name}": value for name, value in metrics.items()})
    if evaluation.generate and plan.provenance.origin != "private":
        run.log_json({"samples": list(sample_replies(scored, 10))}, "samples.json")
    return metrics


def _unlabelled(conversations: Sequence[Conversation]) -> list[Conversation]:
    """With no labels, CSD has no encoders or classifiers to train."""
    return [
        replace(each, turns=tuple(Turn(turn.role, turn.text) for turn in each.turns))
        for each in conversations
    ]
