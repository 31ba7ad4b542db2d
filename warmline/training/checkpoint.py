"""A run's whole state, as a folder of safetensors and JSON with a checksum for every file.

Random state is not stored, because none is carried: batches, masks and dropout are all seeded
from the run's seed and the position.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from corpora.errors import InputError
from models.phase import Weights
from warmline.fault import Fault

FORMAT_VERSION = 2
# The record is written twice, because no other file can be checked without it.
RECORDS = ("state.json", "state.copy.json")
_NORM_WEIGHT = re.compile(r"(norm|ln_\w+)\.weight$", re.IGNORECASE)


class DamagedCheckpoint(Fault):
    """A file of the checkpoint is missing, or is not what was written."""


@dataclass
class Position:
    """How far the current phase has come."""

    step: int = 0
    # Fixed when the phase begins: a step must mean the same rows if workers are lost or added.
    batch_size: int = 0
    best_score: float | None = None
    best_metrics: dict[str, float] = field(default_factory=dict)
    stale_validations: int = 0
    scaler: dict[str, Any] = field(default_factory=dict)


@dataclass
class RunState:
    # The kept weights and the validation metrics of each finished phase.
    finished: dict[str, Weights] = field(default_factory=dict)
    metrics: dict[str, dict[str, float]] = field(default_factory=dict)
    position: Position = field(default_factory=Position)
    # The current phase's "model", "optimiser" and "best" tensors; empty between phases.
    current: dict[str, Weights] = field(default_factory=dict)
    # The earlier phases whose weights each finished phase read. One not listed read them all.
    depends_on: dict[str, list[str]] = field(default_factory=dict)

    @property
    def progress(self) -> tuple[int, int]:
        """The finished phases, and the steps taken in the next."""
        return len(self.finished), self.position.step

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        files = []
        for group, parts in (("finished", self.finished), ("current", self.current)):
            for name, weights in parts.items():
                files.append(folder / _file_name(group, name))
                save_file(weights, files[-1])
        record = {
            "format_version": FORMAT_VERSION,
            "finished": list(self.finished),
            "current": list(self.current),
            "metrics": self.metrics,
            "position": asdict(self.position),
            "depends_on": self.depends_on,
            "sha256": {file.name: _file_digest(file) for file in files},
        }
        text = json.dumps(record | {"record_sha256": _record_digest(record)})
        for name in RECORDS:
            (folder / name).write_text(text, encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "RunState":
        """Raises ``DamagedCheckpoint`` unless the whole state is as it was saved."""
        if record := _read_record(folder):
            state = _intact_part(folder, record, [])
            if [*state.finished, *state.current] == record["finished"] + record["current"]:
                return state
        raise DamagedCheckpoint("A checkpoint is damaged or incomplete.")

    @classmethod
    def salvage(cls, folders: Sequence[Path]) -> "RunState":
        """The furthest state that the intact files of one run's checkpoints make up."""
        states = (
            _intact_part(folder, record, [other for other in folders if other != folder])
            for folder in folders
            if (record := _read_record(folder))
        )
        return max(states, key=lambda state: state.progress, default=cls())


def _intact_part(folder: Path, record: dict[str, Any], others: Iterable[Path]) -> RunState:
    """A checkpoint without its damaged phases, nor those that were trained on top of them.

    A damaged file is replaced by an identical one from ``others``, where there is one.
    """

    def read(group: str, name: str) -> Weights | None:
        file = _file_name(group, name)
        if "sha256" not in record:
            return _read_unsummed(folder / file)
        for copy in (each / file for each in (folder, *others)):
            if copy.is_file() and _file_digest(copy) == record["sha256"][file]:
                return load_file(copy)
        return None

    state = RunState()
    for at, name in enumerate(record["finished"]):
        needed = record.get("depends_on", {}).get(name, record["finished"][:at])
        if set(needed) <= state.finished.keys() and (kept := read("finished", name)) is not None:
            state.finished[name], state.depends_on[name] = kept, needed
    state.metrics = {k: v for k, v in record["metrics"].items() if k in state.finished}
    # The position is within the first unfinished phase, which a lost phase would become.
    if list(state.finished) == record["finished"]:
        current = {n: kept for n in record["current"] if (kept := read("current", n)) is not None}
        if list(current) == record["current"]:
            state.position, state.current = Position(**record["position"]), current
    return state


def _read_record(folder: Path) -> dict[str, Any] | None:
    """The first copy of the record that is intact."""
    is_newer = False
    for name in RECORDS:
        try:
            record: dict[str, Any] = json.loads((folder / name).read_bytes())
        except (FileNotFoundError, ValueError):
            continue
        digest, version = record.pop("record_sha256", None), record.get("format_version", 0)
        if version > FORMAT_VERSION:
            is_newer = True
        elif digest == _record_digest(record) or (digest is None and version == 1):
            return record
    if is_newer:
        raise InputError("The checkpoint was written by a newer Warmline. Upgrade to resume it.")
    return None


def _read_unsummed(file: Path) -> Weights | None:
    """Format 1 has no checksums, so only damage that shows in the file itself can be found.

    safetensors refuses a file of the wrong length. A stretch of zeros shows in the weights of a
    normalisation layer, which begin at one and are never all zero.
    """
    try:
        weights = load_file(file)
    except (FileNotFoundError, SafetensorError):
        return None
    zeroed = any(_NORM_WEIGHT.search(name) and not each.any() for name, each in weights.items())
    return None if zeroed else weights


def _file_name(group: str, name: str) -> str:
    return f"{group}.{name}.safetensors"


def _file_digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _record_digest(record: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(record).encode()).hexdigest()
