"""`warmline train` and `warmline prepare`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option, Typer

from ray_jobs.options import JobOptions
from warmline_cli.job_options import job_command

train = Typer(help="Prepare, train, evaluate and register a model.", no_args_is_help=True)
prepare = Typer(help="Run only a job's Ray Data stage, and cache it.", no_args_is_help=True)

EmoBank = Annotated[
    Path | None, Option("--emobank", help="Chinese EmoBank's folder or word file, for η_emo.")
]


@train.command("csd")
@job_command
def train_csd(options: JobOptions, emobank: EmoBank = None) -> dict[str, Any]:
    """Cognitive-stimulation talk with elders, in Chinese."""
    from ray_jobs.train_csd import train_csd

    return train_csd(options, emobank)


@prepare.command("csd")
@job_command
def prepare_csd(options: JobOptions, emobank: EmoBank = None) -> dict[str, Any]:
    """Jiagu's words, sentiment and keywords."""
    from ray_jobs.prepare import prepare_csd

    return prepare_csd(options, emobank)
