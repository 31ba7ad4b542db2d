"""Room on the disks, and storage that every node shares."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import pyarrow as pa
from pyarrow import fs

from ray_jobs.cluster.checks.result import CheckResult

# A run holds the last checkpoint, the next, the next's copy on its way there, and then a bundle.
_COPIES = 4
_ERRORS = (OSError, pa.ArrowException)
SHARE = "Give --storage a bucket, or a folder that every node mounts at the same path."


def check_room(folders: Mapping[str, Path], checkpoint_gib: float) -> list[CheckResult]:
    """One finding for each disk. A folder's key is the setting that moves it."""
    disks: dict[int, list[tuple[str, Path]]] = {}
    for setting, folder in folders.items():
        existing = next(each for each in (folder, *folder.parents) if each.exists())
        disks.setdefault(existing.stat().st_dev, []).append((setting, existing))
    findings = []
    for held in disks.values():
        settings, folder = ", ".join(setting for setting, _ in held), held[0][1]
        free, wanted = shutil.disk_usage(folder).free / 2**30, _COPIES * checkpoint_gib
        detail = f"{free:,.1f} GiB is free at {folder}"
        if free >= wanted:
            findings.append(CheckResult("disk", "ok", f"{detail}, for {settings}."))
            continue
        detail += f", and a run may need {wanted:g}. Clear some, or move {settings}."
        findings.append(
            CheckResult("disk", "failed" if free < checkpoint_gib else "warning", detail)
        )
    return findings


@dataclass(frozen=True)
class Store:
    """The storage, as Ray Train hands it to its workers."""

    uri: str
    files: fs.FileSystem
    root: str

    @contextmanager
    def marked(self) -> Iterator[str]:
        """A folder with a file in it. A node that cannot see them has some other storage."""
        folder = f"{self.root}/.check-{uuid4().hex}"
        self.files.create_dir(folder)
        try:
            self._write(f"{folder}/mark")
            yield folder
        finally:
            with suppress(*_ERRORS):
                self.files.delete_dir(folder)

    def check_writable(self) -> CheckResult:
        try:
            with self.marked():
                return CheckResult("storage", "ok", f"{self.uri} can be written.")
        except _ERRORS as error:
            return self._unusable(error)

    def check_shared(self, marked: str) -> CheckResult:
        try:
            if self.files.get_file_info(f"{marked}/mark").type != fs.FileType.File:
                detail = f"{self.uri} is not the one that the job's driver sees. {SHARE}"
                return CheckResult("storage", "failed", detail)
            with self.files.open_input_stream(f"{marked}/mark") as stream:
                stream.read()
            self._write(f"{marked}/{uuid4().hex}")
        except _ERRORS as error:
            return self._unusable(error)
        return CheckResult("storage", "ok", f"{self.uri} is shared, and can be written.")

    def _write(self, path: str) -> None:
        with self.files.open_output_stream(path) as stream:
            stream.write(b"warmline\n")

    def _unusable(self, error: Exception) -> CheckResult:
        access = "the bucket's keys and endpoint" if "://" in self.uri else "its permissions"
        cause = str(error).rstrip(".")
        detail = f"Cannot write to {self.uri}: {cause}. Check {access}, or change --storage."
        return CheckResult("storage", "failed", detail)
