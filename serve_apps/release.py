"""A release is what one deployment serves: its models, settings, keys, alerts and sessions."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import ray
from ray.exceptions import RayError

from corpora.errors import InputError
from serve_apps.api.responses import ModelDetails
from serve_apps.bundle_source import BundleSource, node_affinity_options
from serve_apps.settings import API_KEY, CARER_KEY, ServeSettings
from warmline.activities.activity import Activity
from warmline.activities.loading import own_activities
from warmline.alerts.settings import AlertSettings
from warmline.bundle.bundle import MANIFEST, Bundle
from warmline.bundle.families import FAMILIES
from warmline.listener.reply import MODES
from warmline.listener.writer import Writer
from warmline.llm.api import Endpoint
from warmline.model_lookup import find_bundle

if TYPE_CHECKING:
    from warmline.listener.listener import Listener

log = logging.getLogger("warmline")

_GREETINGS = {"zh": "你好，今天天气不错。"}


@dataclass(frozen=True)
class ServedModel:
    source: BundleSource
    created: int
    details: ModelDetails
    warnings: Sequence[str]

    @classmethod
    def of(cls, source: BundleSource, listener: "Listener") -> "ServedModel":
        responder = listener.responder
        details = ModelDetails(
            version=source.version,
            language=listener.bundle.language,
            plans={name: list(responder.labels[name]) for name in responder.plans},
            themes=list(listener.themes),
            modes=list(listener.modes),
            default_mode=listener.default_mode,
        )
        created = int((source.folder / MANIFEST).stat().st_mtime)
        return cls(source, created, details, list(listener.warnings))


@dataclass(frozen=True)
class Release:
    models: Mapping[str, ServedModel] = field(default_factory=dict)
    settings: ServeSettings = field(default_factory=ServeSettings)
    alerts: AlertSettings = field(default_factory=AlertSettings)
    # The SHA-256 of the API key, and of the carers' key. The keys themselves are never stored.
    key_digest: bytes | None = field(default=None, repr=False)
    carer_key_digest: bytes | None = field(default=None, repr=False)
    writer: Endpoint | None = None
    # The home's own guided sessions.
    activities: Mapping[str, Activity] = field(default_factory=dict, repr=False)

    @property
    def model_names(self) -> list[str]:
        return [str(model.source) for model in self.models.values()]

    @property
    def languages(self) -> dict[str, str]:
        return {name: model.details["language"] for name, model in self.models.items()}

    def with_changes(self, changes: Mapping[str, Any]) -> "Release":
        """Apply these settings and this process's environment variables, and keep the rest."""
        key = _key_digest(API_KEY, self.key_digest)
        carer_key = _key_digest(CARER_KEY, self.carer_key_digest)
        if key and key == carer_key:
            raise InputError(
                f"{CARER_KEY} must differ from {API_KEY}, which residents' pages hold."
            )
        changes, writer = dict(changes), self.writer
        if name := changes.pop("writer", None):
            writer = None if name == "none" else Endpoint.from_environment(str(name))
        settings, alerts = (
            self.settings.with_changes(changes),
            self.alerts.updated_from_environment(),
        )
        activities = own_activities(self.activities)
        return Release(self.models, settings, alerts, key, carer_key, writer, activities)

    def details_of(self, name: str) -> ModelDetails:
        details = self.models[name].details
        if self.writer:
            return details | {"modes": list(MODES), "default_mode": "generated"}
        return details

    def with_models(self, sources: Sequence[BundleSource]) -> "Release":
        """Add or replace models. Each is loaded first, so that no broken one reaches Serve."""
        precision = "fp32" if self.settings.gpus else self.settings.precision
        smoke_test = ray.remote(max_calls=1, max_retries=0)(_smoke_test)
        tasks = {
            source: smoke_test.options(**node_affinity_options(source.node)).remote(
                source, precision
            )
            for source in sources
        }
        models = dict(self.models)
        for source, task in tasks.items():
            try:
                models[source.family] = ray.get(task)
            except RayError as error:
                cause = getattr(error, "cause", error)
                kind = "" if isinstance(cause, InputError) else f"{type(cause).__name__}: "
                raise InputError(f"{source} cannot be served. {kind}{cause}") from None
            for warning in models[source.family].warnings:
                log.warning("%s: %s", source, warning)
        return replace(self, models={name: models[name] for name in FAMILIES if name in models})


def _key_digest(variable: str, present: bytes | None) -> bytes | None:
    if variable not in os.environ:
        return present
    key = os.environ[variable].strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} must be printable ASCII, to travel in a header.")
    return sha256(key.encode()).digest() if key else None


def find_bundles(models: Sequence[str] = ()) -> list[Bundle]:
    """Find the models that were named, or else the champion of every family that converses."""
    if not models:
        from warmline.tracking.registry import Registry

        registry = Registry()
        names = [name for name, family in FAMILIES.items() if family.replies]
        if not (champions := [version for name in names if (version := registry.champion(name))]):
            raise InputError(f"There is no champion to serve. Run `warmline train {names[0]}`.")
        return [registry.bundle(champion) for champion in champions]
    bundles = [find_bundle(model) for model in models]
    names = [bundle.family.name for bundle in bundles]
    for name in names:
        if not FAMILIES[name].replies:
            raise InputError(f"{name} is a knowledge model, and does not converse.")
        if names.count(name) > 1:
            raise InputError(f"Two {name} models were named, but one is served at a time.")
    return bundles


def load_listener(
    bundle: Bundle, device: str, precision: str, writer: Endpoint | None = None
) -> "Listener":
    """Load a listener and have it reply once, which warms it up and shows that it works."""
    from warmline.listener.listener import Listener

    # The ingress raises the alerts, so a replica needs neither the home's file nor its addresses.
    listener = Listener(
        bundle,
        device=device,
        precision=precision,
        alert_settings=AlertSettings(),
        writer=Writer(writer) if writer else None,
    )
    # A writer that is down must not hold up a replica, since the bank can answer.
    greeting = _GREETINGS.get(bundle.language, "Hello, it is a fine day.")
    listener.reply(greeting, mode="retrieved" if writer else None)
    return listener


def _smoke_test(source: BundleSource, precision: str) -> ServedModel:
    return ServedModel.of(source, load_listener(source.open(), "cpu", precision))
