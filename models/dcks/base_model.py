"""The BART that DCKS is built on: its config, its tokenizer and its initial weights."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tokenizers import Tokenizer
from tokenizers.implementations import ByteLevelBPETokenizer
from transformers import MODEL_FOR_MASKED_LM_MAPPING, BartConfig, BartForConditionalGeneration
from transformers.initialization import no_init_weights

from corpora.errors import InputError
from models.dcks.config import RANDOM_BART, DcksConfig
from models.hub import locate, quiet_loading
from models.pretrained import load_config, load_model, load_tokenizer, save_config


@dataclass
class DcksBaseModel:
    config: BartConfig
    tokenizer: Tokenizer
    # The weights to start from, or None for random ones. It is a name, so any node can find them.
    pretrained: str | None = None

    @classmethod
    def from_name(cls, name: str, texts: Iterable[str]) -> "DcksBaseModel":
        """``texts`` make the vocabulary of a random model."""
        if name != RANDOM_BART:
            return cls.from_folder(locate(name), name)
        bpe = ByteLevelBPETokenizer()
        bpe.train_from_iterator(
            iter(texts),
            vocab_size=1500,
            min_frequency=1,
            show_progress=False,
            special_tokens=["<s>", "<pad>", "</s>", "<unk>"],  # at BART's ids
        )
        stack = {"layers": 2, "attention_heads": 2, "ffn_dim": 96}
        shape = {f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in stack.items()}
        shape |= {"vocab_size": bpe.get_vocab_size(), "d_model": 48}
        config = BartConfig.from_dict(shape | {"init_std": 0.1})
        return cls(config, Tokenizer.from_str(bpe.to_str()))

    @classmethod
    def from_folder(cls, folder: Path, name: str) -> "DcksBaseModel":
        config = load_config(folder)
        if not isinstance(config, BartConfig):
            raise InputError(f"model must be a BART, and {name} is a {config.model_type}.")
        tokenizer = load_tokenizer(folder, config).backend_tokenizer
        if None in map(tokenizer.token_to_id, ("<s>", "</s>")):
            raise InputError(f"model must have BART's tokenizer, and {name} lacks <s> or </s>.")
        return cls(config, tokenizer, name)

    def with_layers(self, config: DcksConfig) -> "DcksBaseModel":
        """A copy with the decoder layers that ``config`` keeps, refusing more than there are."""
        if config.knowledge.layers > (available := self.config.encoder_layers or 0):
            raise InputError(f"knowledge.layers cannot be more than {config.model}'s {available}.")
        if (layers := config.decoder_layers) > (available := self.config.decoder_layers or 0):
            raise InputError(f"decoder_layers is {layers}, but the model has only {available}.")
        record = self.config.to_dict() | {"decoder_layers": layers or available}
        return replace(self, config=BartConfig.from_dict(record))

    def build(self, dropout: float, init_weights: bool = True) -> BartForConditionalGeneration:
        """A caller that is about to load the weights can skip their initialisation."""
        rates = dict.fromkeys(("dropout", "attention_dropout", "activation_dropout"), dropout)
        with quiet_loading():
            config = BartConfig.from_dict(self.config.to_dict() | rates)
            if not init_weights:
                with no_init_weights():
                    bart = BartForConditionalGeneration(config)
                bart.tie_weights()
                return bart
            if self.pretrained:
                return load_model(BartForConditionalGeneration, self.pretrained, config=config)
            return BartForConditionalGeneration(config)

    def save(self, folder: Path) -> None:
        save_config(self.config, folder / "bart.json")
        self.tokenizer.save(str(folder / "tokenizer.json"))

    @classmethod
    def load(cls, folder: Path) -> "DcksBaseModel":
        config = BartConfig.from_json_file(folder / "bart.json")
        return cls(config, Tokenizer.from_file(str(folder / "tokenizer.json")))


def check_base(config: DcksConfig, folders: Mapping[str, Path]) -> None:
    """Refuse a model that DCKS cannot be built on. No weights are read."""
    if folder := folders.get("model"):
        DcksBaseModel.from_folder(folder, config.model).with_layers(config)
    if folder := folders.get("emotion.encoder"):
        encoder = load_config(folder)
        if encoder.is_encoder_decoder or type(encoder) not in MODEL_FOR_MASKED_LM_MAPPING:
            raise InputError(
                "emotion.encoder must be a sentence encoder such as a BERT, and "
                f"{config.emotion.encoder} is a {encoder.model_type}."
            )
