"""Reading back a config that ``dataclasses.asdict`` stored."""

from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

Config = TypeVar("Config")


def config_from(kind: type[Config], record: dict[str, Any]) -> Config:
    """A setting that the record lacks takes its default, so older bundles keep opening."""
    return _filled(kind(), record)


def _filled(defaults: Any, record: dict[str, Any]) -> Any:
    values = {
        key: _filled(getattr(defaults, key), value)
        if is_dataclass(getattr(defaults, key))
        else value
        for key, value in record.items()
    }
    return replace(defaults, **values)
