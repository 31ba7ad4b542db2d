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
from mlflow.exceptions import MlflowException

from corpora.errors import InputError
from corpora.files import atomic_folder, scratch_folder, sync
from warmline import __version__
from warmline.bundle.bundle import Bundle
from warmline.home import cache_dir
from warmline.tracking.outage import Outage, patiently
from warmline.tracking.run import Run
from warmline.tracking.store import connect

CHAMPION = "champion"
CANDIDATE = "candidate"
# Where the bundle lies within its MLflow model.
_BUNDLE = "data/bundle"
# A registered model's tag, such as `job:3`: who made which version champion.
_CHOSEN_BY = "warmline.champion_chosen_by"
_MISSING = "RESOURCE_DOES_NOT_EXIST"

Chooser = Literal["job", "person"]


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
    @patiently()
    def __init__(self) -> None:
        self.client, _ = connect()

    def register(self, bundle: Bundle, run: Run) -> Version:
        """The run's one version, new with no alias. ``mlflow.pyfunc.load_model`` opens it."""
        name = bundle.family.name
        if version := self.of_run(name, run):
            return version
        run.flush()
        self._upload(bundle, run)
        try:
            return self._create(bundle, run)
        except Outage:
            # MLflow's client does not repeat a write that was cut off, since it may have counted.
            return self.of_run(name, run) or self._create(bundle, run)

    def of_run(self, name: str, run: Run) -> Version | None:
        return next((each for each in self.versions(name) if each.run_id == run.id), None)

    @patiently()
    def _upload(self, bundle: Bundle, run: Run) -> None:
        from warmline.tracking.pyfunc import save_model

        with scratch_folder(bundle.folder.parent, "model") as scratch:
            save_model(bundle, scratch / "model", f"warmline>={__version__}")
            self.client.log_artifacts(run.id, str(scratch / "model"), "model")
        if stored := _local_path(f"{self.client.get_run(run.id).info.artifact_uri}/model"):
            # The job is about to delete its checkpoints, and this is then the only copy.
            sync(stored)

    @patiently()
    def _create(self, bundle: Bundle, run: Run) -> Version:
        name = bundle.family.name
        try:
            self.client.create_registered_model(name, description=bundle.family.summary)
        except MlflowException as error:
            if error.error_code != "RESOURCE_ALREADY_EXISTS":
                raise
        source = f"{self.client.get_run(run.id).info.artifact_uri}/model"
        created = self.client.create_model_version(name, source, run.id)
        return Version(name, int(created.version), (), run.id, source)

    @patiently()
    def versions(self, name: str) -> list[Version]:
        """Oldest first."""
        found = self.client.search_model_versions(f"name = '{name}'")
        aliases = self.client.get_registered_model(name).aliases if found else {}
        versions = [
            Version(
                name,
                int(each.version),
                tuple(sorted(a for a, at in aliases.items() if int(at) == int(each.version))),
                each.run_id or "",
                each.source or "",
            )
            for each in found
        ]
        return sorted(versions, key=lambda version: version.number)

    def champion(self, name: str) -> Version | None:
        return next((each for each in self.versions(name) if CHAMPION in each.aliases), None)

    def find(self, name: str, alias: str | None = None, number: str | int | None = None) -> Version:
        """The version with this number, else with this alias, else the champion."""
        versions, alias = self.versions(name), alias or CHAMPION
        if not versions:
            raise InputError(f"No {name} model has been trained yet. Run `warmline train {name}`.")
        for version in versions:
            if version.number == int(number) if number is not None else alias in version.aliases:
                return version
        wanted = f"version {number}" if number is not None else f"alias {alias!r}"
        listed = ", ".join("@".join([str(each), *each.aliases]) for each in versions[-10:])
        raise InputError(f"{name} has no {wanted}. The newest are {listed}.")

    @patiently()
    def set_alias(self, version: Version, alias: str) -> None:
        self.client.set_registered_model_alias(version.name, alias, str(version.number))

    def promote(self, version: Version, by: Chooser = "person") -> Version | None:
        """Make it champion, and return the version that was."""
        before = self.champion(version.name)
        # If this is cut short, the tag and the alias differ, and no job replaces the champion.
        self.record_chooser(version, by)
        self.set_alias(version, CHAMPION)
        if CANDIDATE in version.aliases:
            with patiently():
                self.client.delete_registered_model_alias(version.name, CANDIDATE)
        return before

    @patiently()
    def record_chooser(self, champion: Version, by: Chooser) -> None:
        self.client.set_registered_model_tag(champion.name, _CHOSEN_BY, f"{by}:{champion.number}")

    @patiently()
    def chooser(self, champion: Version) -> Chooser | None:
        """None if it was never recorded. An alias that was moved in MLflow is a person's choice."""
        recorded = self.client.get_registered_model(champion.name).tags.get(_CHOSEN_BY)
        if recorded is None:
            return None
        return "job" if recorded == f"job:{champion.number}" else "person"

    @patiently()
    def run_data(self, version: Version) -> RunData | None:
        """None if it has no run, as after `mlflow gc`."""
        try:
            return self.client.get_run(version.run_id).data if version.run_id else None
        except MlflowException as error:
            if error.error_code != _MISSING:
                raise
            return None

    def metrics(self, version: Version) -> dict[str, float]:
        """The final scores of the version's run."""
        logged = run.metrics if (run := self.run_data(version)) else {}
        return {k: v for k, v in sorted(logged.items()) if k.startswith(("test/", "valid/"))}

    @patiently()
    def bundle(self, version: Version) -> Bundle:
        """A local store's bundle is used where it lies; a server's is downloaded once."""
        gone = InputError(f"The files of {version} were deleted from MLflow, with its run.")
        if stored := _local_path(version.source):
            if not stored.exists() and self.run_data(version) is None:
                raise gone
            return Bundle.open(stored / _BUNDLE, version.number)
        folder = cache_dir() / "bundles" / sha256(version.source.encode()).hexdigest()[:16]
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            # A copy that has been damaged since is downloaded again.
            with suppress(InputError):
                return Bundle.open(folder / "bundle", version.number)
            if self.run_data(version) is None:
                raise gone
            shutil.rmtree(folder, ignore_errors=True)
            with atomic_folder(folder) as partial:
                artifact = version.run_id, f"model/{_BUNDLE}"
                fetched = self.client.download_artifacts(*artifact, str(partial))
                Path(fetched).rename(partial / "bundle")
        return Bundle.open(folder / "bundle", version.number)


def _local_path(uri: str) -> Path | None:
    parts = urlparse(uri)
    return Path(url2pathname(parts.path)) if parts.scheme in ("", "file") else None
