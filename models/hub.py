"""Finding a base model's files: a folder, the cache, then the hub."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpora.errors import InputError

_SETTINGS = ["*.json", "*.txt", "*.model"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
# Any one of these sets of files is a vocabulary.
_VOCABULARIES = (
    ["tokenizer.json"],
    ["vocab.txt"],
    ["vocab.json", "merges.txt"],
    ["*.model"],
)


class ModelUnavailable(InputError):
    """A base model is neither on this machine nor to be had from the hub."""


def locate(name: str) -> Path:
    """The folder of ``name``, a path or ``owner/model[@revision]``. A cached model calls no one."""
    return _find(name, weights=True, download=True)


def locate_settings(name: str, download: bool) -> Path:
    """The same without fetching weights: enough to read the model's config and tokenizer."""
    return _find(name, weights=False, download=download)


def _find(name: str, weights: bool, download: bool) -> Path:
    if Path(name).is_dir():
        if lacking := _lacking(Path(name), weights=True):
            raise ModelUnavailable(f"{name} is not a whole Hugging Face model: it has {lacking}.")
        return Path(name)

    from huggingface_hub import snapshot_download

    repository, _, revision = name.partition("@")
    choices = [[*_SETTINGS, pattern] for pattern in _WEIGHTS] if weights else [_SETTINGS]
    for offline in (True, False) if download else (True,):
        for patterns in choices:
            try:
                found = snapshot_download(
                    repository,
                    revision=revision or None,
                    allow_patterns=patterns,
                    ignore_patterns=["*/*"],
                    local_files_only=offline,
                )
            except Exception as error:  # the hub client raises OS, HTTP and validation errors
                cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
                break
            if not (lacking := _lacking(Path(found), weights)):
                return Path(found)
            cause = f"it has {lacking}"
    raise ModelUnavailable(f"The model {name!r} is not a folder and did not download ({cause}).")


def _lacking(folder: Path, weights: bool) -> str | None:
    def has(pattern: str) -> bool:
        return any(folder.glob(pattern))

    if not has("config.json"):
        return "no config.json"
    if weights and not any(map(has, _WEIGHTS)):
        return "no PyTorch weights"
    if not any(all(map(has, files)) for files in _VOCABULARIES):
        return "no vocabulary: tokenizer.json, vocab.txt, or vocab.json with merges.txt"
    return None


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
