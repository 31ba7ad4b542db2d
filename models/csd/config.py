"""CSD's settings. The defaults are the `full` preset."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from corpora.conversation import LabelScheme
from models.config import SamplingSettings, require, require_choices, require_ranges
from models.schedule import Schedule

# These model names stand for small random models with a vocabulary made from the corpus.
RANDOM_BERT = "random-bert"
RANDOM_GPT2 = "random-gpt2"
_CHAT_SUBSTITUTE = "ibm-granite/granite-4.0-350m"
_RANGES = {
    "mask.emotion_threshold": (0.5, 1),
    "max_utterance_tokens": (4, 120),
    "classifier.context_tokens": (0, 120),
    "classifier.balance": (0, 1),
    "decoder.max_tokens": (16, 384),
    "sampling.max_tokens": (1, 120),
    "encoder.layers": (0, 96),
    "decoder.layers": (0, 96),
    "decoder.lora_rank": (0, 1024),
    "decoder.extra_encoder_layers": (0, 96),
}


@dataclass
class MaskSettings:
    progressive: bool = True  # false gives BERT's plain masking of 15% of words
    # λ1..λ5: the chance of masking an entry of one to four words, and a sentence.
    keyword: list[float] = field(default_factory=lambda: [0.9, 0.9, 0.9, 0.9, 0.4])
    emotion: list[float] = field(default_factory=lambda: [0.5, 0.5, 0.4, 0.3, 0.2])
    emotion_threshold: float = 0.8  # λ_emo


@dataclass
class EncoderSettings:
    model: str = "google-bert/bert-base-chinese"
    layers: int = 0  # how many of the first layers to keep; 0 for all
    pretrained: bool = True  # false gives the same shape with random weights
    schedule: Schedule = field(default_factory=lambda: Schedule(epochs=3, batch_size=32))


@dataclass
class ClassifierSettings:
    head: str = "cnn"
    # Tokens of the previous turn that a classifier also reads. The paper reads none.
    context_tokens: int = 16
    # How far to favour rare values: 0 keeps the corpus's rates, and 1 takes all as equally common.
    balance: float = 0.0
    schedule: Schedule = field(
        default_factory=lambda: Schedule(epochs=5, batch_size=32, learning_rate=3e-5)
    )


@dataclass
class DecoderSettings:
    model: str = "uer/gpt2-chinese-cluecorpussmall"
    layers: int = 0
    # Layers of the encoder's model to use as the decoder when the hub refuses the preset's.
    substitute_layers: int = 12
    input_layer: bool = True
    cross_attention: bool = True
    attention_loss: bool = True
    planning: bool = True
    extra_encoder_layers: int = 0  # 0 for as many as the encoder
    raw_eta: bool = False  # false scales attention and η to sum to one over an utterance
    speaker_loss: bool = True  # also train on the speaker's turns, as GPT2-chitchat does
    gamma: list[float] = field(default_factory=lambda: [1.0, 0.5, 0.5])  # γ1, γ2, γ3
    max_tokens: int = 150
    # A chat model reads the conversation in its own template, after the system prompt if any.
    chat_template: bool = False
    system_prompt: str = "You are a kind computer program that listens to an older person."
    lora_rank: int = 0  # 0 trains every weight
    schedule: Schedule = field(
        default_factory=lambda: Schedule(
            epochs=10, batch_size=16, learning_rate=2.6e-5, decay="noam", clip_norm=2.0
        )
    )


@dataclass
class CsdConfig:
    # A job takes these two from its data.
    language: str = "zh"
    labels: LabelScheme = field(default_factory=LabelScheme)
    mask: MaskSettings = field(default_factory=MaskSettings)
    encoder: EncoderSettings = field(default_factory=EncoderSettings)
    classifier: ClassifierSettings = field(default_factory=ClassifierSettings)
    decoder: DecoderSettings = field(default_factory=DecoderSettings)
    sampling: SamplingSettings = field(default_factory=SamplingSettings)
    max_utterance_tokens: int = 64
    freeze_embeddings: bool = False
    dropout: float = 0.1

    def check(self) -> None:
        for name in ("keyword", "emotion"):
            ratios = getattr(self.mask, name)
            valid = len(ratios) == 5 and all(0 <= ratio <= 1 for ratio in ratios)
            require(valid, f"mask.{name}", ratios, "five ratios from 0 to 1")
        gamma = self.decoder.gamma
        valid = len(gamma) == 3 and min(gamma) >= 0
        require(valid, "decoder.gamma", gamma, "three weights, none below 0")
        require(0 <= self.dropout < 1, "dropout", self.dropout, "from 0 to below 1")
        require_choices(self, {"language": ("zh", "en"), "classifier.head": ("linear", "cnn")})
        require_ranges(self, _RANGES)
        if self.decoder.chat_template:
            model, cross = self.decoder.model, self.decoder.cross_attention
            require(model not in (RANDOM_BERT, RANDOM_GPT2), "decoder.model", model, "a chat model")
            require(not cross, "decoder.cross_attention", cross, "false for a chat model")
            speaker = self.decoder.speaker_loss
            require(not speaker, "decoder.speaker_loss", speaker, "false for a chat model")
        if self.decoder.cross_attention:  # its new layers have no pre-trained weights to adapt
            rank = self.decoder.lora_rank
            require(not rank, "decoder.lora_rank", rank, "0 with decoder.cross_attention")
        self.sampling.check("sampling")
        for name in ("encoder", "classifier", "decoder"):
            getattr(self, name).schedule.check(f"{name}.schedule")

    @property
    def max_history_tokens(self) -> int:
        """This leaves room for an ordinary reply within the length that the decoder trained on."""
        return self.decoder.max_tokens - min(32, self.decoder.max_tokens // 4)

    @property
    def base_models(self) -> dict[str, str]:
        """The settings that name a model to download, with their values."""
        names = {"encoder.model": self.encoder.model, "decoder.model": self.decoder.model}
        return {key: name for key, name in names.items() if name not in (RANDOM_BERT, RANDOM_GPT2)}

    def substitute(self, setting: str) -> str | None:
        """Replace a preset's model that the hub refused, and describe the substitute, if any."""
        if setting != "decoder.model":
            return None
        if self.decoder.chat_template:
            self.decoder.model = _CHAT_SUBSTITUTE
            return _CHAT_SUBSTITUTE
        self.decoder.model = self.encoder.model
        self.decoder.layers = self.decoder.layers or self.decoder.substitute_layers
        return f"the first {self.decoder.layers} layers of {self.encoder.model} as a causal decoder"

    @property
    def ablations(self) -> list[str]:
        """The parts of the paper's model that are switched off."""
        switches = {
            "mask.progressive": self.mask.progressive,
            "encoder.schedule.epochs": self.encoder.schedule.epochs > 0,
            "encoder.pretrained": self.encoder.pretrained,
            "decoder.input_layer": self.decoder.input_layer,
            "decoder.cross_attention": self.decoder.cross_attention,
            "decoder.attention_loss": self.decoder.attention_loss,
        }
        return [name for name, on in switches.items() if not on]


# The settings that fix the networks' shapes, which `--init` takes from the model it continues.
SHAPE_SETTINGS = (
    "language",
    "encoder.model",
    "encoder.layers",
    "classifier.head",
    "classifier.context_tokens",
    "decoder.model",
    "decoder.layers",
    "decoder.extra_encoder_layers",
    "decoder.chat_template",
    "decoder.system_prompt",
)
# A student takes these from its teacher, since it shares the teacher's inputs and classifiers.
STUDENT_SETTINGS = (
    "labels.therapy",
    "labels.emotion",
    "labels.strategy",
    "decoder.input_layer",
    "decoder.cross_attention",
    "decoder.planning",
    "mask.progressive",
    "encoder.pretrained",
    "encoder.schedule.epochs",
)


def decoder_depth(folder: Path) -> int:
    """The number of decoder layers in a saved model."""
    record = json.loads((folder / "decoder.config.json").read_text(encoding="utf-8"))
    return int(record.get("n_layer") or record["num_hidden_layers"])


def classifier_labels(folder: Path) -> list[str]:
    """The labels for which a saved model has a classifier."""
    return list(json.loads((folder / "model.json").read_text(encoding="utf-8"))["labels"])
