"""The Hugging Face models that CSD's networks are built on."""

import copy
import inspect
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from transformers import (
    MODEL_FOR_CAUSAL_LM_MAPPING,
    AutoConfig,
    AutoModelForCausalLM,
    BertConfig,
    GPT2Config,
    PreTrainedConfig,
)

from corpora.errors import InputError
from models.csd.chat_template import ChatTemplate
from models.csd.config import RANDOM_BERT, RANDOM_GPT2, CsdConfig, DecoderSettings, EncoderSettings
from models.csd.vocabulary import Vocabulary
from models.hub import locate, quiet_loading
from models.pretrained import load_config, load_model, load_tokenizer, save_config

_BERT_DROPOUTS = ("hidden_dropout_prob", "attention_probs_dropout_prob")
_GPT_DROPOUTS = ("resid_pdrop", "embd_pdrop", "attn_pdrop")
_Settings = EncoderSettings | DecoderSettings


@dataclass
class CsdBaseModel:
    config: PreTrainedConfig
    vocabulary: Vocabulary
    # The weights to start from, or None for random ones. It is a name, so any node can find them.
    pretrained: str | None = None
    template: ChatTemplate | None = None

    @classmethod
    def from_settings(cls, settings: _Settings, texts: Sequence[str]) -> "CsdBaseModel":
        """``texts`` make the vocabulary of a random model."""
        if (name := settings.model) not in (RANDOM_BERT, RANDOM_GPT2):
            return cls.from_folder(locate(name), settings)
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
    def from_folder(cls, folder: Path, settings: _Settings) -> "CsdBaseModel":
        config, name, template = load_config(folder), settings.model, None
        tokenizer = load_tokenizer(folder, config)
        if isinstance(settings, DecoderSettings) and settings.chat_template:
            template = ChatTemplate.of(tokenizer, name, settings.system_prompt)
        vocabulary = Vocabulary.of(tokenizer, template.end if template else None)
        # UER's GPT-2s leave these at the English GPT-2's ids, which transformers then warns about.
        if config.model_type == "gpt2":
            config.bos_token_id, config.eos_token_id = vocabulary.start, vocabulary.end
        return cls(config, vocabulary, name, template)

    def with_layers(self, layers: int) -> "CsdBaseModel":
        """A copy that keeps the first ``layers`` layers, or all of them for 0."""
        config = copy.deepcopy(self.config)
        config.num_hidden_layers = layers or config.num_hidden_layers
        if kinds := getattr(config, "layer_types", None):
            config.layer_types = kinds[: config.num_hidden_layers]
        return replace(self, config=config)

    def parameter_count(self) -> int:
        with torch.device("meta"), quiet_loading():
            return int(AutoModelForCausalLM.from_config(self.config).num_parameters())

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
        if self.template:
            self.template.save(folder / f"{name}.template.json")

    @classmethod
    def load(cls, folder: Path, name: str) -> "CsdBaseModel":
        record = json.loads((folder / f"{name}.config.json").read_text(encoding="utf-8"))
        config = AutoConfig.for_model(record.pop("model_type"), **record)
        file = folder / f"{name}.template.json"
        template = ChatTemplate.load(file) if file.exists() else None
        return cls(config, Vocabulary.load(folder / f"{name}.tokenizer.json"), None, template)


def bases_for(config: CsdConfig, texts: Sequence[str]) -> tuple[CsdBaseModel, CsdBaseModel]:
    """The encoder's base and the decoder's, refusing pairs that the switches cannot work with."""
    encoder = CsdBaseModel.from_settings(config.encoder, texts)
    decoder = CsdBaseModel.from_settings(config.decoder, texts)
    check_pair(config, encoder, decoder)
    if not config.encoder.pretrained:
        encoder.pretrained = None
    return encoder.with_layers(config.encoder.layers), decoder.with_layers(config.decoder.layers)


def check_bases(config: CsdConfig, folders: Mapping[str, Path]) -> int:
    """Run the checks of ``bases_for`` on the models in ``folders``, without reading weights.

    Returns the bytes that training a chat decoder takes, since it may not fit in memory.
    """
    encoder, decoder = (
        CsdBaseModel.from_folder(folders[key], settings) if key in folders else None
        for key, settings in (("encoder.model", config.encoder), ("decoder.model", config.decoder))
    )
    check_pair(config, encoder, decoder)
    if decoder and decoder.template:
        # A weight takes four bytes, and its half-precision copy two. Training it takes 12 more.
        bytes_each = 6 if config.decoder.lora_rank else 18
        return bytes_each * decoder.with_layers(config.decoder.layers).parameter_count()
    return 0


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
    if model.get_text_config(decoder=True) is not model:
        raise InputError(f"{name} also reads images or sound. Give a model of text alone.")
    if any(
        "linear" in layer or "att" not in layer
        for layer in getattr(model, "layer_types", None) or ()
    ):
        raise InputError(f"{name} has recurrent layers. Give a model whose layers all attend.")
    model_class: Any = MODEL_FOR_CAUSAL_LM_MAPPING[type(model)]
    if kind != "openai-gpt" and "cache" not in inspect.signature(model_class.forward).parameters:
        raise InputError(f"decoder.model needs a key and value cache, and a {kind} has none.")
    if config.decoder.cross_attention:
        raise InputError(
            f"decoder.cross_attention needs a GPT-2 or a BERT, and {name} is neither. "
            "Add --set decoder.cross_attention=false, or --preset chat for a chat model."
        )
    if config.decoder.attention_loss and not exposes_attention(model):
        raise InputError(
            f"decoder.attention_loss cannot read the attention of a {kind}, such as {name}. "
            "Add --set decoder.attention_loss=false."
        )


def exposes_attention(model: PreTrainedConfig) -> bool:
    """Whether its layers call fused attention through transformers' ``AttentionInterface``."""
    model_class: Any = MODEL_FOR_CAUSAL_LM_MAPPING[type(model)]
    return bool(model_class._supports_sdpa and model_class.is_backend_compatible())
