"""A family's search space, narrowed by the user's file and checked before anything starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)

from corpora.errors import InputError, did_you_mean
from tune_spaces.objectives import OBJECTIVES, Objective
from warmline.settings import read_yaml

# Settings by their dotted keys, where `mask.keyword.0` is one element of a list.
Values = dict[str, Any]
_RANGE_FIELDS = ("low", "high", "log", "choices", "times", "needs")
# Sweeping these would change the data on which trials are scored.
_NEVER_SWEPT = ("max_valid", "validations_per_epoch")


@dataclass(frozen=True)
class Hyperparameter:
    distribution: BaseDistribution
    # The phase without which the parameter has no effect.
    needs: str | None = None


@dataclass(frozen=True)
class SearchStage:
    name: str
    objective: Objective
    phases: tuple[str, ...]
    # The schedule whose validations score a trial.
    scored_by: str
    parameters: Mapping[str, Hyperparameter]

    @property
    def distributions(self) -> dict[str, BaseDistribution]:
        return {name: parameter.distribution for name, parameter in self.parameters.items()}

    def within(self, phases: Sequence[str]) -> "SearchStage":
        """Keep only these ``phases``, and drop the parameters that need another phase."""
        kept = {n: p for n, p in self.parameters.items() if p.needs is None or p.needs in phases}
        return replace(self, phases=tuple(p for p in self.phases if p in phases), parameters=kept)


def expand_lists(settings: Mapping[str, Any]) -> Values:
    """Give each item of a list its own key, so that it can be swept alone."""
    values: Values = {}
    for key, value in settings.items():
        if isinstance(value, list) and value:
            values |= {f"{key}.{index}": item for index, item in enumerate(value)}
        else:
            values[key] = value
    return values


def load_space(
    family: str,
    file: Path | None,
    settings: Mapping[str, Any],
    check: Callable[[Values], object],
) -> list[SearchStage]:
    """``check`` raises ``InputError`` for values that the model would refuse."""
    built_in = read_yaml(Path(__file__).with_name(f"{family}.yaml"))
    changes = read_yaml(file) if file else {}
    replacing, current = changes.pop("replace", False) is True, expand_lists(settings)
    for name, ranges in changes.items():
        if name not in built_in:
            raise InputError(
                f"{file}: {family}'s stages are {' and '.join(built_in)}, not {name!r}."
                + did_you_mean(str(name), built_in)
            )
        if not isinstance(ranges, dict):
            raise InputError(f"{file}: {name} must hold `setting: {{low: .., high: ..}}` lines.")

    stages = []
    for name, stage in built_in.items():
        prefixes = tuple(stage["owns"])
        owned = [k for k in current if k.startswith(prefixes) and not k.endswith(_NEVER_SWEPT)]
        defaults = {} if replacing else stage["parameters"]
        parameters = {}
        for key, spec in (defaults | changes.get(name, {})).items():
            try:
                if key not in owned:
                    raise InputError(f"this stage cannot sweep it.{did_you_mean(str(key), owned)}")
                if spec is not None:
                    needs = stage["parameters"].get(key, {}).get("needs")
                    parameters[key] = Hyperparameter(
                        _distribution(key, spec, current, check), needs
                    )
            except (ValueError, TypeError) as error:
                raise InputError(f"{file or 'The search space'}: {name}: {key}: {error}") from None
        objective, phases = OBJECTIVES[stage["objective"]], tuple(stage["phases"])
        stages.append(SearchStage(name, objective, phases, stage["scored_by"], parameters))
    if not any(stage.parameters for stage in stages):
        raise InputError(f"{file} leaves nothing to sweep.")
    return stages


def _distribution(
    key: str, spec: Any, current: Values, check: Callable[[Values], object]
) -> BaseDistribution:
    if not isinstance(spec, dict) or not ({"low", "high"} <= spec.keys() or "choices" in spec):
        raise InputError("give {low: .., high: ..}, {choices: [..]}, or null to leave it unswept.")
    for name in spec.keys() - _RANGE_FIELDS:
        raise InputError(
            f"{name!r} is not a field of a range.{did_you_mean(str(name), _RANGE_FIELDS)}"
        )
    if "times" in spec and spec["times"] not in current:
        raise InputError(f"times must name a setting, and {spec['times']!r} is none.")
    setting_type = type(current[key])
    factor = current[spec["times"]] if "times" in spec else 1

    def convert(value: Any) -> Any:
        if setting_type not in (int, float):
            return value
        # The value goes through float, because YAML reads 1e-4 as text.
        return setting_type(float(value) * factor)

    if "choices" in spec and not isinstance(spec["choices"], list):
        raise InputError("choices must be a [list].")
    values = list(map(convert, spec.get("choices", [spec.get("low"), spec.get("high")])))
    for value in values:
        check({key: value})
    if "choices" in spec:
        return CategoricalDistribution(values)
    if setting_type not in (int, float):
        raise InputError("it is not a number, so give {choices: [..]}.")
    distribution = IntDistribution if setting_type is int else FloatDistribution
    return distribution(values[0], values[1], log=bool(spec.get("log")))
