"""A model that is ready to learn: what `train` and `sweep` both start from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from corpora.corpus import Corpus
from models.phase import Recipe
from ray_jobs.cluster.connection import ray_session
from ray_jobs.train.ddp import train
from ray_jobs.train.job import open_job
from ray_jobs.train.plan import Plan
from ray_jobs.train.register import bundled, evaluate_and_register

# From a family's config to its recipe, over data that is already prepared.
RecipeMaker = Callable[[Any], Recipe]


@dataclass(frozen=True)
class Course:
    plan: Plan
    corpus: Corpus
    # The Ray Data stage. It is called once, with Ray running.
    prepare: Callable[[], RecipeMaker]
    # Identifies what shapes the model besides its settings and its corpus.
    inputs: Mapping[str, Any] = field(default_factory=dict)


def train_and_register(course: Course) -> dict[str, Any]:
    plan, corpus = course.plan.trained_by(course.plan.placement.workers), course.corpus
    if plan.options.dry_run:
        return plan.to_dict()
    job = open_job(plan, course.inputs)
    if job.result:
        return job.result
    with plan.preflight(), job.tracked() as run, ray_session(plan.placement.cpus):
        recipe = course.prepare()(plan.settings.model)
        trained = train(job, run, recipe)
        with bundled(job, recipe.assemble(trained.state.finished), corpus.train) as bundle:
            return evaluate_and_register(job, run, bundle, corpus)
