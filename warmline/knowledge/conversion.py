"""Converting a Hugging Face model for CTranslate2."""

import logging
from importlib.metadata import version
from pathlib import Path
from typing import Any

from corpora.errors import InputError
from corpora.files import build_once
from models.comet.network import Seq2Seq
from models.hub import quiet_loading
from warmline.home import cache_dir

log = logging.getLogger("warmline")


class ConversionError(InputError):
    """CTranslate2 does not support the model's architecture."""


def convert(model: Seq2Seq, source: Path, target: Path) -> None:
    """Weights are stored in int8, so that a CPU and a GPU start from the same numbers."""
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):
        def load_model(self, *arguments: Any, **options: Any) -> Any:
            return model.module

        def load_tokenizer(self, *arguments: Any, **options: Any) -> Any:
            return model.tokenizer

    # The converter reads this attribute of a BART's config, and transformers no longer sets it.
    if model.module.config.model_type == "bart":
        model.module.config.normalize_before = False
    try:
        with quiet_loading():
            Converter(str(source)).convert(str(target), quantization="int8")
    except (ValueError, AttributeError, KeyError, NotImplementedError) as error:
        cause = str(error).partition(" (supported")[0]
        raise ConversionError(f"CTranslate2 cannot convert {source}: {cause}.") from None


def cached_conversion(source: Path, fingerprint: str) -> Path | None:
    """Convert a model once on this machine. Return None if that fails or cannot be cached."""

    def fill(folder: Path) -> None:
        convert(Seq2Seq.from_name(str(source)), source, folder / "weights")

    name = f"{fingerprint[:16]}-ct{version('ctranslate2')}"
    try:
        return build_once(cache_dir() / "converted" / name, fill) / "weights"
    except (InputError, OSError) as error:  # A bundle must reply even where there is no home.
        log.warning("The knowledge model runs on the slower `generate` engine. %s", error)
        return None
