"""Parse the optional ``NAME=`` before a system. This module does not import torch."""

import os
import re
from pathlib import Path

from corpora.errors import InputError


def parse_named_argument(argument: str | Path) -> tuple[str | None, str | Path]:
    """Parse ``[NAME=]TARGET``. An existing path has no name, and neither has ``runs/rate=3``."""
    name, equals, target = str(argument).partition("=")
    if not equals or "/" in name or os.path.lexists(argument):
        return None, argument
    if not (name.strip() and target):
        raise InputError(f"'{argument}' needs a name before the = and a file or model after it.")
    return name.strip(), target


def name_and_file(argument: str | Path) -> tuple[str, Path]:
    """Parse ``[NAME=]FILE``. Without a name, ``dcks.replies.jsonl`` is named ``dcks``."""
    name, path = parse_named_argument(argument)
    file = Path(path).expanduser() if name else Path(path)
    return name or re.sub(r"(\.replies|\.turns)?\.\w+$", "", file.name) or file.name, file
