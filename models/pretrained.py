"""Reading a base model's config and tokenizer, including those that old libraries wrote."""

import json
from pathlib import Path
from typing import Any

from transformers import AutoConfig, AutoTokenizer, BertTokenizer, PreTrainedConfig
from transformers.models.bert.tokenization_bert import load_vocab

from corpora.errors import InputError
from models.hub import quiet_loading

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
        raise InputError(f"{folder / 'config.json'} cannot be read: {_first_line(error)}") from None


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
        cause = _first_line(error)
        raise InputError(f"The tokenizer in {folder} cannot be read: {cause}") from None
    words = set(table.values()) - set(tokenizer.all_special_ids)
    # When it finds no file of the kind that it expects, transformers makes up an empty tokenizer.
    if len(words) < 2:
        raise InputError(f"{folder} has no vocabulary for a {type(tokenizer).__name__}.")
    if max(words) >= (rows := config.get_text_config(decoder=True).vocab_size):
        raise InputError(
            f"The vocabulary in {folder} is another model's: it has {max(words) + 1:,} tokens, "
            f"and the model has {rows:,}."
        )
    return tokenizer


def _has_only_wordpieces(folder: Path) -> bool:
    others = ("tokenizer.json", "vocab.json", "*.model")
    return (folder / "vocab.txt").is_file() and not any(any(folder.glob(p)) for p in others)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
