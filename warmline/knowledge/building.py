"""Turning a Hugging Face model into the folder that the engine runs and a bundle carries."""

import hashlib
import json
import logging
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import asdict, replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from filelock import FileLock

from models.comet.network import Seq2Seq
from models.knowledge import QuerySettings
from warmline.atomic import atomic_folder
from warmline.home import cache_dir
from warmline.knowledge.conversion import Unconvertible, convert
from warmline.knowledge.engine import FORMAT_VERSION, FULL_WEIGHTS, RECORD, WEIGHTS

log = logging.getLogger("warmline")
_MODEL_FILES = (".json", ".txt", ".model", ".safetensors", ".bin")


def build_source(
    model: Path,
    prompts: Mapping[str, str],
    query: QuerySettings,
    cache: Path | None = None,
    both_forms: bool = False,
) -> Path:
    """Convert once. The folder is named by the model's content and by how it is asked.

    With ``both_forms``, and no engine named, the full weights are stored beside the converted ones.
    """
    identity = {
        "format_version": FORMAT_VERSION,
        "weights": _content_digest(model),
        "prompts": dict(prompts),
        "query": asdict(query),
        "both_forms": both_forms,
        "ctranslate2": version("ctranslate2") if find_spec("ctranslate2") else None,
    }
    fingerprint = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()
    folder = (cache or cache_dir()) / "knowledge" / fingerprint[:16]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            with atomic_folder(folder) as partial:
                stored = _write(model, partial, prompts, query, both_forms)
                record = identity | stored | {"fingerprint": fingerprint}
                (partial / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")
    return folder


def build_random_source(
    model: Seq2Seq,
    prompts: Mapping[str, str],
    query: QuerySettings,
    cache: Path | None = None,
    both_forms: bool = False,
) -> Path:
    """The same for a model that exists only in memory."""
    with tempfile.TemporaryDirectory() as scratch:
        model.save(Path(scratch))
        return build_source(Path(scratch), prompts, query, cache, both_forms)


def _content_digest(model: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(model.iterdir()):
        if file.is_file() and file.suffix in _MODEL_FILES:
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


def _write(
    source: Path, folder: Path, prompts: Mapping[str, str], query: QuerySettings, both_forms: bool
) -> dict[str, Any]:
    """Returns what the record must say of the forms that were stored."""
    model = Seq2Seq.named(str(source))
    tokenizer = _for_prompts(json.loads(model.tokenizer.backend_tokenizer.to_str()), prompts)
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer), encoding="utf-8")
    engine = "ctranslate2" if query.engine == "auto" and not both_forms else query.engine
    if engine != "generate":
        try:
            convert(model, source, folder / WEIGHTS)
        except Unconvertible as error:
            if query.engine == "ctranslate2":
                raise
            log.warning("%s So it runs slower.", error)
            shutil.rmtree(folder / WEIGHTS, ignore_errors=True)
            engine = "generate"
    if engine != "ctranslate2":
        model.save(folder / (WEIGHTS if engine == "generate" else FULL_WEIGHTS))
    precision = "float32" if model.overflows_fp16 else "float16"
    return {"query": asdict(replace(query, engine=engine)), "gpu_precision": precision}


def _for_prompts(tokenizer: dict[str, Any], prompts: Mapping[str, str]) -> dict[str, Any]:
    """Where a prompt's words are added tokens, make added tokens take the spaces around them.

    COMET-BART was trained with transformers 3.0.2, which did so. Later versions leave a space
    token before the relation and join another to "[GEN]", neither of which that model has seen.
    """
    words = {word for prompt in prompts.values() for word in prompt.split()}
    added = tokenizer["added_tokens"]
    if any(token["content"] in words for token in added):
        for token in added:
            if token["content"] in words or not token["special"]:
                token["lstrip"] = token["rstrip"] = True
    return tokenizer
