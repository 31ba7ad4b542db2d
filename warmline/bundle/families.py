"""The table of model families. A family is its package in ``models/`` and one entry here.

Importing this module does not import torch, so code that needs torch is named as text.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from corpora.conversation import LABELS, Conversation
from corpora.statistics import detect_language
from models.comet import config as comet_config
from models.comet import presets as comet_presets
from models.csd import config as csd_config
from models.csd import presets as csd_presets
from models.dcks import config as dcks_config
from models.dcks import presets as dcks_presets


class ModelConfig(Protocol):
    """A dataclass of a family's settings, whose defaults are the `full` preset."""

    def check(self) -> None:
        """Raise ``InputError`` for a value that cannot work."""

    @property
    def base_models(self) -> dict[str, str]:
        """The settings that name a model to download, with their values."""

    def substitute(self, setting: str) -> str | None:
        """Replace a preset's model that the hub refused, and describe the substitute, if any."""

    @property
    def ablations(self) -> list[str]:
        """The parts of the paper's model that are switched off."""


@dataclass(frozen=True)
class Distillation:
    """How `--teacher` makes a student whose decoder is shallower."""

    depth_setting: str
    # Reads the number of decoder layers from a bundle's model folder.
    depth_of: Callable[[Path], int]
    # The settings that a student takes from its teacher, besides the shape settings.
    inherited: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Family:
    name: str
    summary: str
    # The language of its paper, its sample and its presets.
    language: str
    # For each other language that it can learn, what changes in each preset.
    other_languages: Mapping[str, Mapping[str, Mapping[str, Any]]] = field(default_factory=dict)
    config: type[ModelConfig]
    presets: Mapping[str, Mapping[str, Any]]
    # The settings that `--init` takes from the model that it continues.
    shape_settings: Sequence[str]
    # What each setting was before it was added, or before a preset changed it. A stored run keeps
    # that value when it is resumed, and a stored model that lacks the setting is taken to have it.
    # `--init` and `--teacher` pass these settings on.
    earlier_settings: Mapping[str, Any] = field(default_factory=dict)
    # A "module:callable" that takes a bundle's model folder and a device, and loads the model.
    loader: str
    # A "module:callable" that takes the config and the base models' folders, and refuses bad ones.
    # It may return the bytes needed by a model that could be too large for memory.
    base_checker: str
    # The names that stand for small random layers instead of a pre-trained base model.
    random_models: Collection[str]
    # Maps each learning rate's setting to the setting of the base model that it trains.
    learning_rates: Mapping[str, str]
    # The model card's explanation of the family's metrics.
    metric_notes: str
    # Whether people can talk to the model. A knowledge model does not reply.
    replies: bool = True
    # The labels that its classifiers can learn, and the setting that gives them their epochs.
    labels: Sequence[str] = ()
    classifier_epochs_setting: str | None = None
    # Reads, from a bundle's model folder, the labels that the model gives each turn.
    turn_labels_of: Callable[[Path], Sequence[str]] | None = None
    distillation: Distillation | None = None

    @property
    def labels_turns(self) -> bool:
        """Whether it labels every turn. Otherwise it gives a whole conversation one emotion."""
        return self.turn_labels_of is not None

    def language_of(self, settings: Mapping[str, Any]) -> str:
        """The language of a model with these settings."""
        return str(settings.get("language", self.language))

    def language_for(self, conversations: Sequence[Conversation]) -> str:
        """The language in which a new model would learn these conversations."""
        detected = detect_language(conversations)
        return detected if detected in self.other_languages else self.language


_CSD = Family(
    name="csd",
    summary="Cognitive-stimulation talk with elders (Jiang et al., ACL 2023)",
    language="zh",
    other_languages={"en": csd_presets.ENGLISH_PRESETS},
    config=csd_config.CsdConfig,
    presets=csd_presets.PRESETS,
    shape_settings=csd_config.SHAPE_SETTINGS,
    earlier_settings={
        "classifier.context_tokens": 0,
        "decoder.chat_template": False,
        "decoder.lora_rank": 0,
    },
    loader="models.csd.responder:CsdResponder.load",
    base_checker="models.csd.base_models:check_bases",
    random_models=(csd_config.RANDOM_BERT, csd_config.RANDOM_GPT2),
    learning_rates={
        "encoder.schedule.learning_rate": "encoder.model",
        "classifier.schedule.learning_rate": "encoder.model",
        "decoder.schedule.learning_rate": "decoder.model",
    },
    metric_notes="""\
`bleu_N` is unsmoothed corpus BLEU over Chinese characters or English words. `bleu_N_method7` is the
paper's, with NLTK's smoothing method 7, which inflates it. `LABEL_majority` is the commonest
value's share. `next_LABEL` scores the plan for a reply that the model has not seen.""",
    labels=tuple(LABELS),
    classifier_epochs_setting="classifier.schedule.epochs",
    turn_labels_of=csd_config.classifier_labels,
    distillation=Distillation(
        depth_setting="decoder.layers",
        depth_of=csd_config.decoder_depth,
        inherited=csd_config.STUDENT_SETTINGS,
    ),
)
_DCKS = Family(
    name="dcks",
    summary="Empathetic replies with selected commonsense, in English (Cai et al., ACL 2023)",
    language="en",
    config=dcks_config.DcksConfig,
    presets=dcks_presets.PRESETS,
    shape_settings=dcks_config.SHAPE_SETTINGS,
    earlier_settings={
        "emotion.encoder": "",
        "knowledge.turns": 1,
        "knowledge.max_tokens": 64,
        "decoding.repetition_penalty": 1.5,
        "decoding.length_penalty": 1.0,
    },
    loader="warmline.knowledge.loading:load_dcks",
    base_checker="models.dcks.base_model:check_base",
    random_models=(dcks_config.RANDOM_BART,),
    learning_rates={"schedule.learning_rate": "model"},
    metric_notes="""\
`bleu_N` is unsmoothed corpus BLEU over lower-cased words and single marks, and `rouge_N` is the
mean F1 of sentences. `bleu_N_treebank` is over NLTK's Treebank tokens.
`emotion_majority` is the commonest value's share.""",
    labels=("emotion",),
    classifier_epochs_setting="schedule.epochs",
    distillation=Distillation(depth_setting="decoder_layers", depth_of=dcks_config.decoder_depth),
)
_COMET = Family(
    name="comet",
    summary="Commonsense about what a speaker says, learnt from ATOMIC, for DCKS",
    language="en",
    config=comet_config.CometConfig,
    presets=comet_presets.PRESETS,
    shape_settings=comet_config.SHAPE_SETTINGS,
    loader="warmline.knowledge.loading:load_comet",
    base_checker="models.comet.network:check_base",
    random_models=(comet_config.RANDOM_T5,),
    learning_rates={"schedule.learning_rate": "model"},
    metric_notes="""\
`bleu_2` is corpus BLEU-2 of the best beam against all of a query's tails, over lower-cased words.
Any `published/` rows score the generations that `--compare` gave, and not this model.""",
    replies=False,
)
FAMILIES = {family.name: family for family in (_CSD, _DCKS, _COMET)}


def family_of_sample(language: str) -> str:
    """The name of the family whose bundled sample is in this language."""
    return next(f.name for f in FAMILIES.values() if f.replies and f.language == language)
