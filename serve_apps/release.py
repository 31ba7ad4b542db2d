"""One state of the service: models that have been seen to reply, and the settings around them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import ray
from ray.exceptions import RayError

from corpora.errors import InputError
from serve_apps.alerting import Alerting
from serve_apps.bundle_source import BundleSource, on_node
from serve_apps.settings import API_KEY, ServeSettings
from warmline.bundle.bundle import MANIFEST, Bundle
from warmline.bundle.families import FAMILIES
from warmline.reference import find_bundle

if TYPE_CHECKING:
    from warmline.listener.listener import Listener

_GREETINGS = {"zh": "你好，今天天气不错。"}


@dataclass(frozen=True)
class ServedModel:
    source: BundleSource
    created: int
    language: str
    # The labels that a request may set, with their values.
    plans: Mapping[str, Sequence[str]]
    themes: Sequence[str]
    warnings: Sequence[str]
    # The modes that a request may ask for. A release that an earlier Warmline deployed is
    # unpickled without these, and so gets the safe values.
    modes: Sequence[str] = ("retrieved",)
    default_mode: str = "retrieved"


@dataclass(frozen=True)
class Release:
    models: Mapping[str, ServedModel] = field(default_factory=dict)
    settings: ServeSettings = field(default_factory=ServeSettings)
    alerting: Alerting = field(default_factory=Alerting)
    # The key itself is never stored.
    key_digest: bytes | None = field(default=None, repr=False)

    def configured(self, changes: Mapping[str, Any]) -> "Release":
        """Under these changes and this process's variables. What they do not mention stays."""
        digest = self.key_digest
        if (key := os.environ.get(API_KEY)) is not None:
            key = key.strip()
            if not (key.isascii() and key.isprintable()):
                raise InputError(f"{API_KEY} must be printable ASCII, to travel in a header.")
            digest = sha256(key.encode()).digest() if key else None
        settings, alerting = self.settings.changed(changes), self.alerting.under_environment()
        return Release(self.models, settings, alerting, digest)

    def with_models(self, sources: Sequence[BundleSource]) -> "Release":
        """Each is first tried in a process of its own, so a broken one never reaches Serve."""
        attempt = ray.remote(max_calls=1, max_retries=0)(_try_out)
        how = self.alerting, "fp32" if self.settings.gpus else self.settings.precision
        trials = [attempt.options(**on_node(s.node)).remote(s, *how) for s in sources]
        models = dict(self.models)
        for source, trial in zip(sources, trials, strict=True):
            try:
                models[source.family] = ray.get(trial)
            except RayError as error:
                cause = getattr(error, "cause", error)
                kind = "" if isinstance(cause, InputError) else f"{type(cause).__name__}: "
                raise InputError(f"{source} cannot be served. {kind}{cause}") from None
        return replace(self, models={name: models[name] for name in FAMILIES if name in models})


def find_bundles(models: Sequence[str] = ()) -> list[Bundle]:
    """The models that were named, or else the champion of every family that converses."""
    if not models:
        from warmline.tracking.registry import Registry

        registry = Registry()
        names = [name for name, family in FAMILIES.items() if family.replies]
        if not (champions := [found for name in names if (found := registry.champion(name))]):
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


def wake(source: BundleSource, alerting: Alerting, device: str, precision: str) -> "Listener":
    """Load a listener, and see that it replies."""
    from warmline.listener.listener import Listener

    alerting.install()
    listener = Listener(source.open(), device=device, precision=precision)
    listener.reply(_GREETINGS.get(listener.bundle.family.language, "Hello, it is a fine day."))
    return listener


def _try_out(source: BundleSource, alerting: Alerting, precision: str) -> ServedModel:
    listener = wake(source, alerting, "cpu", precision)
    return ServedModel(
        source,
        created=int((source.folder / MANIFEST).stat().st_mtime),
        language=listener.bundle.family.language,
        plans={name: list(listener.responder.labels[name]) for name in listener.responder.plans},
        themes=list(listener.themes),
        warnings=list(listener.warnings),
        modes=list(listener.modes),
        default_mode=listener.default_mode,
    )
