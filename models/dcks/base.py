"""The BART that DCKS is built on: its shape, its tokenizer and its first weights."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tokenizers import Tokenizer
from tokenizers.implementations import ByteLevelBPETokenizer
from transformers import BartConfig, BartForConditionalGeneration
from transformers.initialization import no_init_weights

from corpora.errors import InputError
from models.dcks.config import RANDOM_BART, DcksConfig
from models.hub import locate, quiet_loading
from models.pretrained import load_config, load_tokenizer


@dataclass
class Base:
    config: BartConfig
    tokenizer: Tokenizer
    # The pre-trained weights to start from; None for random ones. A name, so any node finds them.
    pretrained: str | None = None

    @classmethod
    def named(cls, name: str, texts: Sequence[str]) -> "Base":
        if name == RANDOM_BART:
            return cls._small(texts)
        return cls.from_folder(locate(name), name)

    @classmethod
    def from_folder(cls, folder: Path, name: str) -> "Base":
        config = load_config(folder)
        if not isinstance(config, BartConfig):
            raise InputError(f"model must be a BART, and {name} is a {config.model_type}.")
        return cls(config, load_tokenizer(folder, config).backend_tokenizer, name)

    @classmethod
    def _small(cls, texts: Sequence[str]) -> "Base":
        learner = ByteLevelBPETokenizer()
        marks = ["<s>", "<pad>", "</s>", "<unk>"]  # at BART's ids
        learner.train_from_iterator(
            iter(texts), 1500, 1, show_progress=False, special_tokens=[*marks]
        )
        tokenizer = Tokenizer.from_str(learner.to_str())
        stack = {"layers": 2, "attention_heads": 2, "ffn_dim": 96}
        shape = {f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in stack.items()}
        shape |= {"vocab_size": tokenizer.get_vocab_size(), "d_model": 48}
        return cls(BartConfig.from_dict(shape | {"init_std": 0.1}), tokenizer)

    def cut_for(self, config: DcksConfig) -> "Base":
        """With the decoder's layers that ``config`` keeps, refusing more layers than there are."""
        if config.knowledge.layers > (most := self.config.encoder_layers or 0):
            raise InputError(f"knowledge.layers cannot be more than {config.model}'s {most}.")
        if (layers := config.decoder_layers) > (most := self.config.decoder_layers or 0):
            raise InputError(f"decoder_layers is {layers}, but the model has only {most}.")
        record = self.config.to_dict() | {"decoder_layers": layers or most}
        return replace(self, config=BartConfig.from_dict(record))

    def build(self, dropout: float, blank: bool = False) -> BartForConditionalGeneration:
        """``blank`` leaves the weights unset, for a caller that is about to load them."""
        rates = dict.fromkeys(("dropout", "attention_dropout", "activation_dropout"), dropout)
        with quiet_loading():
            config = BartConfig.from_dict(self.config.to_dict() | rates)
            if blank:
                with no_init_weights():
                    bart = BartForConditionalGeneration(config)
                bart.tie_weights()
                return bart
            if self.pretrained is None:
                return BartForConditionalGeneration(config)
            folder = locate(self.pretrained)
            return BartForConditionalGeneration.from_pretrained(folder, config=config).float()

    def save(self, folder: Path) -> None:
        record = {k: v for k, v in self.config.to_dict().items() if k != "_name_or_path"}
        (folder / "bart.json").write_text(json.dumps(record, indent=1), encoding="utf-8")
        self.tokenizer.save(str(folder / "tokenizer.json"))

    @classmethod
    def load(cls, folder: Path) -> "Base":
        config = BartConfig.from_json_file(folder / "bart.json")
        return cls(config, Tokenizer.from_file(str(folder / "tokenizer.json")))


def check_base(config: DcksConfig, folders: Mapping[str, Path]) -> None:
    """Refuse a model that DCKS cannot be built on. No weights are read."""
    Base.from_folder(folders["model"], config.model).cut_for(config)
