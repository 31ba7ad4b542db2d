"""`warmline sweep`."""

import math
import re
from pathlib import Path
from typing import Annotated, Any

from typer import Option, Typer

from corpora.errors import InputError
from ray_jobs.options import JobOptions
from warmline_cli.job_commands import EmoBank, Knowledge
from warmline_cli.job_options import job_command

sweep = Typer(help="Search for better settings, then register the winner.", no_args_is_help=True)

Trials = Annotated[int, Option(min=1, help="In all, shared between the stages.")]
Budget = Annotated[
    str | None,
    Option(metavar="TIME", help="Such as 90m or 2h. The paper's settings always finish."),
]
Concurrency = Annotated[
    int | None, Option(min=1, help="Trials at once.", show_default="what fits, up to half")
]
Space = Annotated[
    Path | None, Option(help="A YAML file that narrows or replaces the search space.")
]
Deploy = Annotated[bool, Option("--deploy", help="Serve the champion on the cluster at the end.")]


def _seconds(budget: str | None) -> float:
    if budget is None:
        return math.inf
    if not (match := re.fullmatch(r"(\d+(?:\.\d+)?)\s*(s|m|min|h|)", budget.strip().lower())):
        raise InputError(
            f"--time-budget takes seconds, or a time such as 90m or 2h, not {budget!r}."
        )
    return float(match[1]) * {"m": 60, "min": 60, "h": 3600}.get(match[2], 1)


@sweep.command("csd")
@job_command
def sweep_csd(
    options: JobOptions,
    trials: Trials = 16,
    time_budget: Budget = None,
    concurrency: Concurrency = None,
    space: Space = None,
    deploy: Deploy = False,
    emobank: EmoBank = None,
) -> dict[str, Any]:
    """λ on the encoders, then γ on the decoder. --workers counts one trial's."""
    from ray_jobs.sweep import SweepOptions, check_and_sweep
    from ray_jobs.train_csd import csd_course

    how = SweepOptions(trials, _seconds(time_budget), concurrency, space, deploy)
    return check_and_sweep(lambda job: csd_course(job, emobank), options, how)


@sweep.command("dcks")
@job_command
def sweep_dcks(
    options: JobOptions,
    trials: Trials = 8,
    time_budget: Budget = None,
    concurrency: Concurrency = None,
    space: Space = None,
    deploy: Deploy = False,
    knowledge: Knowledge = None,
) -> dict[str, Any]:
    """γ and the learning rate. --workers counts one trial's."""
    from ray_jobs.sweep import SweepOptions, check_and_sweep
    from ray_jobs.train_dcks import dcks_course

    how = SweepOptions(trials, _seconds(time_budget), concurrency, space, deploy)
    return check_and_sweep(lambda job: dcks_course(job, knowledge), options, how)
