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
from models.pretrained import load_config, load_tokenizer

# Beside a saved model's weights: how it was trained to be asked.
PROMPTS_FILE = "comet.json"


def seq2seq_tokenizer(folder: Path, name: str) -> Any:
    """The model's tokenizer, refusing any other kind of model. No weights are read."""
    config = load_config(folder)
    if type(config) not in MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING:
        raise InputError(f"{name} is not a sequence-to-sequence model, but a {config.model_type}.")
    return load_tokenizer(folder, config)


def check_base(config: CometConfig, folders: Mapping[str, Path]) -> None:
    seq2seq_tokenizer(folders["model"], config.model)


@dataclass
class Seq2Seq:
    module: Any
    tokenizer: Any

    @classmethod
    def named(cls, name: str, texts: Iterable[str] = ()) -> "Seq2Seq":
        """``texts`` make a random model's vocabulary. The same texts give the same model."""
        if name == RANDOM_T5:
            return cls._small(texts)
        folder = locate(name)
        tokenizer = seq2seq_tokenizer(folder, name)
        try:
            with quiet_loading():
                module = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32)
        except (ValueError, OSError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"The weights of {name} cannot be read: {cause}") from None
        # Some models ship settings for summaries, such as a least length or a forced first token.
        shipped = module.generation_config
        marks = ("decoder_start_token_id", "bos_token_id", "eos_token_id", "pad_token_id")
        module.generation_config = GenerationConfig(**{m: getattr(shipped, m) for m in marks})
        return cls(module, tokenizer)

    @classmethod
    def _small(cls, texts: Iterable[str]) -> "Seq2Seq":
        words = Tokenizer(models.WordLevel(unk_token="<unk>"))
        words.pre_tokenizer, words.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
        marks = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}  # at T5's ids
        trainer = trainers.WordLevelTrainer(
            vocab_size=1000, special_tokens=list(marks.values()), show_progress=False
        )
        words.train_from_iterator(texts, trainer)
        words.post_processor = processors.TemplateProcessing("$A </s>", None, [("</s>", 1)])
        shape = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 2, "num_heads": 2}
        shape |= {"vocab_size": words.get_vocab_size(), "decoder_start_token_id": 0}
        with torch.random.fork_rng([]):
            torch.manual_seed(0)
            module = AutoModelForSeq2SeqLM.from_config(T5Config.from_dict(shape))
        return cls(module.eval(), PreTrainedTokenizerFast(tokenizer_object=words, **marks))

    @property
    def overflows_fp16(self) -> bool:
        """T5 and its relatives were trained in bf16, and their activations pass fp16's 65,504."""
        kind: str = self.module.config.model_type
        return "t5" in kind or kind == "switch_transformers"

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
