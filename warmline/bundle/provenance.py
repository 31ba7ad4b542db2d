"""Where a model came from: what its run and its bundle both record."""

from dataclasses import dataclass, field
from importlib import metadata
from typing import Any

from corpora.corpus import Origin

_PACKAGES = ("warmline", "torch", "transformers", "ray", "mlflow", "jiagu", "ctranslate2")


def package_versions() -> dict[str, str]:
    versions = {}
    for name in _PACKAGES:
        try:
            versions[name] = metadata.version(name)
        except metadata.PackageNotFoundError:
            continue
    return versions


@dataclass(frozen=True)
class Provenance:
    preset: str = ""
    # Every resolved setting, the seed among them.
    settings: dict[str, Any] = field(default_factory=dict)
    data: str = ""
    fingerprint: str = ""
    # The most private of its data and the data behind any model that it continues.
    origin: Origin = "private"
    sizes: dict[str, int] = field(default_factory=dict)
    # Of the data, and of the data behind any model that this one continues.
    licences: list[str] = field(default_factory=list)
    base_models: dict[str, str] = field(default_factory=dict)
    # Setting -> what the preset asked for, and what stood in for it.
    substitutes: dict[str, str] = field(default_factory=dict)
    ablations: list[str] = field(default_factory=list)
    init: str | None = None
    workers: int = 1
    packages: dict[str, str] = field(default_factory=dict)
    # What a reader of the metrics should know.
    notes: list[str] = field(default_factory=list)
