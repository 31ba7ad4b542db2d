"""The folders in which jobs keep their records and checkpoints, on any storage."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pyarrow import fs

from corpora.errors import InputError
from ray_jobs.cluster.storage import Storage
from ray_jobs.train.run_lock import RunLock


@dataclass(frozen=True)
class RunFolder:
    storage: Storage
    name: str
    # Its `job.json`, which is empty if that is damaged.
    record: dict[str, Any]

    @property
    def run_id(self) -> str | None:
        return self.record.get("run_id")

    @property
    def location(self) -> str:
        return f"{self.storage.uri.rstrip('/')}/{self.name}"

    @property
    def paths(self) -> list[Path]:
        return [Path(self.location), Path(self.location, "checkpoints")]

    @cached_property
    def is_running(self) -> bool:
        try:
            RunLock(self.storage, self.name).require_free()
        except InputError:
            return True
        return False

    @cached_property
    def checkpoint_files(self) -> list[fs.FileInfo]:
        path = self.storage.checkpoints_path(self.name)
        selector = fs.FileSelector(path, allow_not_found=True, recursive=True)
        with self.storage.translate_errors("read"):
            return [file for file in self.storage.files.get_file_info(selector) if file.is_file]

    def delete_checkpoints(self) -> None:
        self.storage.delete_checkpoints(self.name)

    def delete(self) -> None:
        # The record goes last, since a folder without one is not taken for a run.
        self.delete_checkpoints()
        self.storage.files.delete_dir(self.storage.folder(self.name))


def storages(location: str | None) -> list[Storage]:
    """The home's own storage, and the one that `--storage` names."""
    default, named = Storage(None), Storage(location)
    if named.uri == default.uri:
        return [default]
    with named.translate_errors("read"):
        if named.files.get_file_info(named.root).type != fs.FileType.Directory:
            raise InputError(f"--storage {named.uri} does not exist.")
    return [default, named]


def run_folders(storage: Storage) -> Iterator[RunFolder]:
    for name in sorted(storage.runs()):
        try:
            record = storage.read(name)
        except InputError:
            record = {}
        if record is not None:
            yield RunFolder(storage, name, record)
