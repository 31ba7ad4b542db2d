"""The Hugging Face models that CSD's networks are built on."""

import copy
import inspect
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from transformers import (
    MODEL_FOR_CAUSAL_LM_MAPPING,
    AutoConfig,
    BertConfig,
    GPT2Config,
    PreTrainedConfig,
)

from corpora.errors import InputError
from models.csd.config import RANDOM_BERT, RANDOM_GPT2, CsdConfig
from models.csd.vocabulary import Vocabulary
from models.hub import locate, quiet_loading
from models.pretrained import load_config

_DROPOUTS = (
    "hidden_dropout_prob",
    "attention_probs_dropout_prob",
    "resid_pdrop",
    "embd_pdrop",
    "attn_pdrop",
)


@dataclass
class Base:
    config: PreTrainedConfig
    vocabulary: Vocabulary
    # The pre-trained weights to start from; None for random ones. A name, so any node finds them.
    pretrained: str | None = None

    @classmethod
    def named(cls, name: str, texts: Sequence[str]) -> "Base":
        if name in (RANDOM_BERT, RANDOM_GPT2):
            vocabulary = Vocabulary.from_texts(texts)
            return cls(_small_config(name, vocabulary), vocabulary)
        return cls.from_folder(locate(name), name)

    @classmethod
    def from_folder(cls, folder: Path, name: str) -> "Base":
        config, vocabulary = load_config(folder), Vocabulary.from_pretrained(folder)
        # UER's GPT-2s leave these at the English GPT-2's ids, which transformers then warns about.
        if config.model_type == "gpt2":
            config.bos_token_id, config.eos_token_id = vocabulary.start, vocabulary.end
        return cls(config, vocabulary, name)

    def with_layers(self, layers: int) -> "Base":
        """0 keeps them all."""
        config = copy.deepcopy(self.config)
        config.num_hidden_layers = layers or config.num_hidden_layers
        return replace(self, config=config)

    def build(self, kind: Any, changes: dict[str, Any] | None = None, **arguments: Any) -> Any:
        """A model of class ``kind``, over this config with ``changes``."""
        config = copy.deepcopy(self.config)
        for key, value in (changes or {}).items():
            setattr(config, key, value)
        if self.pretrained is None:
            return getattr(kind, "from_config", kind)(config, **arguments).float()
        with quiet_loading():
            model, report = kind.from_pretrained(
                locate(self.pretrained), config=config, output_loading_info=True, **arguments
            )
        # Some layers are new on purpose, but without its word table a model has loaded nothing.
        words = model.get_input_embeddings().weight
        if any(p is words and n in report["missing_keys"] for n, p in model.named_parameters()):
            raise InputError(f"The weights of {self.pretrained} are not a {config.model_type}'s.")
        return model.float()

    def set_dropout(self, rate: float) -> None:
        for name in _DROPOUTS:
            if hasattr(self.config, name):
                setattr(self.config, name, rate)

    def save(self, folder: Path, name: str) -> None:
        record = {k: v for k, v in self.config.to_dict().items() if k != "_name_or_path"}
        (folder / f"{name}.config.json").write_text(json.dumps(record, indent=1), encoding="utf-8")
        self.vocabulary.save(folder / f"{name}.tokenizer.json")

    @classmethod
    def load(cls, folder: Path, name: str) -> "Base":
        record = json.loads((folder / f"{name}.config.json").read_text(encoding="utf-8"))
        config = AutoConfig.for_model(record.pop("model_type"), **record)
        return cls(config, Vocabulary.load(folder / f"{name}.tokenizer.json"))


def bases_for(config: CsdConfig, texts: Sequence[str]) -> tuple[Base, Base]:
    """The encoder's base and the decoder's, refusing pairs that the switches cannot work with."""
    encoder, decoder = (Base.named(part.model, texts) for part in (config.encoder, config.decoder))
    _check(config, encoder, decoder)
    if not config.encoder.pretrained:
        encoder.pretrained = None
    return encoder.with_layers(config.encoder.layers), decoder.with_layers(config.decoder.layers)


def check_bases(config: CsdConfig, folders: Mapping[str, Path]) -> None:
    """Refuse what ``bases_for`` would, of the models in ``folders``. No weights are read."""
    names = config.base_models
    found = {key: Base.from_folder(folder, names[key]) for key, folder in folders.items()}
    _check(config, found.get("encoder.model"), found.get("decoder.model"))


def _check(config: CsdConfig, encoder: Base | None, decoder: Base | None) -> None:
    if encoder and encoder.config.model_type != "bert":
        raise InputError(f"encoder.model must be a BERT, and {config.encoder.model} is not.")
    if decoder:
        _check_decoder(config, decoder.config)
    for base, part in ((encoder, config.encoder), (decoder, config.decoder)):
        if base and part.layers > (most := base.config.num_hidden_layers):
            raise InputError(f"{part.model} has {most} layers, not {part.layers}.")
    if not (encoder and decoder and config.decoder.cross_attention):
        return
    if not encoder.vocabulary.same_ids_as(decoder.vocabulary):
        raise InputError(
            f"{config.encoder.model} and {config.decoder.model} have different vocabularies, so "
            "the extra encoder cannot read the decoder's tokens. "
            "Add --set decoder.cross_attention=false."
        )


def _check_decoder(config: CsdConfig, model: PreTrainedConfig) -> None:
    name, kind = config.decoder.model, model.model_type
    if kind in ("bert", "gpt2"):
        return
    causal = type(model) in MODEL_FOR_CAUSAL_LM_MAPPING and getattr(model, "causal", True)
    if model.is_encoder_decoder or not causal:
        raise InputError(f"decoder.model must be a causal language model, and {name} is a {kind}.")
    causal_model: Any = MODEL_FOR_CAUSAL_LM_MAPPING[type(model)]
    if kind != "openai-gpt" and "cache" not in inspect.signature(causal_model.forward).parameters:
        raise InputError(f"decoder.model needs a key and value cache, and a {kind} has none.")
    for switch in ("cross_attention", "attention_loss"):
        if getattr(config.decoder, switch):
            raise InputError(
                f"decoder.{switch} needs a GPT-2 or a BERT, and {name} is neither. "
                f"Add --set decoder.{switch}=false."
            )


def _small_config(name: str, vocabulary: Vocabulary) -> PreTrainedConfig:
    shape: dict[str, Any] = {
        "vocab_size": len(vocabulary),
        "hidden_size": 48,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "max_position_embeddings": 512,
    }
    if name == RANDOM_BERT:
        return BertConfig(**shape, intermediate_size=96)
    return GPT2Config(**shape, bos_token_id=vocabulary.start, eos_token_id=vocabulary.end)
