"""A job's settings: defaults, then the preset, `--config`, and `--set`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

import yaml
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from corpora.errors import InputError, did_you_mean
from corpora.text_file import read_text
from models.comet.config import RANDOM_T5
from models.csd.config import RANDOM_BERT, RANDOM_GPT2
from models.dcks.config import RANDOM_BART
from warmline.bundle.families import Family, ModelConfig
from warmline.evaluation.promotion import PromotionSettings
from warmline.evaluation.settings import EvaluationSettings
from warmline.training.settings import LoopSettings

# Dotted keys and their values.
Overrides = dict[str, Any]
_RANDOM_MODELS = (RANDOM_BERT, RANDOM_GPT2, RANDOM_BART, RANDOM_T5)


@dataclass
class RunSettings:
    """What every family shares. In a file or `--set`, these sit beside the model's own keys."""

    seed: int = 0
    # Off: the bundle carries no sentence encoder, and its bank is searched by words alone.
    search_by_meaning: bool = True
    loop: LoopSettings = field(default_factory=LoopSettings)
    evaluation: EvaluationSettings = field(default_factory=EvaluationSettings)
    promotion: PromotionSettings = field(default_factory=PromotionSettings)


@dataclass
class Settings:
    model: Any  # the family's ModelConfig
    run: RunSettings

    def to_dict(self) -> dict[str, Any]:
        return asdict(self.run) | asdict(self.model)


def flatten(tree: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in tree.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def with_values(settings: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Flat settings, changed by ``values``, where `mask.keyword.0` is one element of a list."""
    changed = {k: list(v) if isinstance(v, list) else v for k, v in settings.items()}
    for key, value in values.items():
        whole, _, index = key.rpartition(".")
        if key in changed:
            changed[key] = value
        else:
            changed[whole][int(index)] = value
    return changed


def read_yaml(file: Path) -> dict[str, Any]:
    """A mapping from a file in any encoding that editors save."""
    try:
        tree = yaml.safe_load(read_text(file))
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{file} is not valid YAML: {error}") from None
    if not isinstance(tree, dict):
        raise InputError(f"{file} must hold settings as `name: value` lines.")
    return tree


def read_overrides(file: Path | None, assignments: Sequence[str]) -> Overrides:
    overrides = dict(flatten(read_yaml(file))) if file else {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, and {assignment!r} has no '='.")
        try:
            overrides.update(flatten({key.strip(): yaml.safe_load(text)}))
        except yaml.YAMLError:
            raise InputError(f"--set {key}: {text!r} is not a number, word or [list].") from None
    return overrides


def resolve(family: Family, preset: str, overrides: Mapping[str, Any]) -> Settings:
    if preset not in family.presets:
        raise InputError(
            f"There is no preset {preset!r}: choose from {', '.join(family.presets)}."
            + did_you_mean(preset, family.presets)
        )
    chosen = _preset_values(family, preset, overrides) | dict(overrides)
    known = [key for key, _ in flatten(Settings(family.config(), RunSettings()).to_dict())]
    for key in chosen:
        if key not in known:
            under = [k for k in known if k.startswith(f"{key}.") or k.endswith(f".{key}")]
            hint = f" Did you mean {' or '.join(under[:4])}?" if under else did_you_mean(key, known)
            if (whole := key.rpartition(".")[0]) in known and key[-1].isdigit():
                hint = f" Give a list whole: {whole}=[...]."
            raise InputError(f"{family.name} has no setting {key!r}.{hint}")

    shared = {each.name for each in fields(RunSettings)}
    of_run = {key: value for key, value in chosen.items() if key.split(".")[0] in shared}
    run: RunSettings = _typed(RunSettings, of_run)
    model: ModelConfig = _typed(family.config, {k: v for k, v in chosen.items() if k not in of_run})
    run.loop.check("loop")
    run.evaluation.check("evaluation")
    run.promotion.check("promotion")
    model.check()
    return Settings(model, run)


def _preset_values(family: Family, preset: str, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """A learning rate for random layers would ruin a pre-trained model that takes their place.

    Such a model, whether named or inherited, is trained at the family's default rate instead.
    """
    values = dict(flatten(family.presets[preset]))
    for rate, model in family.learning_rates.items():
        own = values.get(model)
        if own in _RANDOM_MODELS and overrides.get(model, own) not in _RANDOM_MODELS:
            del values[rate]
    return values


def _typed(kind: type, values: Mapping[str, Any]) -> Any:
    config = OmegaConf.structured(kind)
    for key, value in values.items():
        try:
            OmegaConf.update(config, key, value, merge=False)
            OmegaConf.to_container(config, resolve=True, throw_on_missing=True)
        except OmegaConfBaseException as error:
            raise InputError(f"{key} cannot be {value!r}: {str(error).splitlines()[0]}") from None
    return OmegaConf.to_object(config)
