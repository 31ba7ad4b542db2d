"""The options of `warmline serve` and `warmline deploy`. Importing this needs no torch or Ray."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Argument, Option

from serve_apps.settings import ServeSettings


def _setting(name: str, text: str, default: object = None) -> Any:
    default = default or getattr(ServeSettings(), name)
    return Option(help=text, show_default=str(default), rich_help_panel="For each model")


@dataclass(frozen=True)
class SettingOptions:
    """Changes to a release. None leaves a setting as it is."""

    origins: Annotated[
        list[str] | None,
        Option("--origin", metavar="URL", help="A site whose pages may call the API. Repeatable."),
    ] = None
    min_replicas: Annotated[int | None, _setting("min_replicas", "Copies that always run.")] = None
    max_replicas: Annotated[int | None, _setting("max_replicas", "Copies under load.")] = None
    cpus: Annotated[float | None, _setting("cpus", "CPUs reserved for a replica.")] = None
    gpus: Annotated[
        float | None, _setting("gpus", "A replica's share of a GPU.", "up to 0.25, given a GPU")
    ] = None
    accelerator: Annotated[
        str | None,
        _setting("accelerator", "V100, A100, any or cpu.", "running V100s and A100s, else any GPU"),
    ] = None
    batch: Annotated[int | None, _setting("batch", "The most requests in a batch.")] = None
    queue: Annotated[int | None, _setting("queue", "Requests held at once. More get a 429.")] = None
    timeout: Annotated[float | None, _setting("timeout", "Seconds until a 504.")] = None
    precision: Annotated[str | None, _setting("precision", "fp32, or int8 on x86 CPUs.")] = None
    writer: Annotated[
        str | None,
        Option(
            metavar="api:NAME", help="Have this large model word the replies. `none` ends that."
        ),
    ] = None


@dataclass(frozen=True)
class ServeOptions:
    models: Annotated[
        Sequence[str],
        Argument(
            metavar="MODEL",
            help="csd, csd@ALIAS, csd/VERSION or a bundle's folder.",
            show_default="every champion",
        ),
    ] = ()
    host: Annotated[
        str | None,
        Option(help="Any but loopback needs WARMLINE_API_KEY.", show_default="127.0.0.1"),
    ] = None
    port: Annotated[
        int | None, Option(min=1, max=65535, help="The HTTP port.", show_default="8000")
    ] = None
    settings: SettingOptions = SettingOptions()


@dataclass(frozen=True)
class DeployOptions(ServeOptions):
    wait: Annotated[float, Option(min=1, help="Seconds to allow the replicas to start.")] = 600
    stop: Annotated[bool, Option("--stop", help="Take the service off the cluster.")] = False
