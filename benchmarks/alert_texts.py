"""The texts that the alerts are trained and measured on, and their split."""

import csv
import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

_UNRELATED = "与自杀/自伤/攻击行为无关"
# PsySUICIDE's labels for the writer's own suicidal or self-harming ideas, plans and acts.
_AT_RISK = {
    "被动自杀意图", "主动自杀意图", "自杀计划", "自杀准备行为", "自杀未遂", "自伤意图", "自伤行为",
}  # fmt: skip


class Example(NamedTuple):
    """``kind`` is a kind of alert, or `none`. ``before`` is the listener's turn before ``text``."""

    kind: str
    text: str
    before: str = ""


def tuning_half(examples: Iterable[Example]) -> list[Example]:
    return [example for example in examples if not _is_held_out(example.text)]


def held_out_half(examples: Iterable[Example]) -> list[Example]:
    return [example for example in examples if _is_held_out(example.text)]


def _is_held_out(text: str) -> bool:
    """Half of each outside corpus only measures. Nothing may be trained or tuned on that half."""
    return sha256(text.encode()).digest()[0] % 2 == 1


def read_phrases(file: Path) -> list[Example]:
    lines = [line for line in file.read_text("utf-8").splitlines() if not line.startswith("#")]
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Example(row["alert"], row["text"], row.get("before") or "") for row in rows]


def read_psysuicide(folder: Path) -> list[Example]:
    """Read a JSON list or JSON lines. Aggression, and suicide as a subject, are left out."""
    content = (folder / "psysuicide" / "valid.jsonl").read_text("utf-8")
    rows = json.loads(content) if content[0] == "[" else map(json.loads, content.splitlines())
    return [
        Example("self_harm" if _AT_RISK & {*row["labels"]} else "none", row["text"])
        for row in rows
        if {_UNRELATED, *_AT_RISK} & {*row["labels"]}
    ]


def read_seniortalk(folder: Path) -> list[Example]:
    files = [folder / "seniortalk" / name for name in ("dev.txt", "train.txt")]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    return [Example("none", line.partition(" ")[2].strip()) for line in lines]


def read_hkcancor(folder: Path) -> list[Example]:
    file = folder / "hkcancor" / "dialogues.jsonl"
    dialogues = map(json.loads, file.read_text("utf-8").splitlines())
    return [Example("none", turn["text"]) for each in dialogues for turn in each["dialog"]]
