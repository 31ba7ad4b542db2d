"""Turning a Hugging Face model into the folder that the engine runs and a bundle carries."""

import hashlib
import json
import logging
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from corpora.files import build_once, file_sha256
from models.comet.network import Seq2Seq
from models.knowledge import QuerySettings
from warmline.home import cache_dir
from warmline.knowledge.conversion import ConversionError, convert
from warmline.knowledge.engine import FORMAT_VERSION, FULL_WEIGHTS, RECORD, WEIGHTS

log = logging.getLogger("warmline")
_MODEL_SUFFIXES = (".json", ".txt", ".model", ".safetensors", ".bin")


def build_source(
    model: Path,
    prompts: Mapping[str, str],
    query: QuerySettings,
    cache: Path | None = None,
    both_forms: bool = False,
) -> Path:
    """Build the folder once. Its name is a digest of the model's files and of the settings.

    With ``both_forms`` and the `auto` engine, it holds the full weights and the converted ones.
    """
    inputs: dict[str, Any] = {
        "weights": _model_sha256(model),
        "prompts": dict(prompts),
        "query": asdict(query),
        "ctranslate2": version("ctranslate2") if find_spec("ctranslate2") else None,
    }
    if both_forms:
        inputs["both_forms"] = True

    def fill(folder: Path) -> None:
        network = Seq2Seq.from_name(str(model))
        tokenizer = json.loads(network.tokenizer.backend_tokenizer.to_str())
        # The fingerprint keys the cache of inferences. Format 2 changed those only by absorbing
        # spaces, so every other model keeps its format-1 fingerprint, and with it that cache.
        fingerprint = _digest(inputs, 2 if _absorb_spaces(tokenizer, prompts) else 1)
        (folder / "tokenizer.json").write_text(json.dumps(tokenizer), encoding="utf-8")
        engine = _write_weights(network, model, folder, query.engine, both_forms)
        record = inputs | {
            "format_version": FORMAT_VERSION,
            "fingerprint": fingerprint,
            "query": asdict(query) | {"engine": engine},
            "gpu_precision": "float32" if network.overflows_fp16 else "float16",
        }
        (folder / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")

    name = _digest(inputs, FORMAT_VERSION)[:16]
    return build_once((cache or cache_dir()) / "knowledge" / name, fill)


def build_random_source(
    model: Seq2Seq,
    prompts: Mapping[str, str],
    query: QuerySettings,
    cache: Path | None = None,
    both_forms: bool = False,
) -> Path:
    """``build_source`` for a model that exists only in memory."""
    with tempfile.TemporaryDirectory() as scratch:
        model.save(Path(scratch))
        return build_source(Path(scratch), prompts, query, cache, both_forms)


def _digest(inputs: Mapping[str, Any], format_version: int) -> str:
    text = json.dumps({**inputs, "format_version": format_version}, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def _model_sha256(model: Path) -> str:
    files = [f for f in sorted(model.iterdir()) if f.is_file() and f.suffix in _MODEL_SUFFIXES]
    return hashlib.sha256(bytes.fromhex("".join(map(file_sha256, files)))).hexdigest()


def _write_weights(
    model: Seq2Seq, source: Path, folder: Path, engine: str, both_forms: bool
) -> str:
    """Return the engine that can run what was written, or `auto` if both can."""
    if engine != "generate":
        try:
            convert(model, source, folder / WEIGHTS)
        except ConversionError as error:
            if engine == "ctranslate2":
                raise
            log.warning("%s The slower `generate` engine will run it.", error)
            shutil.rmtree(folder / WEIGHTS, ignore_errors=True)
        else:
            if engine == "ctranslate2" or not both_forms:
                return "ctranslate2"
            model.save(folder / FULL_WEIGHTS)
            return "auto"
    model.save(folder / WEIGHTS)
    return "generate"


def _absorb_spaces(tokenizer: dict[str, Any], prompts: Mapping[str, str]) -> bool:
    """If a prompt's words are added tokens, make the added tokens absorb the spaces around them.

    COMET-BART was trained with transformers 3.0.2, which did so. Later versions leave a space
    token before the relation and join another to "[GEN]", neither of which that model has seen.
    Returns whether the tokenizer was changed.
    """
    prompt_words = {word for prompt in prompts.values() for word in prompt.split()}
    added_tokens = tokenizer["added_tokens"]
    if not any(token["content"] in prompt_words for token in added_tokens):
        return False
    for token in added_tokens:
        if token["content"] in prompt_words or not token["special"]:
            token["lstrip"] = token["rstrip"] = True
    return True
