"""The one table of model families. Reading it imports no torch."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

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
        """Replace a preset's model that the hub refused, and describe the stand-in, if any."""

    @property
    def ablations(self) -> list[str]:
        """The parts of the paper's model that are switched off."""


@dataclass(frozen=True)
class Student:
    """How `--teacher` makes a family's decoder shallower."""

    depth_setting: str
    # Given a bundle's model folder.
    depth_of: Callable[[Path], int]
    # What a student takes from its teacher besides its shape.
    inherited: Sequence[str] = ()


@dataclass(frozen=True)
class Family:
    name: str
    summary: str
    language: str
    config: type[ModelConfig]
    presets: Mapping[str, Mapping[str, Any]]
    # The settings that `--init` takes from the model that it continues.
    shape_settings: Sequence[str]
    # "module:callable", called with the bundle's model folder and a device.
    loader: str
    # Likewise, called with the config and its base models' folders by setting, to refuse them.
    base_checker: str
    # Each learning rate's setting, with the setting of the base model that it trains.
    learning_rates: Mapping[str, str]
    # Whether people can talk to it, as they cannot to a knowledge model.
    replies: bool = True
    student: Student | None = None


FAMILIES = {
    family.name: family
    for family in (
        Family(
            "csd",
            "Cognitive-stimulation talk with elders, in Chinese (Jiang et al., ACL 2023)",
            "zh",
            csd_config.CsdConfig,
            csd_presets.PRESETS,
            csd_config.SHAPE_SETTINGS,
            "models.csd.responder:CsdResponder.load",
            "models.csd.bases:check_bases",
            {
                "encoder.schedule.learning_rate": "encoder.model",
                "classifier.schedule.learning_rate": "encoder.model",
                "decoder.schedule.learning_rate": "decoder.model",
            },
            student=Student(
                "decoder.layers", csd_config.decoder_depth, csd_config.STUDENT_SETTINGS
            ),
        ),
        Family(
            "dcks",
            "Empathetic replies with selected commonsense, in English (Cai et al., ACL 2023)",
            "en",
            dcks_config.DcksConfig,
            dcks_presets.PRESETS,
            dcks_config.SHAPE_SETTINGS,
            "warmline.knowledge.loading:load_dcks",
            "models.dcks.base:check_base",
            {"schedule.learning_rate": "model"},
            student=Student("decoder_layers", dcks_config.decoder_depth),
        ),
        Family(
            "comet",
            "Commonsense about what a speaker says, learnt from ATOMIC, for DCKS",
            "en",
            comet_config.CometConfig,
            comet_presets.PRESETS,
            comet_config.SHAPE_SETTINGS,
            "warmline.knowledge.loading:load_comet",
            "models.comet.network:check_base",
            {"schedule.learning_rate": "model"},
            replies=False,
        ),
    )
}
