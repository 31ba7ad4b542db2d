"""Results on standard output, for people or as JSON."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any

import yaml
from typer import Option

AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def inert(text: str) -> str:
    """Text from a corpus or a model, unable to command the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def print_json(record: Any) -> None:
    print(json.dumps(record, ensure_ascii=False), flush=True)


def print_result(result: Mapping[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(result)
        return
    facts = {key: value for key, value in result.items() if key not in ("metrics", "samples")}
    print(yaml.safe_dump(facts, allow_unicode=True, sort_keys=False), end="")
    if metrics := result.get("metrics"):
        width = max(map(len, metrics))
        print()
        for name, value in metrics.items():
            print(
                f"{name:<{width}}  {format(value, ',' if isinstance(value, int) else 'z,.2f'):>9}"
            )
    for sample in result.get("samples", ()):
        print()
        for key, value in sample.items():
            if key not in ("id", "position"):
                print(f"{key:>10}  {inert(_one_line(value))}")


def _one_line(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {_one_line(part)}" for key, part in value.items())
    return f"[{'; '.join(map(str, value))}]" if isinstance(value, list) else str(value)
