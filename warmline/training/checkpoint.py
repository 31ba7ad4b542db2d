"""A run's whole state, as a folder of safetensors and JSON with a checksum for every file.

No random state is stored: batches, masks and dropout are seeded from the run's seed and the step.
"""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from corpora.errors import InputError
from corpora.files import file_sha256
from models.phase import Weights
from warmline.errors import Fault

FORMAT_VERSION = 2
# The record is written twice, because no other file can be checked without it.
RECORDS = ("state.json", "state.copy.json")
_NORM_WEIGHT = re.compile(r"(norm|ln_\w+)\.weight$", re.IGNORECASE)


class DamagedCheckpoint(Fault):
    """A file of the checkpoint is missing, or is not what was written."""


@dataclass
class PhaseState:
    """How far the current phase has come."""

    step: int = 0
    # This is fixed when the phase begins, so a step has the same rows if workers are lost or added.
    batch_size: int = 0
    best_score: float | None = None
    best_metrics: dict[str, float] = field(default_factory=dict)
    stale_validations: int = 0
    scaler: dict[str, Any] = field(default_factory=dict)


@dataclass
class RunState:
    # The best weights and the validation metrics of each finished phase.
    finished: dict[str, Weights] = field(default_factory=dict)
    metrics: dict[str, dict[str, float]] = field(default_factory=dict)
    position: PhaseState = field(default_factory=PhaseState)
    # The current phase's "model", "optimiser" and "best" tensors. It is empty between phases.
    current: dict[str, Weights] = field(default_factory=dict)
    # The earlier phases whose weights each finished phase read. An unlisted phase read them all.
    depends_on: dict[str, list[str]] = field(default_factory=dict)
    # The speed of each kind of worker in a mixed group. A resumed run divides its batches alike.
    speeds: dict[str, float] = field(default_factory=dict)

    @property
    def progress(self) -> tuple[int, int]:
        """The number of finished phases, and of steps taken in the next phase."""
        return len(self.finished), self.position.step

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        checksums = {}
        for group, parts in (("finished", self.finished), ("current", self.current)):
            for name, weights in parts.items():
                file = folder / f"{group}.{name}.safetensors"
                save_file(weights, file)
                checksums[file.name] = file_sha256(file)
        record = {
            "format_version": FORMAT_VERSION,
            "finished": list(self.finished),
            "current": list(self.current),
            "metrics": self.metrics,
            "position": asdict(self.position),
            "depends_on": self.depends_on,
            "speeds": self.speeds,
            "sha256": checksums,
        }
        text = json.dumps(record | {"record_sha256": _record_sha256(record)})
        for name in RECORDS:
            (folder / name).write_text(text, encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "RunState":
        """Raise ``DamagedCheckpoint`` unless the whole state is as it was saved."""
        if record := _read_record(folder):
            state = _read_intact(record, [folder])
            if [*state.finished, *state.current] == record["finished"] + record["current"]:
                return state
        raise DamagedCheckpoint("A checkpoint is damaged or incomplete.")

    @classmethod
    def recover(cls, folders: Sequence[Path]) -> "RunState":
        """The furthest state that the intact files of one run's checkpoints make up."""
        states = (
            _read_intact(record, [folder, *(other for other in folders if other != folder)])
            for folder in folders
            if (record := _read_record(folder))
        )
        return max(states, key=lambda state: state.progress, default=cls())


def _read_intact(record: dict[str, Any], folders: Sequence[Path]) -> RunState:
    """Read a checkpoint, leaving out its damaged phases and those that were trained on them.

    The checkpoint is in the first folder. A damaged file may have an intact copy in another.
    """

    def read(group: str, name: str) -> Weights | None:
        file_name = f"{group}.{name}.safetensors"
        if record["format_version"] == 1:
            return _read_format_1(folders[0] / file_name)
        for file in (folder / file_name for folder in folders):
            if file.is_file() and file_sha256(file) == record["sha256"][file_name]:
                return load_file(file)
        return None

    state = RunState(speeds=record.get("speeds", {}))
    for index, name in enumerate(record["finished"]):
        needed = record.get("depends_on", {}).get(name, record["finished"][:index])
        if set(needed) <= state.finished.keys() and (weights := read("finished", name)) is not None:
            state.finished[name], state.depends_on[name] = weights, needed
    state.metrics = {k: v for k, v in record["metrics"].items() if k in state.finished}
    # If a phase was lost, training goes back to it, and the later phase's step does not apply.
    if list(state.finished) == record["finished"]:
        current = {n: part for n in record["current"] if (part := read("current", n)) is not None}
        if list(current) == record["current"]:
            state.position, state.current = PhaseState(**record["position"]), current
    return state


def _read_record(folder: Path) -> dict[str, Any] | None:
    """Return the first copy of the record that is intact."""
    is_newer = False
    for name in RECORDS:
        try:
            record: dict[str, Any] = json.loads((folder / name).read_bytes())
        except (FileNotFoundError, ValueError):
            continue
        digest, version = record.pop("record_sha256", None), record.get("format_version", 0)
        if version > FORMAT_VERSION:
            is_newer = True
        elif digest == _record_sha256(record) or (digest is None and version == 1):
            return record
    if is_newer:
        raise InputError("The checkpoint was written by a newer Warmline. Upgrade to resume it.")
    return None


def _read_format_1(file: Path) -> Weights | None:
    """Format 1 has no checksums, so only damage that shows in the file itself can be found.

    safetensors refuses a file of the wrong length. A stretch of zeros shows in the weights of a
    normalisation layer, which begin at one and are never all zero.
    """
    try:
        weights = load_file(file)
    except (FileNotFoundError, SafetensorError):
        return None
    is_zeroed = any(_NORM_WEIGHT.search(name) and not t.any() for name, t in weights.items())
    return None if is_zeroed else weights


def _record_sha256(record: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(record).encode()).hexdigest()
