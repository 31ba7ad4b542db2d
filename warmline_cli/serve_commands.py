"""`warmline serve` and `warmline deploy`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated, Any

from typer import Argument, Option

from serve_apps.settings import ServeSettings
from warmline_cli.printing import AsJson, print_result


def _setting(name: str, text: str, default: object = None) -> Any:
    shown = default or getattr(ServeSettings, name)
    return Option(help=text, show_default=str(shown), rich_help_panel="For each model")


Models = Annotated[
    list[str] | None,
    Argument(
        metavar="MODEL",
        help="csd, csd@ALIAS, csd/VERSION or a bundle's folder.",
        show_default="every champion",
    ),
]
Host = Annotated[
    str | None, Option(help="Any but loopback needs WARMLINE_API_KEY.", show_default="127.0.0.1")
]
Port = Annotated[int | None, Option(min=1, max=65535, help="The HTTP port.", show_default="8000")]
Origins = Annotated[
    list[str] | None,
    Option("--origin", metavar="URL", help="A site whose pages may call the API. May be repeated."),
]
MinReplicas = Annotated[int | None, _setting("min_replicas", "Copies that always run.")]
MaxReplicas = Annotated[int | None, _setting("max_replicas", "Copies under load.")]
Cpus = Annotated[float | None, _setting("cpus", "CPUs reserved for a replica.")]
Gpus = Annotated[
    float | None, _setting("gpus", "A replica's share of a GPU.", "up to 0.25, given a GPU")
]
Accelerator = Annotated[
    str | None,
    _setting("accelerator", "V100, A100, any or cpu.", "running V100s and A100s, else any GPU"),
]
Batch = Annotated[int | None, _setting("batch", "The most requests in a batch.")]
Queue = Annotated[int | None, _setting("queue", "Requests held at once. More get a 429.")]
Timeout = Annotated[float | None, _setting("timeout", "Seconds until a request gets a 504.")]
Precision = Annotated[str | None, _setting("precision", "fp32, or int8 for speed on x86 CPUs.")]


def serve(
    models: Models = None,
    host: Host = None,
    port: Port = None,
    origins: Origins = None,
    min_replicas: MinReplicas = None,
    max_replicas: MaxReplicas = None,
    cpus: Cpus = None,
    gpus: Gpus = None,
    accelerator: Accelerator = None,
    batch: Batch = None,
    queue: Queue = None,
    timeout: Timeout = None,
    precision: Precision = None,
    as_json: AsJson = False,
) -> None:
    """Serve the API and the chat page here, following the champions, until interrupted."""
    changes = _changes(locals())
    from ray_jobs.deploy import serve_here
    from ray_jobs.serve.rollout import Address

    results = sys.stdout

    def announce(result: dict[str, Any]) -> None:
        with redirect_stdout(results):
            print_result(result, as_json)
        results.flush()
        print("Open the page in a browser. Ctrl-C stops the server.", file=sys.stderr)

    address = Address(host or Address.host, port or Address.port)
    with redirect_stdout(sys.stderr):
        serve_here(models or (), changes, address, announce)


def deploy(
    models: Models = None,
    host: Host = None,
    port: Port = None,
    origins: Origins = None,
    min_replicas: MinReplicas = None,
    max_replicas: MaxReplicas = None,
    cpus: Cpus = None,
    gpus: Gpus = None,
    accelerator: Accelerator = None,
    batch: Batch = None,
    queue: Queue = None,
    timeout: Timeout = None,
    precision: Precision = None,
    wait: Annotated[float, Option(min=1, help="Seconds to allow the replicas to start.")] = 600,
    stop: Annotated[bool, Option("--stop", help="Take the service off the cluster.")] = False,
    as_json: AsJson = False,
) -> None:
    """Put the champions on a cluster's Ray Serve. What is not mentioned stays as it is."""
    changes = _changes(locals())
    from ray_jobs import deploy as job

    with redirect_stdout(sys.stderr):
        if stop:
            job.stop()
        result = {"models": []} if stop else job.deploy(models or (), changes, host, port, wait)
    print_result(result, as_json)


def _changes(options: dict[str, Any]) -> dict[str, Any]:
    """The options that are serving settings."""
    return {name: options[name] for name in ServeSettings.__dataclass_fields__}
