"""One Ray Train run's checkpoints in storage: writing them durably, and resuming after damage."""

import re
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from uuid import uuid4

from pyarrow import fs
from ray.train import Checkpoint

from corpora.files import scratch_folder, sync
from ray_jobs.cluster.ray_internals import train_manifest_name
from warmline.training.checkpoint import DamagedCheckpoint, RunState

_NUMBERED = re.compile(r"checkpoint-(\d+)-\w+")
_UPLOAD_CHUNK_BYTES = 64 * 2**20


def read_state(checkpoint: Checkpoint) -> RunState:
    """Load a checkpoint. Raises ``DamagedCheckpoint`` if it has changed since it was written."""
    try:
        with checkpoint.as_directory() as folder:
            return RunState.load(Path(folder))
    except FileNotFoundError:
        raise DamagedCheckpoint("A checkpoint is missing from the storage.") from None


def is_intact(checkpoint: Checkpoint) -> bool:
    try:
        read_state(checkpoint)
    except DamagedCheckpoint:
        return False
    return True


@dataclass
class Checkpointer:
    """Keeps a run's two latest checkpoints. Only one process may use it at a time.

    Ray Train would keep them too, but it deletes an old checkpoint before the new one has reached
    the disk, and it cannot tell an intact one from a damaged one.
    """

    files: fs.FileSystem
    folder: str
    # The last checkpoint that was written, or found intact.
    latest: Checkpoint | None = None

    def save(self, state: RunState) -> Checkpoint:
        older_paths = self._paths()
        number = max(map(_number, older_paths), default=0) + 1
        # The suffix keeps a restart out of a folder that a dying worker may still be writing.
        path = f"{self.folder}/checkpoint-{number:06d}-{uuid4().hex[:8]}"
        with scratch_folder(Path(tempfile.gettempdir()), "warmline-checkpoint") as local:
            state.save(local)
            self.files.create_dir(path)
            # pyarrow can deadlock when it uploads to S3 from several threads.
            fs.copy_files(
                str(local),
                path,
                destination_filesystem=self.files,
                chunk_size=_UPLOAD_CHUNK_BYTES,
                use_threads=False,
            )
        if isinstance(self.files, fs.LocalFileSystem):  # An object store needs no flush.
            sync(Path(path))
        previous, self.latest = self.latest, Checkpoint(path, self.files)
        for old in older_paths:
            if previous and old != previous.path:
                self.files.delete_dir(old)
        return self.latest

    def restore(self, warn: Callable[[str], None]) -> Checkpoint | None:
        """Return the newest checkpoint, or if it is damaged, a new one of the intact parts."""
        checkpoints = [Checkpoint(path, self.files) for path in sorted(self._paths(), key=_number)]
        if not checkpoints:
            return None
        # Format 1 did not number its checkpoints, so of two, either may be the newer.
        is_ordered = len(checkpoints) == 1 or _number(checkpoints[-1].path) > 0
        if is_ordered and is_intact(checkpoints[-1]):
            self.latest = checkpoints[-1]
            return self.latest
        with ExitStack() as stack:
            folders = [Path(stack.enter_context(c.as_directory())) for c in checkpoints]
            state = RunState.recover(folders)
            if any(state.progress):
                self.save(state)
        if is_ordered or not all(map(is_intact, checkpoints)):
            phases, steps = state.progress
            outcome = f"Going on from what is intact: {phases} phases and {steps} steps."
            if not self.latest:
                outcome = "Nothing intact was found, so training starts again."
            warn(f"The last checkpoint is damaged or incomplete. {outcome}")
        return self.latest

    def delete_ray_manifest(self) -> None:
        """Ray Train cannot start from a manifest that is cut short or names a deleted folder."""
        with suppress(FileNotFoundError):
            self.files.delete_file(f"{self.folder}/{train_manifest_name()}")

    def _paths(self) -> list[str]:
        entries = self.files.get_file_info(fs.FileSelector(self.folder, allow_not_found=True))
        return [
            f"{self.folder}/{entry.base_name}"
            for entry in entries
            if entry.type == fs.FileType.Directory and entry.base_name.startswith("checkpoint-")
        ]


def _number(path: str) -> int:
    numbered = _NUMBERED.fullmatch(PurePosixPath(path).name)
    return int(numbered[1]) if numbered else 0
