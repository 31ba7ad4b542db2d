"""Reading back what data each of Warmline's MLflow runs drew on, and deleting a run for good."""

import json
import sqlite3
from ast import literal_eval
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mlflow import MlflowClient
from mlflow.entities import LifecycleStage, ViewType
from mlflow.entities import Run as MlflowRun
from mlflow.store.artifact.artifact_repo import ArtifactRepository
from mlflow.store.artifact.artifact_repository_registry import get_artifact_repository
from mlflow.utils import get_results_from_paginated_fn

from corpora.errors import InputError
from warmline.bundle.bundle import MANIFEST
from warmline.bundle.families import FAMILIES
from warmline.bundle.migration import provenance_of_version_1
from warmline.bundle.provenance import DataDigests, Provenance, data_digests
from warmline.home import home
from warmline.listener.bank import BANK_FILE
from warmline.tracking.registry import BUNDLE_IN_MODEL, local_path
from warmline.tracking.run import DIGESTS_FILE, DIGESTS_FORMAT_VERSION, PARENT_TAG
from warmline.tracking.store import SQLITE, detect_outage, tracking_uri, uses_tracking_server

# `bank import` and `promote FOLDER` mark their runs with these. They read no corpus.
_COPY_TAGS = {"bank_source", "bundle_source"}
_BUNDLE = f"model/{BUNDLE_IN_MODEL}"
_PAGE = 1000
_UNKNOWN: DataDigests = {"unknown": None}


@dataclass
class StoredRun:
    """A run with its children: a sweep's trials, a table's rows or an evaluation's systems."""

    client: MlflowClient
    run: MlflowRun
    children: Sequence[MlflowRun] = ()

    @property
    def id(self) -> str:
        return str(self.run.info.run_id)

    @property
    def name(self) -> str:
        return str(self.run.info.run_name)

    @property
    def ids(self) -> list[str]:
        return [each.info.run_id for each in (self.run, *self.children)]

    @property
    def storage(self) -> str | None:
        """Where its job kept checkpoints. Release 0.1.0 did not record that."""
        return self.run.data.tags.get("storage")

    @property
    def is_finished(self) -> bool:
        return bool(self.run.info.status == "FINISHED")

    @property
    def is_warmlines(self) -> bool:
        """An MLflow server may hold other projects' runs too."""
        tags, params = self.run.data.tags, self.run.data.params
        is_evaluation = tags.get("job") == "evaluate" and "fingerprint" in params
        return tags.get("family") in FAMILIES or is_evaluation or self._is_copy

    @property
    def _is_copy(self) -> bool:
        return not _COPY_TAGS.isdisjoint(self.run.data.tags)

    @property
    def awaits_gc(self) -> bool:
        """A server only marks a run as deleted, and keeps its rows until `mlflow gc`."""
        is_deleted = self.run.info.lifecycle_stage == LifecycleStage.DELETED
        return is_deleted and uses_tracking_server() and not self.files

    @cached_property
    @detect_outage()
    def files(self) -> list[str]:
        return [file.path for file in _artifacts(self.run).list_artifacts()]

    @cached_property
    def manifest(self) -> bytes | None:
        return self._read(f"{_BUNDLE}/{MANIFEST}")

    @cached_property
    def reviewed_bank(self) -> dict[str, Any] | None:
        """Its bank's record. That is empty unless a workbook was imported, and None if damaged."""
        try:
            bank = json.loads(self._read(f"{_BUNDLE}/{BANK_FILE}") or "{}")
        except ValueError:
            return None
        # Format 1 does not say so, but a model that 0.1.0 trained began with a new bank.
        return bank if bank.get("imported", self._is_copy) else {}

    @cached_property
    def data(self) -> DataDigests:
        """A run without digests, such as one of release 0.1.0, may still show its data's origin."""
        with suppress(ValueError, KeyError, TypeError):  # Damaged files tell nothing.
            if content := self._read(DIGESTS_FILE):
                record = json.loads(content)
                if record["format_version"] <= DIGESTS_FORMAT_VERSION:
                    return dict(record["data"])
            elif self._is_copy and not self.files:
                return {}
            else:
                return self._data_without_digests()
        return _UNKNOWN

    @detect_outage()
    def delete_model(self) -> None:
        _artifacts(self.run).delete_artifacts("model")

    @detect_outage()
    def delete(self) -> None:
        for run in (*self.children, self.run):
            _artifacts(run).delete_artifacts()
            if not uses_tracking_server():
                # This is what `mlflow gc` calls. The client has no public way to it.
                self.client._tracking_client.store._hard_delete_run(run.info.run_id)
            elif run.info.lifecycle_stage == LifecycleStage.ACTIVE:
                self.client.delete_run(run.info.run_id)

    def _data_without_digests(self) -> DataDigests:
        params = self.run.data.params
        if self.manifest:
            manifest = json.loads(self.manifest)
            family, record = FAMILIES[manifest["family"]], manifest["provenance"]
            is_format_1 = manifest["format_version"] == 1
        else:  # It never registered a model, so only its parameters describe one.
            family, is_format_1 = FAMILIES[params["family"]], "origin" not in params
            record = {key: params[key] for key in ("data", "fingerprint")} | {
                "origin": params.get("origin", "private"),
                "init": None if params["init"] == "None" else params["init"],
                "licences": literal_eval(params.get("licences", "[]")),
            }
        if not family.replies:  # A knowledge model learns from no conversation.
            return {}
        model = provenance_of_version_1(record, family) if is_format_1 else Provenance(**record)
        if model.init and model.origin == "private" and (is_format_1 or not self.manifest):
            return _UNKNOWN  # Only a later manifest lists the data of every earlier model.
        return data_digests(None, [model])

    @detect_outage()
    def _read(self, path: str) -> bytes | None:
        artifacts, folder = _artifacts(self.run), path.rpartition("/")[0]
        if path not in (file.path for file in artifacts.list_artifacts(folder or None)):
            return None
        with TemporaryDirectory() as scratch:
            return Path(artifacts.download_artifacts(path, scratch)).read_bytes()


@detect_outage()
def stored_runs(client: MlflowClient) -> list[StoredRun]:
    """Every run in the store, newest first. A run that is marked as deleted still has its files."""
    runs = {run.info.run_id: run for run in _all_runs(client)}
    by_parent = defaultdict(list)
    for run in runs.values():
        _require_original_home(run)
        parent = run.data.tags.get(PARENT_TAG)
        by_parent[parent if parent in runs else None].append(run)
    roots = sorted(by_parent[None], key=lambda run: run.info.start_time, reverse=True)
    return [StoredRun(client, run, by_parent[run.info.run_id]) for run in roots]


def vacuum() -> None:
    """Rewrite a SQLite store, whose free pages hold deleted rows until then."""
    if (uri := tracking_uri()).startswith(SQLITE):
        try:
            with closing(sqlite3.connect(uri.removeprefix(SQLITE), timeout=60)) as database:
                database.execute("VACUUM")
        except sqlite3.OperationalError as error:
            raise InputError(f"MLflow's store cannot be rewritten: {error}. Try again.") from None


def _require_original_home(run: MlflowRun) -> None:
    """MLflow records absolute paths, so deleting in a copy of a home would empty the original."""
    here = home() / "artifacts" / run.info.run_id / "artifacts"
    recorded = local_path(run.info.artifact_uri)
    if recorded and here.exists() and recorded.resolve() != here.resolve():
        raise InputError(
            f"{home()} was copied or moved, and MLflow still looks for its files in "
            f"{recorded.parents[1]}. Run the command on the original home, or move this one back."
        )


def _all_runs(client: MlflowClient) -> Iterator[MlflowRun]:
    def every_page(search: partial) -> list:
        return get_results_from_paginated_fn(
            lambda count, token: search(max_results=count, page_token=token), _PAGE
        )

    for experiment in every_page(partial(client.search_experiments, ViewType.ALL)):
        ids = [experiment.experiment_id]
        yield from every_page(partial(client.search_runs, ids, run_view_type=ViewType.ALL))


def _artifacts(run: MlflowRun) -> ArtifactRepository:
    return get_artifact_repository(run.info.artifact_uri, tracking_uri())
