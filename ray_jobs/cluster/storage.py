"""Where runs keep their records and checkpoints: a folder, or a pyarrow URI such as s3://."""

import json
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pyarrow as pa
from pyarrow import fs

from corpora.errors import InputError
from corpora.files import atomic_file
from warmline.home import ensure_private_home, home

_RUN_NAME = re.compile(r"\w[\w.-]{0,99}")


def without_credentials(uri: str) -> str:
    """``uri`` without its user, password and query, any of which may be a secret."""
    parts = urlsplit(uri)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


class Storage:
    """The place that `--storage` names, which has a folder for each run."""

    def __init__(self, location: str | None) -> None:
        self.is_default = not location
        location = location or str(home() / "runs")
        if "://" not in location:
            location = str(Path(location).expanduser().resolve())
        # This is for display. The file system below keeps any keys that the location has.
        self.uri = without_credentials(location) if "://" in location else location
        try:
            self.files, root = fs.FileSystem.from_uri(location)
        except (pa.ArrowException, OSError) as error:
            cause = str(error).replace(location, self.uri)
            raise InputError(f"--storage {self.uri} cannot be used: {cause}") from None
        # An object store refuses a key with two slashes in a row.
        self.root = root.rstrip("/")

    def folder(self, run: str) -> str:
        if not _RUN_NAME.fullmatch(run):
            raise InputError(f"--name may hold up to 100 letters, digits, - _ and ., not {run!r}.")
        return f"{self.root}/{run}"

    def checkpoints_path(self, run: str) -> str:
        """The `storage_path` for Ray Train."""
        return f"{self.folder(run)}/checkpoints"

    def tensorboard_path(self, run: str) -> str:
        """The `storage_path` for Ray Tune."""
        return f"{self.folder(run)}/tensorboard"

    def runs(self) -> list[str]:
        with self.translate_errors("read"):
            entries = self.files.get_file_info(fs.FileSelector(self.root, allow_not_found=True))
        folders = [entry.base_name for entry in entries if entry.type == fs.FileType.Directory]
        return [name for name in folders if _RUN_NAME.fullmatch(name)]

    def create(self, run: str) -> str:
        """Make a run's folder, closed to other accounts. A bucket's own policy decides access.

        If the storage folder is writable by its group and not by everyone, that group keeps its
        access, because the nodes of a shared cluster may run under several of its accounts.
        """
        folder = self.folder(run)
        with self.translate_errors("write to"):
            if self.is_default:
                ensure_private_home()
            self.files.create_dir(folder)
            if isinstance(self.files, fs.LocalFileSystem):
                writers = Path(self.root).stat().st_mode & (stat.S_IWGRP | stat.S_IWOTH)
                closed = stat.S_IRWXO | (0 if writers == stat.S_IWGRP else stat.S_IRWXG)
                # The run may be a colleague's, or on a disk whose modes are fixed by its mount.
                with suppress(PermissionError):
                    Path(folder).chmod(stat.S_IMODE(Path(folder).stat().st_mode) & ~closed)
        return folder

    def read(self, run: str) -> dict[str, Any] | None:
        """Return a run's record, if it has one."""
        path = f"{self.folder(run)}/job.json"
        with self.translate_errors("read"):
            if self.files.get_file_info(path).type != fs.FileType.File:
                return None
            with self.files.open_input_stream(path) as stream:
                content = stream.read()
        try:
            return dict(json.loads(content))
        except ValueError:
            raise InputError(f"{path} is damaged. Restore it, or choose another --name.") from None

    def write(self, run: str, record: dict[str, Any]) -> None:
        """Replace a run's record atomically."""
        path, content = f"{self.create(run)}/job.json", json.dumps(record, indent=1).encode()
        with self.translate_errors("write to"):
            if isinstance(self.files, fs.LocalFileSystem):
                with atomic_file(Path(path)) as partial:
                    partial.write_bytes(content)
            else:  # An object store shows an object only once all of it has arrived.
                with self.files.open_output_stream(path) as stream:
                    stream.write(content)

    def delete_checkpoints(self, run: str, part: str = "") -> None:
        """Delete all of a run's checkpoints, or those of its Ray Train run named ``part``."""
        with suppress(FileNotFoundError):
            self.files.delete_dir(f"{self.checkpoints_path(run)}/{part}".rstrip("/"))

    @contextmanager
    def translate_errors(self, action: str) -> Iterator[None]:
        """Turn an ``OSError`` in the block into a message that names `--storage`."""
        try:
            yield
        except OSError as error:
            raise InputError(f"Cannot {action} {self.uri}: {error}. Change --storage.") from None
