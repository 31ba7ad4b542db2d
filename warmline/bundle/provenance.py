"""Where a model came from: what its run and its bundle both record."""

from dataclasses import dataclass, field, replace
from importlib import metadata
from typing import Any

from corpora.corpus import Origin

_PACKAGES = ("warmline", "torch", "transformers", "ray", "mlflow", "jiagu", "ctranslate2")
# Stands for the name of the user's own data, whose files are often named after residents.
PRIVATE_DATA = "private data"
# In ``Provenance.init``, this separates the earlier model's name from that of its data.
TRAINED_ON = ", trained on "


def recorded_name(name: str, origin: Origin) -> str:
    """What a log, a run record or a model card may call the data."""
    return PRIVATE_DATA if origin == "private" else name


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
    # The fingerprints of the data behind any model that it continues, other than the sample.
    earlier_data: list[str] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)
    # Of the data, and of the data behind any model that this one continues.
    licences: list[str] = field(default_factory=list)
    base_models: dict[str, str] = field(default_factory=dict)
    # Setting -> what the preset asked for, and what stood in for it.
    substitutes: dict[str, str] = field(default_factory=dict)
    ablations: list[str] = field(default_factory=list)
    init: str | None = None
    # The labels whose classifiers still have their random weights.
    untrained_labels: list[str] = field(default_factory=list)
    workers: int = 1
    packages: dict[str, str] = field(default_factory=dict)
    # What a reader of the metrics should know.
    notes: list[str] = field(default_factory=list)

    def without_private_names(self) -> "Provenance":
        """The form in which it may be logged, stored or shown."""
        if self.origin != "private":
            return self
        model, separator, _ = (self.init or "").partition(TRAINED_ON)
        init = f"{model}{TRAINED_ON}{PRIVATE_DATA}" if separator else self.init
        return replace(self, data=PRIVATE_DATA, init=init)


def classifier_epochs(provenance: Provenance, family: str) -> int | None:
    """The epochs that its job gave the classifiers. DCKS's learns with the rest of the model."""
    settings = provenance.settings.get("classifier", {}) if family == "csd" else provenance.settings
    return settings.get("schedule", {}).get("epochs")
