"""What an operator can choose about the service. Importing this needs neither Ray nor torch."""

from collections.abc import Mapping
from dataclasses import fields, replace
from ipaddress import ip_address
from typing import Annotated, Any
from urllib.parse import urlsplit

import psutil
from pydantic import Field, ValidationError
from pydantic.dataclasses import dataclass

from corpora.errors import InputError, did_you_mean
from warmline.accelerators import CPU, read_accelerator
from warmline.bundle.precision import check_precision

APPLICATION = "warmline"
INGRESS = "api"
API_KEY = "WARMLINE_API_KEY"
CARER_KEY = "WARMLINE_CARER_KEY"

# More threads gain little on a reply's small matrices.
_MAX_SHARED_THREADS = 4

_Count = Annotated[int, Field(ge=1, le=10_000)]


@dataclass(frozen=True)
class ServeSettings:
    """Every setting but ``origins`` applies to each model."""

    min_replicas: _Count = 1
    max_replicas: _Count = 2
    # The CPUs reserved for a replica. With none reserved, training can still take every core.
    cpus: Annotated[float, Field(ge=0, le=10_000)] = 0
    # A replica's share of a GPU. None chooses a share by what the cluster has.
    gpus: Annotated[float, Field(ge=0, le=1)] | None = None
    # None takes the cards that are running, and starts no node.
    accelerator: str | None = None
    batch: _Count = 8
    # The most requests that may be waiting or being answered. One more gets a 429.
    queue: _Count = 64
    timeout: Annotated[float, Field(ge=1, le=10_000)] = 60
    # The other sites whose pages may call the API.
    origins: tuple[str, ...] = ()
    # Replicas on GPUs ignore this, and run in fp32.
    precision: str = "fp32"

    @property
    def threads(self) -> int:
        """A replica's threads on this machine."""
        return int(self.cpus) or min(_MAX_SHARED_THREADS, physical_cores())

    def with_changes(self, changes: Mapping[str, Any]) -> "ServeSettings":
        """Return a validated copy with these changes. A value of None changes nothing."""
        changes = {name: value for name, value in changes.items() if value is not None}
        names = [setting.name for setting in fields(self)]
        for name in changes:
            if name not in names:
                raise InputError(f"{name!r} is not a serving setting.{did_you_mean(name, names)}")
        if "origins" in changes:
            sites = changes["origins"]
            sites = [sites] if isinstance(sites, str) else sites
            changes["origins"] = tuple(_parse_origin(str(site)) for site in sites if site)
        if "accelerator" in changes:
            changes["accelerator"] = read_accelerator(changes["accelerator"])
        check_precision(changes.get("precision", self.precision))
        try:
            settings = replace(self, **changes)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{first['loc'][0]} is {first['input']!r}. {first['msg']}.") from None
        return _resolve_conflicts(settings, changes)


def _resolve_conflicts(settings: ServeSettings, changes: Mapping[str, Any]) -> ServeSettings:
    """Where a changed setting contradicts one that was not changed, the changed one wins."""
    gpus, accelerator = settings.gpus, settings.accelerator
    if gpus is not None and accelerator is not None and (gpus == 0) != (accelerator == CPU):
        if "gpus" not in changes:
            settings = replace(settings, gpus=None)
        elif "accelerator" not in changes:
            settings = replace(settings, accelerator=None)
        else:
            raise InputError(f"gpus is {gpus:g}, but accelerator is {accelerator}. Leave one out.")
    fewest, most = settings.min_replicas, settings.max_replicas
    if most < fewest and "max_replicas" in changes:
        raise InputError(f"max_replicas is {most}, which is below min_replicas, {fewest}.")
    return replace(settings, max_replicas=max(fewest, most))


def _parse_origin(site: str) -> str:
    """Spell a site's address as a browser does in the Origin header."""
    origin = site.lower().removesuffix("/")
    try:
        parts = urlsplit(origin)
        if parts.hostname and "*" not in origin and origin == f"{parts.scheme}://{parts.netloc}":
            return origin
    except ValueError:
        pass
    raise InputError(f"{site!r} is not an origin. Write one like https://care.example.org.")


def physical_cores() -> int:
    """Two threads on one core multiply matrices no faster than one."""
    return psutil.cpu_count(logical=False) or 1


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
