"""`warmline cluster`: a Ray head with MLflow, or a worker, in the background."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from corpora.errors import InputError
from warmline.printing import AsJson, print_result

cluster = Typer(help="Run a Ray cluster for `ray job submit`.", no_args_is_help=True)

Cpus = Annotated[
    int | None, Option(min=0, help="The CPUs that jobs may use here.", show_default="all")
]


@cluster.command()
def start(
    host: Annotated[
        str | None,
        Option(help="This machine's address, for workers to join."),
    ] = None,
    storage: Annotated[
        str | None,
        Option(
            envvar="WARMLINE_STORAGE",
            help="For checkpoints and, with --host, artifacts: a bucket or a shared folder.",
        ),
    ] = None,
    cpus: Cpus = None,
    port: Annotated[int, Option(min=1, max=65535, help="Ray's own port.")] = 6379,
    dashboard_port: Annotated[
        int, Option(min=1, max=65535, help="For the dashboard and for jobs.")
    ] = 8265,
    mlflow_port: Annotated[int, Option(min=1, max=65535, help="For MLflow.")] = 5000,
    autoscaling_config: Annotated[
        Path | None, Option(exists=True, help="With --host: the file that `ray up` leaves here.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Start a head on this machine. Without --host, no other machine can reach it."""
    if autoscaling_config and not host:
        raise InputError("--autoscaling-config needs --host.")
    from ray_jobs.cluster.environment import environment_variables
    from ray_jobs.cluster.launch import Ports, start_local_head, start_network_head

    ports = Ports(port, dashboard_port, mlflow_port)
    if host:
        started = start_network_head(host, storage, ports, cpus, autoscaling_config)
    else:
        with environment_variables({"WARMLINE_STORAGE": storage} if storage else {}):
            started = start_local_head(ports, cpus)
    print_result(started, as_json)


@cluster.command()
def join(
    head: Annotated[str, Argument(metavar="HOST[:PORT]", help="The head's --host and --port.")],
    token_stdin: Annotated[
        bool,
        Option("--token-stdin", help="Read the head's token from standard input."),
    ] = False,
    cpus: Cpus = None,
    as_json: AsJson = False,
) -> None:
    """Make this machine a worker of another's head, with its CPUs and its GPUs."""
    from ray_jobs.cluster.launch import join_head
    from ray_jobs.cluster.tokens import validate_token

    token = validate_token(sys.stdin.read(), "Standard input") if token_stdin else None
    print_result(join_head(head, token, cpus), as_json)


@cluster.command()
def stop(as_json: AsJson = False) -> None:
    """Stop what `start` or `join` started on this machine, and no other Ray."""
    from ray_jobs.cluster.launch import stop

    print_result({"stopped": stop()}, as_json)
