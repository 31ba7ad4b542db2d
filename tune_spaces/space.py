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

# Dotted settings, where `mask.keyword.0` is one element of a list.
Values = dict[str, Any]
_FIELDS = ("low", "high", "log", "choices", "times", "needs")
# These change what a score is measured on.
_NEVER_SWEPT = ("max_valid", "validations_per_epoch")


@dataclass(frozen=True)
class Parameter:
    distribution: BaseDistribution
    needs: str | None = None


@dataclass(frozen=True)
class Stage:
    name: str
    objective: Objective
    phases: tuple[str, ...]
    # The schedule whose validations score a trial.
    scored_by: str
    parameters: Mapping[str, Parameter]

    @property
    def distributions(self) -> dict[str, BaseDistribution]:
        return {name: parameter.distribution for name, parameter in self.parameters.items()}

    def within(self, phases: Sequence[str]) -> "Stage":
        """Less the phases that a corpus does not have, and the parameters that need them."""
        kept = {n: p for n, p in self.parameters.items() if p.needs is None or p.needs in phases}
        return replace(self, phases=tuple(p for p in self.phases if p in phases), parameters=kept)


def elements(settings: Mapping[str, Any]) -> Values:
    """Flat settings, with each list spread out into its elements."""
    spread: Values = {}
    for key, value in settings.items():
        parts = enumerate(value) if isinstance(value, list) else ()
        spread |= {f"{key}.{at}": part for at, part in parts} or {key: value}
    return spread


def load_space(
    family: str,
    file: Path | None,
    settings: Mapping[str, Any],
    check: Callable[[Values], object],
) -> list[Stage]:
    """``check`` raises ``InputError`` for values that the model would refuse."""
    built_in = read_yaml(Path(__file__).with_name(f"{family}.yaml"))
    changes = read_yaml(file) if file else {}
    replacing, current = changes.pop("replace", False) is True, elements(settings)
    for name, own in changes.items():
        if name not in built_in:
            raise InputError(
                f"{file}: {family}'s stages are {' and '.join(built_in)}, not {name!r}."
                + did_you_mean(str(name), built_in)
            )
        if not isinstance(own, dict):
            raise InputError(f"{file}: {name} must hold `setting: {{low: .., high: ..}}` lines.")

    stages = []
    for name, stage in built_in.items():
        owned = [k for k in current if k.startswith(tuple(stage["owns"]))]
        owned = [key for key in owned if not key.endswith(_NEVER_SWEPT)]
        parameters = {}
        for key, spec in (
            ({} if replacing else stage["parameters"]) | changes.get(name, {})
        ).items():
            try:
                if key not in owned:
                    raise InputError(f"this stage cannot sweep it.{did_you_mean(str(key), owned)}")
                if spec is not None:
                    needs = stage["parameters"].get(key, {}).get("needs")
                    parameters[key] = Parameter(_distribution(key, spec, current, check), needs)
            except (ValueError, TypeError) as error:
                raise InputError(f"{file or 'The search space'}: {name}: {key}: {error}") from None
        objective, phases = OBJECTIVES[stage["objective"]], tuple(stage["phases"])
        stages.append(Stage(name, objective, phases, stage["scored_by"], parameters))
    if not any(stage.parameters for stage in stages):
        raise InputError(f"{file} leaves nothing to sweep.")
    return stages


def _distribution(
    key: str, spec: Any, current: Values, check: Callable[[Values], object]
) -> BaseDistribution:
    if not isinstance(spec, dict) or not ({"low", "high"} <= spec.keys() or "choices" in spec):
        raise InputError("give {low: .., high: ..}, {choices: [..]}, or null to leave it unswept.")
    for name in spec.keys() - _FIELDS:
        raise InputError(f"{name!r} is not a field of a range.{did_you_mean(str(name), _FIELDS)}")
    if "times" in spec and spec["times"] not in current:
        raise InputError(f"times must name a setting, and {spec['times']!r} is none.")
    kind = type(current[key])

    def value(given: Any) -> Any:
        if kind not in (int, float):
            return given
        # Through float, because YAML reads 1e-4 as text.
        return kind(float(given) * (current[spec["times"]] if "times" in spec else 1))

    if "choices" in spec and not isinstance(spec["choices"], list):
        raise InputError("choices must be a [list].")
    ends = [value(each) for each in spec.get("choices", [spec.get("low"), spec.get("high")])]
    for end in ends:
        check({key: end})
    if "choices" in spec:
        return CategoricalDistribution(ends)
    if kind not in (int, float):
        raise InputError("it is not a number, so give {choices: [..]}.")
    scale = IntDistribution if kind is int else FloatDistribution
    return scale(ends[0], ends[1], log=bool(spec.get("log")))
