"""Each family's two steps before training, for the jobs that work on any family."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from corpora.corpus import Corpus
from ray_jobs.train.plan import Plan, RecipeFactory
from ray_jobs.train_csd import plan_csd, prepare_csd_data
from ray_jobs.train_dcks import plan_dcks, prepare_dcks_data


class FamilySteps(NamedTuple):
    # Takes the family's own kind of options, and needs no Ray.
    plan: Callable[[Any, Corpus], Plan]
    # Runs the Ray Data stage.
    prepare_data: Callable[[Plan, Corpus], AbstractContextManager[RecipeFactory]]


STEPS = {
    "csd": FamilySteps(plan_csd, prepare_csd_data),
    "dcks": FamilySteps(plan_dcks, prepare_dcks_data),
}
