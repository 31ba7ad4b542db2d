"""Reaching a bundle from any node, for as long as the service runs.

A replica may be added or replaced after the deploying job has ended and its Ray objects are gone.
So a replica copies the bundle from the node that holds its folder.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from corpora.files import build_once
from warmline.bundle.bundle import MANIFEST, Bundle
from warmline.home import cache_dir

_CHUNK_BYTES = 32 << 20


def node_affinity_options(node: str) -> dict[str, Any]:
    """Return options that run a task on one node, however busy, and fail if that node is gone."""
    return {"num_cpus": 0, "scheduling_strategy": NodeAffinitySchedulingStrategy(node, soft=False)}


@dataclass(frozen=True)
class BundleSource:
    family: str
    version: int | None
    node: str
    folder: Path
    # This changes when a bundle is written again in the same folder.
    fingerprint: str

    @classmethod
    def of(cls, bundle: Bundle) -> "BundleSource":
        modified = (bundle.folder / MANIFEST).stat().st_mtime_ns
        fingerprint = sha256(f"{bundle.folder} {modified}".encode()).hexdigest()[:16]
        node = ray.get_runtime_context().get_node_id()
        return cls(bundle.family.name, bundle.version, node, bundle.folder, fingerprint)

    def __str__(self) -> str:
        return str(self.folder) if self.version is None else f"{self.family}/{self.version}"

    def open(self) -> Bundle:
        """Open the bundle on this node. The replicas of a node share one copy."""
        if ray.get_runtime_context().get_node_id() == self.node:
            return Bundle.open(self.folder, self.version)
        copy = cache_dir() / "served" / self.fingerprint
        build_once(copy, lambda folder: copy_from_node(self.node, self.folder, folder))
        return Bundle.open(copy, self.version)


def copy_from_node(node: str, folder: Path, target: Path) -> None:
    """Fill ``target``, on this node, with the files of another node's ``folder``."""
    sizes = ray.get(ray.remote(_file_sizes).options(**node_affinity_options(node)).remote(folder))
    for name, size in sizes.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        with (target / name).open("wb") as file:
            file.writelines(chunks_from_node(node, folder / name, size))


def chunks_from_node(node: str, file: Path, size: int) -> Iterator[bytes]:
    read = ray.remote(_read_chunk).options(**node_affinity_options(node))
    for start in range(0, size, _CHUNK_BYTES):
        yield ray.get(read.remote(file, start))


def _file_sizes(folder: Path) -> dict[Path, int]:
    files = [path for path in folder.rglob("*") if path.is_file()]
    if not files:
        raise FileNotFoundError(f"{folder} has been removed, and another node needs it.")
    return {file.relative_to(folder): file.stat().st_size for file in files}


def _read_chunk(path: Path, start: int) -> bytes:
    with path.open("rb") as file:
        file.seek(start)
        return file.read(_CHUNK_BYTES)
