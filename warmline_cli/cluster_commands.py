"""`warmline cluster`: a Ray head and the MLflow UI in the background."""

from typing import Annotated

from typer import Option, Typer

from warmline_cli.printing import AsJson, print_result

cluster = Typer(help="Run a Ray cluster for `ray job submit`.", no_args_is_help=True)


@cluster.command()
def start(
    port: Annotated[int, Option(help="Ray's own port.")] = 6379,
    dashboard_port: Annotated[int, Option(help="For the dashboard and for jobs.")] = 8265,
    mlflow_port: Annotated[int, Option(help="For the MLflow UI.")] = 5000,
    as_json: AsJson = False,
) -> None:
    """Start a head on this machine, reachable from this machine alone."""
    from ray_jobs.cluster.local import start_head

    print_result(start_head(port, dashboard_port, mlflow_port), as_json)


@cluster.command()
def stop(as_json: AsJson = False) -> None:
    """Stop what `start` started, and no other Ray."""
    from ray_jobs.cluster.local import stop

    print_result({"stopped": stop()}, as_json)
