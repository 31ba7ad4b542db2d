"""Where a run's checkpoints live: a folder, or any URI that pyarrow reads, such as s3://."""

import errno
import json
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import fs

from corpora.errors import InputError
from warmline.home import home, private_home

_NAME = re.compile(r"\w[\w.-]{0,99}")


def sync(files: fs.FileSystem, *paths: str) -> None:
    """Wait until these files and folders are on the disk. An object store does so as it writes."""
    for path in paths if isinstance(files, fs.LocalFileSystem) else ():
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        except OSError as error:
            if error.errno != errno.EINVAL:  # some network disks cannot sync a folder
                raise
        finally:
            os.close(handle)


class Storage:
    def __init__(self, location: str | None) -> None:
        self.is_default = not location
        location = location or str(home() / "runs")
        self.uri = location if "://" in location else str(Path(location).expanduser().resolve())
        try:
            self.files, root = fs.FileSystem.from_uri(self.uri)
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"--storage {location} cannot be used: {error}") from None
        # An object store refuses a key with two slashes in a row.
        self.root = root.rstrip("/")

    def read(self, run: str) -> dict[str, Any] | None:
        """A run's record, if it has one."""
        path = f"{self.folder(run)}/job.json"
        with self.reaching("read"):
            if self.files.get_file_info(path).type != fs.FileType.File:
                return None
            with self.files.open_input_stream(path) as stream:
                text = stream.read()
        try:
            return dict(json.loads(text))
        except ValueError:
            raise InputError(f"{path} is damaged. Restore it, or choose another --name.") from None

    def write(self, run: str, record: dict[str, Any]) -> None:
        folder = self.create(run)
        with self.reaching("write to"):
            with self.files.open_output_stream(f"{folder}/job.partial") as stream:
                stream.write(json.dumps(record, indent=1).encode())
            sync(self.files, f"{folder}/job.partial")
            self.files.move(f"{folder}/job.partial", f"{folder}/job.json")
            sync(self.files, folder)

    def create(self, run: str) -> str:
        """A run's folder, closed to other accounts. A bucket's own policy decides who reads it.

        Where the storage folder is writable by its group and not by everyone, that group keeps its
        access, because the nodes of a shared cluster may run under several of its accounts.
        """
        folder = self.folder(run)
        with self.reaching("write to"):
            if self.is_default:
                private_home()
            self.files.create_dir(folder)
            if isinstance(self.files, fs.LocalFileSystem):
                writers = Path(self.root).stat().st_mode & (stat.S_IWGRP | stat.S_IWOTH)
                closed = stat.S_IRWXO | (0 if writers == stat.S_IWGRP else stat.S_IRWXG)
                # It may be a colleague's run, or on a disk whose modes are fixed by its mount.
                with suppress(PermissionError):
                    Path(folder).chmod(stat.S_IMODE(Path(folder).stat().st_mode) & ~closed)
        return folder

    def runs(self) -> list[str]:
        with self.reaching("read"):
            found = self.files.get_file_info(fs.FileSelector(self.root, allow_not_found=True))
        folders = [each.base_name for each in found if each.type == fs.FileType.Directory]
        return [name for name in folders if _NAME.fullmatch(name)]

    def checkpoints(self, run: str) -> str:
        """The `storage_path` for the run's Ray Train runs."""
        return f"{self.folder(run)}/checkpoints"

    def tensorboard(self, run: str) -> str:
        """The `storage_path` for a sweep's own logs."""
        return f"{self.folder(run)}/tensorboard"

    def delete_checkpoints(self, run: str, part: str = "") -> None:
        """All of a run's, or those of its Ray Train run named ``part``."""
        with suppress(FileNotFoundError):
            self.files.delete_dir(f"{self.checkpoints(run)}/{part}".rstrip("/"))

    @contextmanager
    def reaching(self, action: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"Cannot {action} {self.uri}: {error}. Change --storage.") from None

    def folder(self, run: str) -> str:
        if not _NAME.fullmatch(run):
            raise InputError(f"--name may hold up to 100 letters, digits, - _ and ., not {run!r}.")
        return f"{self.root}/{run}"
