"""The checks of one machine: its disks, shared storage, CUDA kernels, packages and models.

Every node imports this module, so it imports torch only to look at a GPU, and never MLflow.
"""

import logging
import re
import shutil
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from uuid import uuid4

import pyarrow as pa
from pyarrow import fs

from corpora.errors import InputError
from models.hub import ModelUnavailable, locate
from ray_jobs.cluster.storage import Storage
from warmline.bundle.provenance import package_versions

log = logging.getLogger("warmline")

THIS_MACHINE = "this machine"
SHARED_STORAGE_ADVICE = (
    "Give --storage a bucket, or a folder that every node mounts at the same path."
)
# A run holds its last checkpoint, the next one, a local copy of that, and finally a bundle.
_CHECKPOINT_COPIES = 4
_STORAGE_ERRORS = (OSError, pa.ArrowException)
_CUDA_ARCHITECTURE = re.compile(r"(?P<kind>sm|compute)_(?P<major>\d+)(?P<minor>\d)(?P<tag>[a-z]?)")
# PyPI's torch is built with CUDA 13, which dropped every compute capability below this one.
_OLDEST_CUDA_13_CAPABILITY = (7, 5)


@dataclass(frozen=True)
class CheckResult:
    check: str
    status: Literal["ok", "warning", "failed"]
    # For a warning or a failure, this ends with what to change.
    detail: str
    where: str = THIS_MACHINE

    def __str__(self) -> str:
        return self.detail if self.where == THIS_MACHINE else f"On {self.where}: {self.detail}"


def raise_failures(results: Iterable[CheckResult]) -> None:
    """Log the warnings, and raise all the failures as one error."""
    failures = []
    for result in results:
        if result.status == "warning":
            log.warning("%s", result)
        elif result.status == "failed":
            failures.append(str(result))
    if failures:
        raise InputError("\n".join(failures))


@dataclass(frozen=True)
class NodeRequirements:
    """What a job needs of a worker's node."""

    gpu: bool = False
    storage: Storage | None = None
    # Each worker loads these models for itself, from its own cache or from the hub.
    models: tuple[str, ...] = ()
    checkpoint_gib: float = 0


def check_node(
    requirements: NodeRequirements, driver_packages: Mapping[str, str], probe: str | None
) -> list[CheckResult]:
    """Run on a node. ``probe`` is the folder that the driver made with ``storage_probe``."""
    results = [_check_packages(driver_packages)]
    if requirements.gpu:
        results += check_kernels()
    if requirements.storage and probe:
        results.append(_check_storage_is_shared(requirements.storage, probe))
    if requirements.checkpoint_gib:
        folders = {"TMPDIR": Path(tempfile.gettempdir())}
        results += check_disk_space(folders, requirements.checkpoint_gib)
    # Downloading a model is slow, and is wasted on a node that cannot be used.
    if all(result.status != "failed" for result in results):
        results += map(_check_model, requirements.models)
    return results


def _check_packages(driver_packages: Mapping[str, str]) -> CheckResult:
    installed = package_versions()
    # Only the release is compared, since a node may need another build, such as 2.13.0+cu126.
    mismatches = {
        name: f"{name} {installed.get(name, 'is missing')}, and the driver has {version}"
        for name, version in driver_packages.items()
        if installed.get(name, "").partition("+")[0] != version.partition("+")[0]
    }
    # With `--working-dir`, a node runs the driver's copy of Warmline and need not have its own.
    if "warmline" not in installed:
        mismatches.pop("warmline", None)
    mismatches.pop("mlflow", None)  # Only the driver talks to MLflow.
    if not mismatches:
        return CheckResult("packages", "ok", "Warmline imports, with the driver's versions.")
    is_fatal = "warmline" in mismatches or any(name not in installed for name in mismatches)
    detail = f"{'; '.join(mismatches.values())}. Install the same on every node."
    return CheckResult("packages", "failed" if is_fatal else "warning", detail)


def _check_model(name: str) -> CheckResult:
    try:
        locate(name)
    except ModelUnavailable as error:
        remedy = "Let the node reach the hub, or copy the model into its HF_HOME."
        if Path(name).is_absolute():
            remedy = "Put that folder at the same path on every node."
        return CheckResult("models", "failed", f"{error} {remedy}")
    return CheckResult("models", "ok", f"{name} is there.")


def check_disk_space(folders: Mapping[str, Path], checkpoint_gib: float) -> list[CheckResult]:
    """Return one result for each disk. A folder's key is the setting that would move it."""
    disks: dict[int, dict[str, Path]] = {}
    for setting, folder in folders.items():
        existing = next(path for path in (folder, *folder.parents) if path.exists())
        disks.setdefault(existing.stat().st_dev, {})[setting] = existing
    results = []
    for on_disk in disks.values():
        settings, folder = ", ".join(on_disk), next(iter(on_disk.values()))
        free, needed = shutil.disk_usage(folder).free / 2**30, _CHECKPOINT_COPIES * checkpoint_gib
        detail = f"{free:,.1f} GiB is free at {folder}"
        if free >= needed:
            results.append(CheckResult("disk", "ok", f"{detail}, for {settings}."))
            continue
        detail += f", and a run may need {needed:g}. Clear some, or move {settings}."
        is_fatal = free < checkpoint_gib
        results.append(CheckResult("disk", "failed" if is_fatal else "warning", detail))
    return results


@contextmanager
def storage_probe(storage: Storage) -> Iterator[str]:
    """Yield a new folder with one file. A node that cannot see the file has some other storage."""
    folder = f"{storage.root}/.check-{uuid4().hex}"
    storage.files.create_dir(folder)
    try:
        _write_probe(storage, f"{folder}/driver")
        yield folder
    finally:
        with suppress(*_STORAGE_ERRORS):
            storage.files.delete_dir(folder)


def check_storage_is_writable(storage: Storage) -> CheckResult:
    try:
        with storage_probe(storage):
            return CheckResult("storage", "ok", f"{storage.uri} can be written.")
    except _STORAGE_ERRORS as error:
        return _storage_failure(storage, error)


def _check_storage_is_shared(storage: Storage, probe: str) -> CheckResult:
    try:
        if storage.files.get_file_info(f"{probe}/driver").type != fs.FileType.File:
            detail = f"{storage.uri} is not the one that the job's driver sees."
            return CheckResult("storage", "failed", f"{detail} {SHARED_STORAGE_ADVICE}")
        with storage.files.open_input_stream(f"{probe}/driver") as stream:
            stream.read()
        _write_probe(storage, f"{probe}/{uuid4().hex}")
    except _STORAGE_ERRORS as error:
        return _storage_failure(storage, error)
    return CheckResult("storage", "ok", f"{storage.uri} is shared, and can be written.")


def _write_probe(storage: Storage, path: str) -> None:
    with storage.files.open_output_stream(path) as stream:
        stream.write(b"warmline\n")


def _storage_failure(storage: Storage, error: Exception) -> CheckResult:
    access = "the bucket's keys and endpoint" if "://" in storage.uri else "its permissions"
    cause = str(error).rstrip(".")
    detail = f"Cannot write to {storage.uri}: {cause}. Check {access}, or change --storage."
    return CheckResult("storage", "failed", detail)


def check_kernels() -> list[CheckResult]:
    """Check that torch can run on this machine's GPUs, without taking any of their memory."""
    import torch

    version = str(torch.__version__)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        count = torch.cuda.device_count() if torch.cuda.is_available() else 0
        gpus = [torch.cuda.get_device_properties(index) for index in range(count)]
    if gpus and torch.version.hip:
        return [CheckResult("kernels", "warning", "Kernels are checked only for NVIDIA's cards.")]
    if gpus:
        models = {gpu.name: (gpu.major, gpu.minor) for gpu in gpus}
        architectures = torch.cuda.get_arch_list()
        return [check_gpu_model(name, models[name], version, architectures) for name in models]
    if torch.version.cuda is None:
        cause = f"torch {version} is built for CPUs only. Install a CUDA build"
    else:
        # torch explains an outdated driver only in a warning.
        reason = f" ({str(caught[0].message).partition('. ')[0]})" if caught else ""
        cause = (
            f"torch {version} finds no card{reason}. See that `nvidia-smi` works and shows "
            f"CUDA {torch.version.cuda} or later, or install a build of torch for its version"
        )
    return [CheckResult("kernels", "failed", f"{cause}, or use --accelerator cpu.")]


def check_gpu_model(
    name: str, capability: tuple[int, int], torch_version: str, architectures: Sequence[str]
) -> CheckResult:
    gpu = f"the {name} (sm_{capability[0]}{capability[1]})"
    if any(_runs_on(architecture, capability) for architecture in architectures):
        return CheckResult("kernels", "ok", f"torch {torch_version} has kernels for {gpu}.")
    remedy = "install a newer build of torch."
    if capability < _OLDEST_CUDA_13_CAPABILITY:
        release = torch_version.partition("+")[0]
        remedy = (
            f"install its CUDA 12.6 build: pip install --force-reinstall 'torch=={release}' "
            "--index-url https://download.pytorch.org/whl/cu126"
        )
    detail = f"torch {torch_version} has no kernels for {gpu}, only {', '.join(architectures)}."
    return CheckResult("kernels", "failed", f"{detail} Choose another --accelerator, or {remedy}")


def _runs_on(architecture: str, capability: tuple[int, int]) -> bool:
    """Whether kernels built for an architecture, such as sm_80, run on a GPU of this capability."""
    if not (match := _CUDA_ARCHITECTURE.fullmatch(architecture)):
        return False
    built_for = int(match["major"]), int(match["minor"])
    if match["tag"] == "a":  # These kernels use features of exactly one capability.
        return built_for == capability
    # PTX runs on any later GPU, and machine code only on later GPUs of its own major version.
    is_ptx = match["kind"] == "compute" and not match["tag"]
    return built_for <= capability and (is_ptx or built_for[0] == capability[0])
