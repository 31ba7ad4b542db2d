"""Finding a base model's files: a folder, the cache, then the hub."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpora.errors import InputError

_CONFIG_FILES = ["*.json", "*.txt", "*.model", "*.jinja"]
_WEIGHT_FILES = ("model*.safetensors", "pytorch_model*.bin")
# Any one of these sets of files is a vocabulary.
_VOCABULARY_FILES = (["tokenizer.json"], ["vocab.txt"], ["vocab.json", "merges.txt"], ["*.model"])


class ModelUnavailable(InputError):
    """A base model is neither on this machine nor available from the hub."""


def locate(name: str) -> Path:
    """The folder of a path or of ``owner/model[@revision]``. A cached model needs no network."""
    return _find(name, weights=True, download=True)


def locate_settings(name: str, download: bool) -> Path:
    """Like ``locate``, but it fetches only the model's config and tokenizer."""
    return _find(name, weights=False, download=download)


def _find(name: str, weights: bool, download: bool) -> Path:
    if Path(name).is_dir():
        if missing := _missing_files(Path(name), weights=True):
            raise ModelUnavailable(f"{name} is not a whole Hugging Face model: it has {missing}.")
        return Path(name)

    from huggingface_hub import snapshot_download

    repository, _, revision = name.partition("@")
    file_sets = (
        [[*_CONFIG_FILES, pattern] for pattern in _WEIGHT_FILES] if weights else [_CONFIG_FILES]
    )
    for offline in (True, False) if download else (True,):
        for patterns in file_sets:
            try:
                folder = snapshot_download(
                    repository,
                    revision=revision or None,
                    allow_patterns=patterns,
                    ignore_patterns=["*/*"],
                    local_files_only=offline,
                )
            except Exception as error:  # the hub client raises OS, HTTP and validation errors
                cause = f"{type(error).__name__}: {first_line(error)}"
                break
            if not (missing := _missing_files(Path(folder), weights)):
                return Path(folder)
            cause = f"it has {missing}"
    raise ModelUnavailable(f"The model {name!r} is not a folder and did not download ({cause}).")


def _missing_files(folder: Path, weights: bool) -> str | None:
    def has(pattern: str) -> bool:
        return any(folder.glob(pattern))

    if not has("config.json"):
        return "no config.json"
    if weights and not any(map(has, _WEIGHT_FILES)):
        return "no PyTorch weights"
    if not any(all(map(has, files)) for files in _VOCABULARY_FILES):
        return "no vocabulary: tokenizer.json, vocab.txt, or vocab.json with merges.txt"
    return None


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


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
