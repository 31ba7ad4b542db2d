"""Whether this machine's torch can run on its cards."""

import re
import warnings
from collections.abc import Sequence

from ray_jobs.cluster.checks.result import CheckResult

Capability = tuple[int, int]
_ARCHITECTURE = re.compile(r"(sm|compute)_(\d+)(\d)([a-z]?)")
# CUDA 13 dropped every card before this one, and PyPI's torch is built with CUDA 13.
_TURING = (7, 5)
_FOR_OLD_CARDS = (
    "install its CUDA 12.6 build: pip install --force-reinstall 'torch=={release}' "
    "--index-url https://download.pytorch.org/whl/cu126"
)


def has_kernels(architectures: Sequence[str], capability: Capability) -> bool:
    """Machine code runs on later cards of its own major version, and PTX on any later card."""
    for name in architectures:
        if not (match := _ARCHITECTURE.fullmatch(name)):
            continue
        built = int(match[2]), int(match[3])
        portable = match[1] == "compute" and not match[4]
        if built == capability or (
            built < capability and match[4] != "a" and (portable or built[0] == capability[0])
        ):
            return True
    return False


def judge(
    card: str, capability: Capability, version: str, architectures: Sequence[str]
) -> CheckResult:
    named = f"the {card} (sm_{capability[0]}{capability[1]})"
    if has_kernels(architectures, capability):
        return CheckResult("kernels", "ok", f"torch {version} has kernels for {named}.")
    remedy = "install a newer build of torch."
    if capability < _TURING:
        remedy = _FOR_OLD_CARDS.format(release=version.partition("+")[0])
    return CheckResult(
        "kernels",
        "failed",
        f"torch {version} has no kernels for {named}, only {', '.join(architectures)}. "
        f"Choose another --accelerator, or {remedy}",
    )


def check_kernels() -> list[CheckResult]:
    """For a machine that should have a card. It takes none of the card's memory."""
    import torch

    version = str(torch.__version__)
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        count = torch.cuda.device_count() if torch.cuda.is_available() else 0
        cards = [torch.cuda.get_device_properties(at) for at in range(count)]
    if torch.version.hip and cards:
        return [CheckResult("kernels", "warning", "Kernels are checked only for NVIDIA's cards.")]
    if cards:
        kinds = dict.fromkeys((card.name, (card.major, card.minor)) for card in cards)
        return [judge(*kind, version, torch.cuda.get_arch_list()) for kind in kinds]
    if torch.version.cuda is None:
        cause = f"torch {version} is built for CPUs only. Install a CUDA build"
    else:
        # torch explains an outdated driver only in a warning.
        why = "".join(f" ({str(each.message).partition('. ')[0]})" for each in said[:1])
        cause = (
            f"torch {version} finds no card{why}. See that `nvidia-smi` works and shows "
            f"CUDA {torch.version.cuda} or later, or install a build of torch for its version"
        )
    return [CheckResult("kernels", "failed", f"{cause}; --accelerator cpu does without.")]
