"""Finding a base model's files: a folder, the cache, then the hub."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpora.errors import InputError

_SETTINGS = ["*.json", "*.txt", "*.model"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")


class ModelUnavailable(InputError):
    """A base model is neither on this machine nor to be had from the hub."""


def _has_weights(folder: Path) -> bool:
    return (folder / "config.json").exists() and any(any(folder.glob(p)) for p in _WEIGHTS)


def locate(name: str) -> Path:
    """The folder of ``name``, a path or ``owner/model[@revision]``. A cached model calls no one."""
    if Path(name).is_dir():
        if not _has_weights(Path(name)):
            raise ModelUnavailable(f"{name} holds no Hugging Face model (config.json and weights).")
        return Path(name)

    from huggingface_hub import snapshot_download

    repository, _, revision = name.partition("@")
    cause = "it has no PyTorch weights"
    for offline in (True, False):
        for weights in _WEIGHTS:
            try:
                found = snapshot_download(
                    repository,
                    revision=revision or None,
                    allow_patterns=[*_SETTINGS, weights],
                    ignore_patterns=["*/*"],
                    local_files_only=offline,
                )
            except Exception as error:  # the hub client raises OS, HTTP and validation errors
                cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
                break
            if _has_weights(Path(found)):
                return Path(found)
    raise ModelUnavailable(f"The model {name!r} is not a folder and did not download ({cause}).")


@contextmanager
def quiet_loading() -> Iterator[None]:
    """Hide transformers' report of unused and new weights: we cut and add layers on purpose."""
    from transformers.utils import logging

    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
