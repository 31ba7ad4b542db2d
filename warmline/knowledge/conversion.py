"""Converting a Hugging Face model for CTranslate2."""

import logging
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock

from corpora.errors import InputError
from models.comet.network import Seq2Seq
from models.hub import quiet_loading
from warmline.atomic import atomic_folder
from warmline.home import cache_dir

log = logging.getLogger("warmline")


class Unconvertible(InputError):
    """CTranslate2 does not support the model's architecture."""


def convert(model: Seq2Seq, source: Path, target: Path) -> None:
    """Weights are stored in int8, so that a CPU and a GPU start from the same numbers."""
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):
        def load_model(self, *arguments: Any, **options: Any) -> Any:
            return model.module

        def load_tokenizer(self, *arguments: Any, **options: Any) -> Any:
            return model.tokenizer

    # The converter reads this of a BART, and transformers no longer sets it.
    if model.module.config.model_type == "bart":
        model.module.config.normalize_before = False
    try:
        with quiet_loading():
            Converter(str(source)).convert(str(target), quantization="int8")
    except (ValueError, AttributeError, KeyError, NotImplementedError) as error:
        cause = str(error).partition(" (supported")[0]
        raise Unconvertible(f"CTranslate2 cannot convert {source}: {cause}.") from None


def cached_conversion(source: Path, fingerprint: str) -> Path | None:
    """Convert once on this machine. None if it cannot be done, or the cache cannot be written."""
    folder = cache_dir() / "converted" / f"{fingerprint[:16]}-ct{version('ctranslate2')}"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                with atomic_folder(folder) as partial:
                    convert(Seq2Seq.named(str(source)), source, partial / "weights")
    except (Unconvertible, OSError) as error:
        log.warning("Knowledge comes by the slower `generate`. %s", error)
        return None
    return folder / "weights"
