"""What a job needs of a node, and the checks that run there. A node needs no corpus and no MLflow.

Each node imports this, so it stays light: torch is loaded only to look at a card.
"""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from models.hub import ModelUnavailable, locate
from ray_jobs.cluster.checks.disks import Store, check_room
from ray_jobs.cluster.checks.kernels import check_kernels
from ray_jobs.cluster.checks.result import CheckResult
from warmline.bundle.provenance import package_versions


@dataclass(frozen=True)
class NodeRequirements:
    gpu: bool = False
    store: Store | None = None
    # Each worker loads these for itself, from its own cache or the hub.
    models: tuple[str, ...] = ()
    checkpoint_gib: float = 0


def inspect_node(
    needs: NodeRequirements, versions: Mapping[str, str], marked: str | None
) -> list[CheckResult]:
    """``versions`` are the driver's packages, and ``marked`` its folder in the storage."""
    findings = [_check_packages(versions, package_versions())]
    if needs.gpu:
        findings += check_kernels()
    if needs.store and marked:
        findings.append(needs.store.check_shared(marked))
    if needs.checkpoint_gib:
        findings += check_room({"TMPDIR": Path(tempfile.gettempdir())}, needs.checkpoint_gib)
    # A download is the one slow check, and is wasted on a node that cannot be used.
    if all(finding.status != "failed" for finding in findings):
        findings += map(_check_model, needs.models)
    return findings


def _check_packages(drivers: Mapping[str, str], own: Mapping[str, str]) -> CheckResult:
    # A node's build of torch may rightly differ, as in 2.13.0+cu126.
    other = {
        name: f"{name} {own.get(name, 'is missing')}, and the driver has {version}"
        for name, version in drivers.items()
        if own.get(name, "").partition("+")[0] != version.partition("+")[0]
    }
    # With `--working-dir`, a node runs the driver's own copy of Warmline, installed or not.
    if "warmline" not in own:
        other.pop("warmline", None)
    other.pop("mlflow", None)
    if not other:
        return CheckResult("packages", "ok", "Warmline imports, with the driver's versions.")
    fatal = "warmline" in other or not own.keys() >= other.keys()
    detail = f"{'; '.join(other.values())}. Install the same on every node."
    return CheckResult("packages", "failed" if fatal else "warning", detail)


def _check_model(name: str) -> CheckResult:
    try:
        locate(name)
    except ModelUnavailable as error:
        remedy = "Let the node reach the hub, or copy the model into its HF_HOME."
        if Path(name).is_absolute():
            remedy = "Put that folder at the same path on every node."
        return CheckResult("models", "failed", f"{error} {remedy}")
    return CheckResult("models", "ok", f"{name} is there.")
