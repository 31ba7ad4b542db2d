"""How many workers this machine's memory holds. Ray counts only CPUs, and would start any number.

The sizes are estimates for short conversations. A job that passes may still run out of memory.
"""

import math
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import psutil

from corpora.errors import InputError

_GIB = 2**30
# The driver and Ray's own processes take this much.
_RESERVED_GIB = 1.5
# Ray starts an idle Python process for each CPU that a node declares.
_IDLE_WORKER_GIB = 0.1
# A worker has imported torch and transformers, and holds a small model or Jiagu.
WORKER_GIB = 0.75
# A worker on a GPU keeps its model on the GPU, and CUDA's libraries in the machine's memory.
GPU_WORKER_GIB = 3.0
# Each trial of a sweep, and each run of `reproduce`, has its own driver and Ray Train controller.
TRIAL_GIB = 1.0
_TRAINING_GIB = {"tiny": WORKER_GIB, "cpu": 3.5, "chat": 5.5, "full": 5.5}


def training_gib(preset: str | None) -> float:
    """The memory of one training worker on CPUs. An unknown preset is refused elsewhere."""
    return _TRAINING_GIB.get(preset or "cpu", WORKER_GIB)


def inference_gib(bundle_folder: Path) -> float:
    """The memory of one process that runs a bundle. Activations count as half of its size."""
    size = sum(file.stat().st_size for file in bundle_folder.rglob("*") if file.is_file())
    # Weights are stored in fp16 and loaded in fp32. This overrates a bundle of an earlier format.
    size += sum(file.stat().st_size for file in bundle_folder.glob("model/*.safetensors"))
    return WORKER_GIB + 1.5 * size / _GIB


def memory_gib(root: Path = Path("/")) -> float:
    """This machine's memory, or the limit of the container or service that this process is in."""
    return min([psutil.virtual_memory().total, *_cgroup_limits(root)]) / _GIB


def _cgroup_limits(root: Path) -> Iterator[int]:
    """Ray reads only the top cgroup's limit, and so misses those that systemd and Slurm set."""
    groups, mount = root / "proc/self/cgroup", root / "sys/fs/cgroup"
    for line in groups.read_text(encoding="utf-8").splitlines() if groups.exists() else ():
        _, controllers, path = line.split(":", 2)
        if not controllers:
            folder, name = mount, "memory.max"
        elif "memory" in controllers.split(","):
            folder, name = mount / "memory", "memory.limit_in_bytes"
        else:
            continue
        group = PurePosixPath(path.lstrip("/"))
        for file in (folder / level / name for level in (group, *group.parents)):
            if file.exists() and (limit := file.read_text(encoding="ascii").strip()).isdecimal():
                yield int(limit)


def count_that_fits(gib_each: float, total_gib: float | None = None) -> int:
    """This is at least one, since the estimates are too rough to refuse a job its only worker."""
    total_gib = memory_gib() if total_gib is None else total_gib
    return max(1, math.floor((total_gib - _RESERVED_GIB) / gib_each))


def require_memory(
    count: int, gib_each: float, noun: str, option: str, total_gib: float | None = None
) -> None:
    """Refuse ``count`` of ``noun`` unless they fit. ``option`` is what the user should lower."""
    total_gib = memory_gib() if total_gib is None else total_gib
    if count > (limit := count_that_fits(gib_each, total_gib)):
        raise InputError(
            f"{count:,} {noun} need about {count * gib_each + _RESERVED_GIB:,.1f} GiB of memory. "
            f"This machine allows {total_gib:,.1f} GiB, which holds {limit}. Lower {option}."
        )


def require_memory_for_cpus(cpus: int, cores: int) -> None:
    """Refuse to declare more logical CPUs than the machine has cores, unless they fit."""
    if cpus > cores:
        require_memory(cpus, _IDLE_WORKER_GIB, "logical CPUs, each with a process,", "--cpus")
