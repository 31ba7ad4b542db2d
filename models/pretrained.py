"""Loading a base model's config, tokenizer and weights, including those of old libraries."""

import json
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoTokenizer, BertTokenizer, PreTrainedConfig
from transformers.models.bert.tokenization_bert import load_vocab

from corpora.errors import InputError
from models.hub import first_line, locate, quiet_loading

# Configs from before 2020, such as CDial-GPT's, have no `model_type`. The first key found decides.
_TYPE_BY_KEY = {"afn": "openai-gpt", "n_embd": "gpt2", "type_vocab_size": "bert"}


def load_config(folder: Path) -> PreTrainedConfig:
    try:
        record = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        with quiet_loading():
            for key, model_type in _TYPE_BY_KEY.items():
                if key in record and "model_type" not in record:
                    return AutoConfig.for_model(model_type, **record)
            return AutoConfig.from_pretrained(folder, trust_remote_code=False)
    except Exception as error:  # transformers raises OS, value, type and validation errors
        raise InputError(f"{folder / 'config.json'} cannot be read: {first_line(error)}") from None


def load_tokenizer(folder: Path, config: PreTrainedConfig) -> Any:
    """The model's tokenizer, refusing one that is empty or has words that the model lacks."""
    try:
        with quiet_loading():
            if _has_only_wordpieces(folder):
                # Left to itself, transformers picks the tokenizer by the model's type, and strips
                # each line of this file, which loses tokens such as U+2028.
                table = dict(load_vocab(folder / "vocab.txt"))
                tokenizer = BertTokenizer.from_pretrained(folder, vocab=table)
            else:
                tokenizer = AutoTokenizer.from_pretrained(
                    folder, config=config, trust_remote_code=False
                )
        table = tokenizer.backend_tokenizer.get_vocab()
    except Exception as error:  # the tokenizers library raises plain Exception
        raise InputError(f"The tokenizer in {folder} cannot be read: {first_line(error)}") from None
    word_ids = set(table.values()) - set(tokenizer.all_special_ids)
    # When it finds no file of the kind that it expects, transformers makes up an empty tokenizer.
    if len(word_ids) < 2:
        raise InputError(f"{folder} has no vocabulary for a {type(tokenizer).__name__}.")
    if max(word_ids) >= (rows := config.get_text_config(decoder=True).vocab_size):
        raise InputError(
            f"The vocabulary in {folder} is another model's: it has {max(word_ids) + 1:,} tokens, "
            f"and the model has {rows:,}."
        )
    return tokenizer


def _has_only_wordpieces(folder: Path) -> bool:
    others = ("tokenizer.json", "vocab.json", "*.model")
    return (folder / "vocab.txt").is_file() and not any(any(folder.glob(p)) for p in others)


def load_model(model_class: Any, name: str, **options: Any) -> Any:
    """Load ``name``'s weights in fp32, refusing files that are damaged or are another model's."""
    folder = locate(name)
    try:
        with quiet_loading():
            model, report = model_class.from_pretrained(
                folder, dtype=torch.float32, output_loading_info=True, **options
            )
    except Exception as error:  # a damaged file raises OS, pickle, struct and safetensors errors
        raise InputError(f"The weights of {name} cannot be read: {first_line(error)}") from None
    # Heads and cross-attention may be new on purpose, but a table of embeddings never is.
    for key, module in model.named_modules():
        is_table = type(module) is torch.nn.Embedding or module is model.get_input_embeddings()
        if is_table and f"{key}.weight" in report["missing_keys"]:
            raise InputError(f"The weights of {name} are not a {model.config.model_type}'s.")
    return model


def save_config(config: PreTrainedConfig, file: Path) -> None:
    """Write the config without the path that it was loaded from, which is this machine's."""
    record = {key: value for key, value in config.to_dict().items() if key != "_name_or_path"}
    file.write_text(json.dumps(record, indent=1), encoding="utf-8")
