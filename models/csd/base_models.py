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
from models.hub import locate
from models.pretrained import load_config, load_model, save_config

_BERT_DROPOUTS = ("hidden_dropout_prob", "attention_probs_dropout_prob")
_GPT_DROPOUTS = ("resid_pdrop", "embd_pdrop", "attn_pdrop")


@dataclass
class CsdBaseModel:
    config: PreTrainedConfig
    vocabulary: Vocabulary
    # The weights to start from, or None for random ones. It is a name, so any node can find them.
    pretrained: str | None = None

    @classmethod
    def from_name(cls, name: str, texts: Sequence[str]) -> "CsdBaseModel":
        """``texts`` make the vocabulary of a random model."""
        if name not in (RANDOM_BERT, RANDOM_GPT2):
            return cls.from_folder(locate(name), name)
        vocabulary = Vocabulary.from_texts(texts)
        shape: dict[str, Any] = {
            "hidden_size": 48,
            "num_hidden_layers": 2,
            "num_attention_heads": 2,
        }
        shape |= {"vocab_size": len(vocabulary), "max_position_embeddings": 512}
        if name == RANDOM_BERT:
            return cls(BertConfig(**shape, intermediate_size=96), vocabulary)
        config = GPT2Config(**shape, bos_token_id=vocabulary.start, eos_token_id=vocabulary.end)
        return cls(config, vocabulary)

    @classmethod
    def from_folder(cls, folder: Path, name: str) -> "CsdBaseModel":
        config, vocabulary = load_config(folder), Vocabulary.from_pretrained(folder)
        # UER's GPT-2s leave these at the English GPT-2's ids, which transformers then warns about.
        if config.model_type == "gpt2":
            config.bos_token_id, config.eos_token_id = vocabulary.start, vocabulary.end
        return cls(config, vocabulary, name)

    def with_layers(self, layers: int) -> "CsdBaseModel":
        """A copy that keeps the first ``layers`` layers, or all of them for 0."""
        config = copy.deepcopy(self.config)
        config.num_hidden_layers = layers or config.num_hidden_layers
        return replace(self, config=config)

    def build(self, model_class: Any, changes: dict[str, Any] | None = None, **options: Any) -> Any:
        """Make a ``model_class`` from this config with ``changes``, and load any weights."""
        config = copy.deepcopy(self.config)
        config.update(changes or {})
        if self.pretrained:
            return load_model(model_class, self.pretrained, config=config, **options)
        # An Auto class has `from_config`, and a concrete class is called directly.
        return getattr(model_class, "from_config", model_class)(config, **options).float()

    def set_dropout(self, rate: float) -> None:
        for name in _BERT_DROPOUTS + _GPT_DROPOUTS:
            if hasattr(self.config, name):
                setattr(self.config, name, rate)

    def save(self, folder: Path, name: str) -> None:
        save_config(self.config, folder / f"{name}.config.json")
        self.vocabulary.save(folder / f"{name}.tokenizer.json")

    @classmethod
    def load(cls, folder: Path, name: str) -> "CsdBaseModel":
        record = json.loads((folder / f"{name}.config.json").read_text(encoding="utf-8"))
        config = AutoConfig.for_model(record.pop("model_type"), **record)
        return cls(config, Vocabulary.load(folder / f"{name}.tokenizer.json"))


def bases_for(config: CsdConfig, texts: Sequence[str]) -> tuple[CsdBaseModel, CsdBaseModel]:
    """The encoder's base and the decoder's, refusing pairs that the switches cannot work with."""
    encoder = CsdBaseModel.from_name(config.encoder.model, texts)
    decoder = CsdBaseModel.from_name(config.decoder.model, texts)
    check_pair(config, encoder, decoder)
    if not config.encoder.pretrained:
        encoder.pretrained = None
    return encoder.with_layers(config.encoder.layers), decoder.with_layers(config.decoder.layers)


def check_bases(config: CsdConfig, folders: Mapping[str, Path]) -> None:
    """Run the checks of ``bases_for`` on the models in ``folders``, without reading weights."""
    names = config.base_models
    bases = {key: CsdBaseModel.from_folder(folder, names[key]) for key, folder in folders.items()}
    check_pair(config, bases.get("encoder.model"), bases.get("decoder.model"))


def check_pair(
    config: CsdConfig, encoder: CsdBaseModel | None, decoder: CsdBaseModel | None
) -> None:
    """Refuse base models that the switches cannot work with."""
    if encoder and encoder.config.model_type != "bert":
        raise InputError(f"encoder.model must be a BERT, and {config.encoder.model} is not.")
    if decoder:
        _check_decoder(config, decoder.config)
    for base, settings in ((encoder, config.encoder), (decoder, config.decoder)):
        if base and settings.layers > (available := base.config.num_hidden_layers):
            raise InputError(f"{settings.model} has {available} layers, not {settings.layers}.")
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
    model_class: Any = MODEL_FOR_CAUSAL_LM_MAPPING[type(model)]
    if kind != "openai-gpt" and "cache" not in inspect.signature(model_class.forward).parameters:
        raise InputError(f"decoder.model needs a key and value cache, and a {kind} has none.")
    for switch in ("cross_attention", "attention_loss"):
        if getattr(config.decoder, switch):
            raise InputError(
                f"decoder.{switch} needs a GPT-2 or a BERT, and {name} is neither. "
                f"Add --set decoder.{switch}=false."
            )
