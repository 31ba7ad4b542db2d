"""Getting a folder of the driver's to workers on nodes that do not share its disk."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import ray

from serve_apps.bundle_source import copy_from_node


@dataclass(frozen=True)
class RemoteFolder:
    """A worker fetches the files itself, so its node may have joined at any time."""

    folder: Path
    node: str

    @classmethod
    def of(cls, folder: Path) -> "RemoteFolder":
        return cls(folder.resolve(), ray.get_runtime_context().get_node_id())

    def unpack(self) -> Path:
        """The folder on this node. A copy lasts as long as this object."""
        if ray.get_runtime_context().get_node_id() == self.node:
            return self.folder
        scratch = tempfile.TemporaryDirectory(prefix="warmline-")
        object.__setattr__(self, "_scratch", scratch)
        copy_from_node(self.node, self.folder, Path(scratch.name))
        return Path(scratch.name)
