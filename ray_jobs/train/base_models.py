"""Downloads a job's base models, and refuses those that it could not train."""

import logging
import pkgutil
from collections.abc import Container
from pathlib import Path

from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id

from models.hub import ModelUnavailable, locate, locate_settings
from warmline.bundle.families import Family, ModelConfig

log = logging.getLogger("warmline")


def check_base_models(family: Family, config: ModelConfig, named: Container[str]) -> None:
    """Check each model's kind and vocabulary. ``named`` holds the settings that the user gave."""
    folders = {
        setting: folder
        for setting, model in config.base_models.items()
        if (folder := folder_to_check(model, setting in named))
    }
    if folders:
        pkgutil.resolve_name(family.base_checker)(config, folders)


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
