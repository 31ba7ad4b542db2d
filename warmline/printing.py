"""Prints results on standard output, for people or as JSON."""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import yaml
from typer import Option

AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class FormattedResult(dict[str, Any]):
    """A result with its own text for people, which is printed in place of the usual YAML."""

    def __init__(self, result: Mapping[str, Any], text: str, exit_status: int = 0) -> None:
        super().__init__(result)
        self.text, self.exit_status = text, exit_status


def replace_control_characters(text: str) -> str:
    """Replace control characters, so that a corpus or a model cannot command the terminal."""
    return _CONTROL_CHARACTERS.sub("\ufffd", text)


def print_notices(kind: str, lines: Iterable[str]) -> None:
    """Print each line on standard error, after ``kind``, such as "note" or "warning"."""
    for line in lines:
        print(f"{kind}: {replace_control_characters(line)}", file=sys.stderr)


def print_json(record: Any) -> None:
    print(json.dumps(record, ensure_ascii=False), flush=True)


def print_result(result: Mapping[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(result)
    elif isinstance(result, FormattedResult):
        print(replace_control_characters(result.text.removesuffix("\n")))
    else:
        fields = {key: value for key, value in result.items() if key not in ("metrics", "samples")}
        print(yaml.safe_dump(fields, allow_unicode=True, sort_keys=False), end="")
        if metrics := result.get("metrics"):
            _print_metrics(metrics)
        for sample in result.get("samples", ()):
            _print_sample(sample)


def _print_metrics(metrics: Mapping[str, float]) -> None:
    width = max(map(len, metrics))
    print()
    for name, value in metrics.items():
        figure = f"{value:,}" if isinstance(value, int) else f"{value:z,.2f}"
        print(f"{name:<{width}}  {figure:>9}")


def _print_sample(sample: Mapping[str, Any]) -> None:
    print()
    for key, value in sample.items():
        if key not in ("id", "position"):
            print(f"{key:>10}  {replace_control_characters(_one_line(value))}")


def _one_line(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {_one_line(part)}" for key, part in value.items())
    return f"[{'; '.join(map(str, value))}]" if isinstance(value, list) else str(value)
