"""The commands that run a job of `ray_jobs`. Each imports its job only when it runs."""

import sys
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from dataclasses import asdict
from typing import Any

from typer import Typer

from ray_jobs.options import (
    CometOptions,
    CsdOptions,
    DcksOptions,
    DoctorOptions,
    EvaluationOptions,
    JobOptions,
    LabelOptions,
    ReproduceOptions,
    SimulateOptions,
    SweepOptions,
    TableName,
)
from ray_jobs.serve.options import DeployOptions, ServeOptions
from warmline.command_line import expand_options, job_command
from warmline.evaluation.reproduction.published import find_table
from warmline.printing import AsJson, print_result

train = Typer(help="Prepare, train, evaluate and register a model.", no_args_is_help=True)
prepare = Typer(help="Run only a job's Ray Data stage, and cache it.", no_args_is_help=True)
sweep = Typer(help="Search for better settings, then register the winner.", no_args_is_help=True)


def _workers_importing(job: str, options: JobOptions) -> AbstractContextManager[None]:
    """Start the workers' slow imports now, so that they run beside this process's own."""
    from ray_jobs.cluster.connection import forked_workers

    # A Ray Train worker imports Ray Tune when it first reports.
    return nullcontext() if options.dry_run else forked_workers(job, "ray.tune")


@train.command("csd")
@job_command
def train_csd(options: CsdOptions) -> dict[str, Any]:
    """Cognitive-stimulation talk with elders, in Chinese."""
    with _workers_importing("ray_jobs.train_csd", options):
        from ray_jobs.train_csd import train_csd

        return train_csd(options)


@train.command("dcks")
@job_command
def train_dcks(options: DcksOptions) -> dict[str, Any]:
    """Empathetic replies with commonsense, in English."""
    with _workers_importing("ray_jobs.train_dcks", options):
        from ray_jobs.train_dcks import train_dcks

        return train_dcks(options)


@train.command("comet")
@job_command
def train_comet(options: CometOptions) -> dict[str, Any]:
    """A knowledge model for DCKS. --data is ATOMIC's triples, which --limit counts."""
    with _workers_importing("ray_jobs.train_comet", options):
        from ray_jobs.train_comet import train_comet

        return train_comet(options)


@prepare.command("csd")
@job_command
def prepare_csd(options: CsdOptions) -> dict[str, Any]:
    """Jiagu's words, sentiment and keywords."""
    from ray_jobs.prepare import prepare_csd

    return prepare_csd(options)


@prepare.command("dcks")
@job_command
def prepare_dcks(options: DcksOptions) -> dict[str, Any]:
    """COMET's inferences about each utterance that is answered."""
    from ray_jobs.prepare import prepare_dcks

    return prepare_dcks(options)


@sweep.command("csd")
@job_command
def sweep_csd(options: CsdOptions, search: SweepOptions) -> dict[str, Any]:
    """λ on the encoders, then γ on the decoder. --workers is per trial."""
    with _workers_importing("ray_jobs.sweep", options):
        from ray_jobs.sweep import sweep_csd

        return sweep_csd(options, search)


@sweep.command("dcks")
@job_command
def sweep_dcks(options: DcksOptions, search: SweepOptions) -> dict[str, Any]:
    """γ and the learning rate. --workers is per trial."""
    with _workers_importing("ray_jobs.sweep", options):
        from ray_jobs.sweep import sweep_dcks

        return sweep_dcks(options, search)


@job_command
def evaluate(options: EvaluationOptions) -> dict[str, Any]:
    """Score models or files of replies beside trivial floors, and compare them in pairs."""
    from ray_jobs.evaluate_model import evaluate

    return evaluate(options)


@job_command
def reproduce(table_name: TableName, options: ReproduceOptions) -> dict[str, Any]:
    """Train every row of a paper's table, and print it beside the published figures.

    --workers is per run.
    """
    find_table(table_name).pick(options.row_names)  # refuses a wrong name before the slow imports
    from ray_jobs.reproduce import reproduce

    return reproduce(table_name, options)


@job_command
def label(options: LabelOptions) -> dict[str, Any]:
    """Label transcripts with a model. Labels that they have already are kept."""
    from ray_jobs.label import label

    return label(options)


@job_command
def simulate(options: SimulateOptions) -> dict[str, Any]:
    """Have your own large model write labelled conversations, from personas and themes."""
    from ray_jobs.simulate import simulate

    return simulate(options)


@job_command
def doctor(options: DoctorOptions) -> dict[str, Any]:
    """Check what this machine, or the cluster at RAY_ADDRESS, can run. Exits 1 on a failure."""
    from ray_jobs.doctor import doctor

    return doctor(options)


@job_command
def deploy(options: DeployOptions) -> dict[str, Any]:
    """Put the champions on a cluster's Ray Serve. What is not mentioned stays as it is."""
    from ray_jobs.deploy import deploy_or_stop

    return deploy_or_stop(options)


@expand_options
def serve(options: ServeOptions, as_json: AsJson = False) -> None:
    """Serve the API and the chat page here, following the champions, until interrupted."""
    from ray_jobs.deploy import serve_here
    from ray_jobs.serve.rollout import Address

    stdout = sys.stdout

    def announce(result: dict[str, Any]) -> None:
        with redirect_stdout(stdout):
            print_result(result, as_json)
        stdout.flush()
        advice = "Open the page in a browser, and keep the care page open for alerts."
        print(f"{advice} Ctrl-C stops the server.", file=sys.stderr)

    address = Address(options.host or Address.host, options.port or Address.port)
    with redirect_stdout(sys.stderr):
        serve_here(options.models, asdict(options.settings), address, announce)
