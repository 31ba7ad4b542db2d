"""Giving workers a folder from the driver's disk, which their nodes may not share."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import ray

from serve_apps.bundle_source import copy_from_node


@dataclass
class RemoteFolder:
    """A worker fetches the files itself, so its node may have joined at any time."""

    folder: Path
    node_id: str

    @classmethod
    def of(cls, folder: Path) -> "RemoteFolder":
        return cls(folder.resolve(), ray.get_runtime_context().get_node_id())

    def fetch(self) -> Path:
        """Return the folder's path on this node. A copy lasts as long as this object."""
        if ray.get_runtime_context().get_node_id() == self.node_id:
            return self.folder
        self._copy = tempfile.TemporaryDirectory(prefix="warmline-")
        copy_from_node(self.node_id, self.folder, Path(self._copy.name))
        return Path(self._copy.name)
