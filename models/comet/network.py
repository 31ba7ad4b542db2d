"""A sequence-to-sequence model with its tokenizer and the prompts that it answers."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import (
    MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING,
    AutoModelForSeq2SeqLM,
    GenerationConfig,
    PreTrainedTokenizerFast,
    T5Config,
)

from corpora.errors import InputError
from models.comet.config import RANDOM_T5, CometConfig
from models.hub import locate, quiet_loading
from models.knowledge import QuerySettings
from models.pretrained import load_config, load_model, load_tokenizer

# This file of a saved model holds the prompts that it was trained on, and its query settings.
PROMPTS_FILE = "comet.json"


def seq2seq_tokenizer(folder: Path, name: str) -> Any:
    """The model's tokenizer, refusing any other kind of model. No weights are read."""
    config = load_config(folder)
    if type(config) not in MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING:
        raise InputError(f"{name} is not a sequence-to-sequence model, but a {config.model_type}.")
    return load_tokenizer(folder, config)


def check_base(config: CometConfig, folders: Mapping[str, Path]) -> None:
    """Refuse a base model that cannot be fine-tuned as COMET."""
    seq2seq_tokenizer(folders["model"], config.model)


@dataclass
class Seq2Seq:
    module: Any
    tokenizer: Any

    @classmethod
    def from_name(cls, name: str, texts: Iterable[str] = ()) -> "Seq2Seq":
        """Load a model, or build the random one with a vocabulary made from ``texts``."""
        if name == RANDOM_T5:
            return cls._random(texts)
        tokenizer = seq2seq_tokenizer(locate(name), name)
        module = load_model(AutoModelForSeq2SeqLM, name)
        # Some models ship settings for summaries, such as a minimum length or a forced first token.
        keys = ("decoder_start_token_id", "bos_token_id", "eos_token_id", "pad_token_id")
        token_ids = {key: getattr(module.generation_config, key) for key in keys}
        module.generation_config = GenerationConfig(**token_ids)
        return cls(module, tokenizer)

    @classmethod
    def _random(cls, texts: Iterable[str]) -> "Seq2Seq":
        tokenizer = Tokenizer(models.WordLevel(unk_token="<unk>"))
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
        tokenizer.decoder = decoders.Metaspace()
        special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}  # at T5's ids
        trainer = trainers.WordLevelTrainer(
            vocab_size=1000, special_tokens=list(special.values()), show_progress=False
        )
        tokenizer.train_from_iterator(texts, trainer)
        tokenizer.post_processor = processors.TemplateProcessing("$A </s>", None, [("</s>", 1)])
        shape = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 2, "num_heads": 2}
        shape |= {"vocab_size": tokenizer.get_vocab_size(), "decoder_start_token_id": 0}
        with torch.random.fork_rng([]):
            torch.manual_seed(0)
            module = AutoModelForSeq2SeqLM.from_config(T5Config.from_dict(shape))
        return cls(module.eval(), PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special))

    @property
    def overflows_fp16(self) -> bool:
        """T5 and its relatives were trained in bf16, and their activations pass fp16's 65,504."""
        model_type: str = self.module.config.model_type
        return "t5" in model_type or model_type == "switch_transformers"

    def save(self, folder: Path) -> None:
        with quiet_loading():
            self.module.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)


@dataclass
class TrainedComet:
    model: Seq2Seq
    prompts: Mapping[str, str]
    query: QuerySettings

    def save(self, folder: Path) -> None:
        self.model.save(folder)
        record = {"prompts": dict(self.prompts), "query": asdict(self.query)}
        (folder / PROMPTS_FILE).write_text(json.dumps(record, indent=1), encoding="utf-8")
