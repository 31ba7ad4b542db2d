"""Downloads a job's base models, and refuses those that it could not train."""

import logging
import pkgutil
from collections.abc import Container
from pathlib import Path

from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id

from corpora.errors import InputError
from models.hub import ModelUnavailable, locate, locate_settings
from ray_jobs.cluster.memory import WORKER_GIB, memory_gib
from ray_jobs.cluster.placement import Capacity, WorkerPlacement
from warmline.accelerators import card_gib
from warmline.bundle.families import Family, ModelConfig

log = logging.getLogger("warmline")


def check_base_models(family: Family, config: ModelConfig, named: Container[str]) -> int:
    """Check each model's kind and vocabulary. ``named`` holds the settings that the user gave.

    Returns the bytes needed by a model that could be too large for memory, or else 0.
    """
    folders = {
        setting: folder
        for setting, model in config.base_models.items()
        if (folder := folder_to_check(model, setting in named))
    }
    return (folders and pkgutil.resolve_name(family.base_checker)(config, folders)) or 0


def require_room(model_bytes: int, capacity: Capacity, placement: WorkerPlacement) -> None:
    """Refuse a model that cannot fit. The driver and each worker hold its weights in fp32."""
    if not model_bytes:
        return
    needed = WORKER_GIB + model_bytes / 2**30
    copies = placement.workers if capacity.is_private_ray else 1
    limits = {"this machine has": memory_gib() / copies}
    nodes = capacity.suited_to(placement)
    sizes = [card_gib(node.card) for node in nodes.nodes + nodes.launchable]
    if placement.gpu and sizes:
        limits["the largest GPU has at most"] = max(sizes)
    for holder, limit in limits.items():
        if needed > limit:
            raise InputError(
                f"The base model needs about {needed:.0f} "
                f"GiB for each worker, and {holder} {limit:.0f} GiB for each. "
                "Give --base a smaller model, or use fewer --workers or a larger machine."
            )


def folder_to_check(model: str, named: bool) -> Path | None:
    """Return the folder of the model's config and tokenizer, if any. No weights are fetched.

    The hub is asked only about a model that the user named, so a dry run also works offline.
    """
    try:
        return locate_settings(model, download=named)
    except ModelUnavailable as error:
        if Path(model).is_dir() or (named and not _is_hub_name(model)):
            raise
        if named:
            log.warning("%s So it has not been checked.", error)
        return None


def fetch_base_models(config: ModelConfig, named: Container[str]) -> dict[str, str]:
    """Download the models and describe any substitutes. A named model is never substituted."""
    substitutes = {}
    for setting, model in config.base_models.items():
        try:
            locate(model)
        except ModelUnavailable as error:
            substitute = None if setting in named else config.substitute(setting)
            if substitute is None:
                raise
            log.warning("%s Using %s instead.", error, substitute)
            substitutes[setting] = f"{substitute}, in place of {model}"
    for model in config.base_models.values():
        locate(model)
    return substitutes


def _is_hub_name(model: str) -> bool:
    try:
        validate_repo_id(model.partition("@")[0])
    except HFValidationError:
        return False
    return True
