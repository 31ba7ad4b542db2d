"""Where a model came from. Its MLflow run and its bundle both record this."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import metadata
from typing import Any

from corpora.corpus import Corpus, Origin
from models.schedule import Schedule
from warmline.bundle.families import FAMILIES
from warmline.digests import Passage, passages
from warmline.training.settings import LoopSettings

_PACKAGES = ("warmline", "torch", "transformers", "ray", "mlflow", "jiagu", "ctranslate2")
# This replaces the name of the user's own data, whose files are often named after residents.
PRIVATE_DATA = "private data"
# In ``Provenance.init``, this separates the earlier model's name from that of its data.
TRAINED_ON = ", trained on "

UNMASKED_NOTE = (
    "This run began before Warmline masked private data, so it has learnt the names, rooms and "
    "numbers in its conversations. Train again without --resume to mask them."
)

# All the data that a run drew on. Each fingerprint has the passages of its private conversations,
# or None where those are recorded by the run of an earlier model.
DataDigests = dict[str, list[Passage] | None]


def recorded_name(name: str, origin: Origin) -> str:
    """The name that a log, a run record or a model card may give the data."""
    return PRIVATE_DATA if origin == "private" else name


def package_versions() -> dict[str, str]:
    versions = {}
    for name in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions


@dataclass(frozen=True)
class Provenance:
    preset: str = ""
    # Every resolved setting, including the seed.
    settings: dict[str, Any] = field(default_factory=dict)
    data: str = ""
    fingerprint: str = ""
    # Of private data before it was masked.
    unmasked_fingerprint: str = ""
    # The most private origin among this model's data and that of any model that it continues.
    origin: Origin = "private"
    # The fingerprints of the data of any model that it continues, other than the sample.
    earlier_data: list[str] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)
    # The licences of this model's data and that of any model that it continues.
    licences: list[str] = field(default_factory=list)
    base_models: dict[str, str] = field(default_factory=dict)
    # By setting, a description of the model that replaced the preset's.
    substitutes: dict[str, str] = field(default_factory=dict)
    ablations: list[str] = field(default_factory=list)
    init: str | None = None
    # The labels whose classifiers still have their random weights.
    untrained_labels: list[str] = field(default_factory=list)
    workers: int = 1
    packages: dict[str, str] = field(default_factory=dict)
    # Caveats for a reader of the metrics.
    notes: list[str] = field(default_factory=list)

    @property
    def batches(self) -> dict[str, dict[str, float]]:
        """Each schedule's batch over all workers, and the learning rate that goes with it."""
        stored = self.settings.get("loop", {})
        if "batch_scale" not in stored:  # An older model did not record it.
            return {}
        loop = LoopSettings(
            batch_scale=stored["batch_scale"], min_batch_size=stored["min_batch_size"]
        )
        sections = {"": self.settings} | {f"{name}.": each for name, each in self.settings.items()}
        batches = {}
        for prefix, section in sections.items():
            if isinstance(section, dict) and "schedule" in section:
                size, rate = (section["schedule"][key] for key in ("batch_size", "learning_rate"))
                scaled = loop.scaled(Schedule(batch_size=size, learning_rate=rate))
                batches[f"{prefix}schedule"] = {
                    "global_batch_size": scaled.batch_size,
                    "scaled_learning_rate": scaled.learning_rate,
                }
        return batches

    def without_private_names(self) -> "Provenance":
        """A copy that may be logged, stored or shown, since it does not name private data."""
        if self.origin != "private":
            return self
        model, separator, _ = (self.init or "").partition(TRAINED_ON)
        init = f"{model}{TRAINED_ON}{PRIVATE_DATA}" if separator else self.init
        return replace(self, data=PRIVATE_DATA, init=init)


def data_digests(corpus: Corpus | None, models: Iterable[Provenance]) -> DataDigests:
    """What `warmline forget` needs of a run's corpus, and of the models that it uses."""
    digests: DataDigests = {}
    for model in models:
        for fingerprint in (model.fingerprint, *model.earlier_data):
            digests[fingerprint] = None if model.origin == "private" else []
    if corpus:
        # Only masked text is digested, or a reader who had it could try every name in its gaps.
        is_private = corpus.origin == "private"
        digests[corpus.fingerprint] = passages(corpus.conversations) if is_private else []
    return digests


def classifier_epochs(provenance: Provenance, family: str) -> int | None:
    """The number of epochs for which the model's job trained its classifiers, if it is recorded."""
    if (setting := FAMILIES[family].classifier_epochs_setting) is None:
        return None
    value: Any = provenance.settings
    for key in setting.split("."):
        value = value.get(key) if value else None
    return value
