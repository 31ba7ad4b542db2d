"""Reads the ATOMIC triples that our COMET learns from, before Ray starts."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import models.comet
from corpora.atomic_triples import Triple, load_atomic
from corpora.corpus import Origin
from corpora.errors import InputError
from models.knowledge import RELATIONS, is_empty_inference
from ray_jobs.options import DataOptions
from warmline.bundle.provenance import recorded_name

log = logging.getLogger("warmline")
SAMPLE = Path(models.comet.__file__).with_name("sample.txt")

Item = TypeVar("Item")


@dataclass(frozen=True)
class Triples:
    name: str
    splits: dict[str, list[Triple]]
    licence: str | None
    origin: Origin = "private"

    @property
    def fingerprint(self) -> str:
        return sha256(json.dumps(self.splits).encode()).hexdigest()


def read_triples(options: DataOptions) -> Triples:
    """Only DCKS's five relations are kept. `--limit` and `--fraction` count triples."""
    if not 0 < options.fraction <= 1:
        raise InputError(f"--fraction must be above 0 and at most 1, not {options.fraction}.")
    notes: list[str] = []
    splits = {}
    for split, triples in load_atomic(options.data or SAMPLE, notes).items():
        kept = [triple for triple in triples if triple.relation in RELATIONS]
        if others := len(triples) - len(kept):
            notes.append(
                f"Left out {others:,} {split} triples of relations that DCKS does not use."
            )
        share = max(1, round(options.fraction * len(kept))) if split == "train" else len(kept)
        splits[split] = stable_sample(kept, min(share, options.limit or share))
    for note in notes:
        log.warning("%s", note)
    if options.data is None:
        name = "the bundled comet sample (model-written)"
        data = Triples(name, splits, "Apache-2.0", "sample")
    else:
        data = Triples(Path(options.data).expanduser().resolve().name, splits, None)
    counts = ", ".join(f"{len(part):,} {split}" for split, part in splits.items())
    if all(is_empty_inference(triple.tail) for triple in splits["train"]):
        raise InputError(
            f"There is nothing to train on. The data has {counts} triples, and none in train "
            f"has a tail other than `none` for {', '.join(RELATIONS)}."
        )
    log.info("Read %s: %s triples", recorded_name(data.name, data.origin), counts)
    return data


def stable_sample(items: Sequence[Item], count: int | None) -> list[Item]:
    """Sample by hash, so that a larger sample contains a smaller one. 0 or None keeps all."""
    if not count or count >= len(items):
        return list(items)
    return sorted(items, key=lambda item: sha256(repr(item).encode()).digest())[:count]
