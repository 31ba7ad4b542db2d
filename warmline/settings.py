"""A job's settings. The defaults are overridden by the preset, then `--config`, then `--set`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any, get_type_hints

import yaml
from pydantic import ConfigDict, TypeAdapter, ValidationError

from corpora.errors import InputError, did_you_mean
from corpora.text_file import read_text
from warmline.bundle.families import Family
from warmline.evaluation.promotion import PromotionSettings
from warmline.evaluation.settings import EvaluationSettings
from warmline.training.settings import LoopSettings

# Dotted keys and their values.
Overrides = dict[str, Any]
# YAML reads the name of a folder such as 2024 as a number.
_VALIDATION = ConfigDict(coerce_numbers_to_str=True)


@dataclass
class RunSettings:
    """The settings of every family. In a file or `--set`, they sit beside the model's own keys."""

    seed: int = 0
    # Without this, the bundle has no sentence encoder, and its bank is searched by words alone.
    search_by_meaning: bool = True
    loop: LoopSettings = field(default_factory=LoopSettings)
    evaluation: EvaluationSettings = field(default_factory=EvaluationSettings)
    promotion: PromotionSettings = field(default_factory=PromotionSettings)


@dataclass
class Settings:
    model: Any  # The family's ModelConfig.
    run: RunSettings

    def to_dict(self) -> dict[str, Any]:
        return asdict(self.run) | asdict(self.model)


def flatten(tree: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield each value of nested mappings with its dotted key."""
    for key, value in tree.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def with_values(settings: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Copy flat settings and apply ``values``. A key such as `mask.keyword.0` indexes a list."""
    changed = {k: list(v) if isinstance(v, list) else v for k, v in settings.items()}
    for key, value in values.items():
        if key in changed:
            changed[key] = value
        else:
            list_key, _, index = key.rpartition(".")
            changed[list_key][int(index)] = value
    return changed


def read_yaml(file: Path) -> dict[str, Any]:
    """Read a mapping from a file in any encoding that editors save."""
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
    """Apply the preset and then the overrides to the family's defaults, and validate them."""
    if preset not in family.presets:
        raise InputError(
            f"There is no preset {preset!r}: choose from {', '.join(family.presets)}."
            + did_you_mean(preset, family.presets)
        )
    model, run = family.config(), RunSettings()
    known = [key for key, _ in flatten(Settings(model, run).to_dict())]
    for key, value in {**_preset_values(family, preset, overrides), **overrides}.items():
        if key not in known:
            raise InputError(f"{family.name} has no setting {key!r}.{_suggest(key, known)}")
        _assign(run if key.partition(".")[0] in vars(run) else model, key, value)
    run.loop.check("loop")
    run.evaluation.check("evaluation")
    run.promotion.check("promotion")
    model.check()
    return Settings(model, run)


def _preset_values(family: Family, preset: str, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The preset's values for the language, without a rate that would ruin a pre-trained model.

    The `tiny` preset's rates suit random layers. A pre-trained model that takes their place,
    whether it is named or comes with `--init`, is trained at the family's default rate.
    """
    values = dict(flatten(family.presets[preset]))
    if changes := family.other_languages.get(family.language_of(overrides)):
        values |= flatten(changes[preset])
    for rate_key, model_key in family.learning_rates.items():
        preset_model = values.get(model_key)
        model = overrides.get(model_key, preset_model)
        if preset_model in family.random_models and model not in family.random_models:
            del values[rate_key]
    return values


def _suggest(key: str, known: Sequence[str]) -> str:
    parent, _, last = key.rpartition(".")
    if parent in known and last.isdigit():
        return f" Give a list whole: {parent}=[...]."
    longer = [name for name in known if name.startswith(f"{key}.") or name.endswith(f".{key}")]
    return f" Did you mean {' or '.join(longer[:4])}?" if longer else did_you_mean(key, known)


def _assign(config: object, key: str, value: Any) -> None:
    """Convert ``value`` to the type of the dataclass field at the dotted ``key``, and set it."""
    *path, name = key.split(".")
    section = reduce(getattr, path, config)
    field_type = get_type_hints(type(section))[name]
    # pydantic would read `true` as the number 1.
    items = value if isinstance(value, list | tuple) else [value]
    if field_type is not bool and any(isinstance(item, bool) for item in items):
        raise InputError(f"{key} cannot be {value!r}: it does not take true or false.")
    try:
        setattr(section, name, TypeAdapter(field_type, config=_VALIDATION).validate_python(value))
    except ValidationError as error:
        reason = (
            error.errors()[0]["msg"].partition(", unable")[0].replace("Input should", "it must")
        )
        raise InputError(f"{key} cannot be {value!r}: {reason}.") from None
