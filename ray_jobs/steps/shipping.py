"""Getting a folder of the driver's to workers on nodes that do not share its disk."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import ray

from ray_jobs.cluster.connection import is_one_node


@dataclass(frozen=True)
class Shipment:
    folder: Path
    node: str
    # Empty while the cluster is one node.
    files: dict[str, ray.ObjectRef]

    @classmethod
    def of(cls, folder: Path) -> "Shipment":
        files = {}
        node = ray.get_runtime_context().get_node_id()
        if not is_one_node():
            files = {
                file.relative_to(folder).as_posix(): ray.put(file.read_bytes())
                for file in folder.rglob("*")
                if file.is_file()
            }
        return cls(folder.resolve(), node, files)

    def unpack(self) -> Path:
        """The folder on this node. A copy lasts as long as this object."""
        if not self.files or ray.get_runtime_context().get_node_id() == self.node:
            return self.folder
        scratch = tempfile.TemporaryDirectory(prefix="warmline-")
        object.__setattr__(self, "_scratch", scratch)
        for name, content in self.files.items():
            file = Path(scratch.name) / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(ray.get(content))
        return Path(scratch.name)
