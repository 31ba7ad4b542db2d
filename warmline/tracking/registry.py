"""Bundles as versions in MLflow's registry, under their family's name."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal
from urllib.parse import urlparse
from urllib.request import url2pathname

from filelock import FileLock
from mlflow.entities import RunData

from corpora.errors import InputError
from corpora.files import atomic_folder, scratch_folder, sync
from warmline import __version__
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.home import cache_dir
from warmline.tracking.run import Run
from warmline.tracking.store import MlflowUnavailable, connect, detect_outage, ignore_error

CHAMPION = "champion"
CANDIDATE = "candidate"
BUNDLE_IN_MODEL = "data/bundle"
# This tag of a registered model says who made which version champion, as in `job:3`.
_PROMOTER_TAG = "warmline.champion_chosen_by"
_PREVIOUS_TAG = "warmline.previous_champion"

Promoter = Literal["job", "person"]


@dataclass(frozen=True)
class Version:
    name: str
    number: int
    aliases: tuple[str, ...]
    run_id: str
    source: str

    def __str__(self) -> str:
        return f"{self.name}/{self.number}"


class Registry:
    @detect_outage()
    def __init__(self) -> None:
        self.client, _ = connect()

    def register(self, bundle: Bundle, run: Run) -> Version:
        """Add the bundle as a version with no alias, unless the run has its version already."""
        name = bundle.family.name
        if version := self._version_of_run(name, run):
            return version
        run.flush()
        source = self._upload(bundle, run)
        try:
            return self._create_version(bundle, run, source)
        except MlflowUnavailable:
            # MLflow's client does not retry a write that was cut off, since it may have succeeded.
            return self._version_of_run(name, run) or self._create_version(bundle, run, source)

    @detect_outage()
    def versions(self, name: str) -> list[Version]:
        """The family's versions, oldest first."""
        rows = self.client.search_model_versions(f"name = '{name}'")
        numbers_by_alias = self.client.get_registered_model(name).aliases if rows else {}
        versions = []
        for row in rows:
            number = int(row.version)
            aliases = tuple(sorted(a for a, n in numbers_by_alias.items() if int(n) == number))
            versions.append(Version(name, number, aliases, row.run_id or "", row.source or ""))
        return sorted(versions, key=lambda version: version.number)

    def all_versions(self) -> list[Version]:
        return [version for name in FAMILIES for version in self.versions(name)]

    def champion(self, name: str) -> Version | None:
        return next(
            (version for version in self.versions(name) if CHAMPION in version.aliases), None
        )

    def find(self, name: str, alias: str | None = None, number: str | int | None = None) -> Version:
        """The version with this number, or else with this alias, or else the champion."""
        versions, alias = self.versions(name), alias or CHAMPION
        if not versions:
            raise InputError(f"No {name} model has been trained yet. Run `warmline train {name}`.")
        for version in versions:
            matches = alias in version.aliases if number is None else version.number == int(number)
            if matches:
                return version
        wanted = f"alias {alias!r}" if number is None else f"version {number}"
        newest = ", ".join("@".join([str(version), *version.aliases]) for version in versions[-10:])
        raise InputError(f"{name} has no {wanted}. The newest are {newest}.")

    @detect_outage()
    def set_alias(self, version: Version, alias: str) -> None:
        self.client.set_registered_model_alias(version.name, alias, str(version.number))

    def promote(self, version: Version, by: Promoter = "person") -> Version | None:
        """Make the version champion, and return the previous champion."""
        previous = self.champion(version.name)
        if previous and previous.number != version.number:
            with detect_outage():
                self.client.set_registered_model_tag(version.name, _PREVIOUS_TAG, str(previous))
        # If this is cut short, the tag and the alias differ, and no job replaces the champion.
        self.set_promoted_by(version, by)
        self.set_alias(version, CHAMPION)
        if CANDIDATE in version.aliases:
            with detect_outage():
                self.client.delete_registered_model_alias(version.name, CANDIDATE)
        return previous

    @detect_outage()
    def is_previous_champion(self, version: Version) -> bool:
        tags = self.client.get_registered_model(version.name).tags
        return bool(tags.get(_PREVIOUS_TAG) == str(version))

    @detect_outage()
    def delete(self, version: Version) -> None:
        """Take the version out of the registry, with its aliases. Its files are its run's."""
        self.client.delete_model_version(version.name, str(version.number))
        shutil.rmtree(_download_folder(version), ignore_errors=True)

    @detect_outage()
    def set_promoted_by(self, champion: Version, by: Promoter) -> None:
        self.client.set_registered_model_tag(
            champion.name, _PROMOTER_TAG, f"{by}:{champion.number}"
        )

    @detect_outage()
    def promoted_by(self, champion: Version) -> Promoter | None:
        """Who promoted the champion, if that is recorded. Moving the alias in MLflow is by hand."""
        tag = self.client.get_registered_model(champion.name).tags.get(_PROMOTER_TAG)
        if tag is None:
            return None
        return "job" if tag == f"job:{champion.number}" else "person"

    @detect_outage()
    def run_data(self, version: Version) -> RunData | None:
        """The data of the version's run, or None if the run is gone, as after `mlflow gc`."""
        if version.run_id:
            with ignore_error("RESOURCE_DOES_NOT_EXIST"):
                return self.client.get_run(version.run_id).data
        return None

    def metrics(self, version: Version) -> dict[str, float]:
        """The final scores of the version's run."""
        logged = run.metrics if (run := self.run_data(version)) else {}
        return {k: v for k, v in sorted(logged.items()) if k.startswith(("test/", "valid/"))}

    @detect_outage()
    def bundle(self, version: Version) -> Bundle:
        """Open a local store's bundle where it lies, or download a server's bundle once."""
        if stored := local_path(version.source):
            if not stored.exists():
                self._require_run(version)
            return Bundle.open(stored / BUNDLE_IN_MODEL, version.number)
        folder = _download_folder(version)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            with suppress(InputError):  # A missing or damaged copy is downloaded below.
                return Bundle.open(folder / "bundle", version.number)
            self._require_run(version)
            shutil.rmtree(folder, ignore_errors=True)
            with atomic_folder(folder) as partial:
                artifact = f"model/{BUNDLE_IN_MODEL}"
                download = self.client.download_artifacts(version.run_id, artifact, str(partial))
                Path(download).rename(partial / "bundle")
        return Bundle.open(folder / "bundle", version.number)

    def _require_run(self, version: Version) -> None:
        if self.run_data(version) is None:
            raise InputError(f"The files of {version} were deleted from MLflow, with its run.")

    def _version_of_run(self, name: str, run: Run) -> Version | None:
        return next((version for version in self.versions(name) if version.run_id == run.id), None)

    @detect_outage()
    def _upload(self, bundle: Bundle, run: Run) -> str:
        """Log the bundle as a model that ``mlflow.pyfunc.load_model`` opens, and return its URI."""
        from warmline.tracking.pyfunc import save_model

        with scratch_folder(cache_dir(), "model") as scratch:
            save_model(bundle, scratch / "model", f"warmline>={__version__}")
            self.client.log_artifacts(run.id, str(scratch / "model"), "model")
        source = f"{self.client.get_run(run.id).info.artifact_uri}/model"
        if stored := local_path(source):
            # The job is about to delete its checkpoints, and this is then the only copy.
            sync(stored)
        return source

    @detect_outage()
    def _create_version(self, bundle: Bundle, run: Run, source: str) -> Version:
        name = bundle.family.name
        with ignore_error("RESOURCE_ALREADY_EXISTS"):
            self.client.create_registered_model(name, description=bundle.family.summary)
        number = int(self.client.create_model_version(name, source, run.id).version)
        return Version(name, number, (), run.id, source)


def _download_folder(version: Version) -> Path:
    return cache_dir() / "bundles" / sha256(version.source.encode()).hexdigest()[:16]


def local_path(uri: str) -> Path | None:
    parts = urlparse(uri)
    return Path(url2pathname(parts.path)) if parts.scheme in ("", "file") else None
