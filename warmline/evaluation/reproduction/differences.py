"""Describe how a run differs from the paper's in its data, base model, knowledge or settings."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from corpora.options import ReadOptions
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.evaluation.reproduction.table import Paper, PaperRow
from warmline.settings import flatten, resolve
from warmline.training.settings import BATCH_SETTINGS

# These settings change no figure, or only omit one. The scored split is reported as data.
_IRRELEVANT = (
    "seed",
    "search_by_meaning",
    "loop.",
    "promotion.",
    "evaluation.",
    "workspace.solver",
    "knowledge.query.engine",
    "decoder.substitute_layers",
)
# The paper's gate has no bias, so the value among its switches is ours.
_NOT_STATED = {"knowledge.gate_bias"}
_UNUSED_BY_PART = {
    "whole": (),
    "classifiers": ("decoder.", "sampling."),
    "decoder": ("mask.", "encoder.", "classifier.", "decoder.extra_encoder_layers"),
}
# The settings that have no effect when both we and the paper turn a switch off.
_UNUSED_WITHOUT = {
    "knowledge.enabled": ("knowledge.", "workspace."),
    "emotion.enabled": ("emotion.",),
    "encoder.schedule.epochs": ("mask.", "encoder.schedule."),
    "decoder.cross_attention": ("decoder.extra_encoder_layers",),
    "schedule.epochs": ("schedule.",),
}


def data_difference(
    paper: Paper,
    row: PaperRow,
    provenance: Provenance,
    limit: int | None,
    fraction: float,
    reading: ReadOptions,
) -> str:
    """Return an empty string if the data is the paper's.

    ``provenance`` describes the corpus before the row takes its fraction. A published corpus is
    recognised by the sizes of its splits, whatever its folder is called.
    """
    parts = []
    if provenance.sizes != paper.sizes:
        cuts = [f"--limit {limit}"] if limit else []
        if fraction < 1:
            cuts.append(f"--fraction {fraction:g}")
        name = f"{provenance.data} with {' and '.join(cuts)}" if cuts else provenance.data
        ours = _format_sizes(provenance.sizes)
        theirs = _format_sizes(paper.sizes) if paper.sizes else "not published"
        parts.append(f"{name} ({ours}); the paper has {paper.corpus} ({theirs})")
    if reading.columns or reading.speaker or reading.listener:
        parts.append("read with columns or roles that were given as options")
    if row.fraction < 1:
        parts.append("a hash chooses the row's share, and the paper does not say which it took")
    evaluation = provenance.settings["evaluation"]
    split, scored = evaluation["split"], evaluation["max_conversations"]
    if 0 < scored < provenance.sizes[split]:
        parts.append(f"scored on the first {scored:,} {split} conversations")
    elif split != "test":
        parts.append(f"scored on the {split} split")
    return "; ".join(parts)


def model_differences(
    paper: Paper, row: PaperRow, provenance: Provenance, emobank: bool
) -> dict[str, str]:
    """Describe the differences of each kind: `base model`, `knowledge` and `settings`."""
    paper_settings = resolve(FAMILIES[paper.family], "full", {**paper.switches, **row.settings})
    theirs, ours = dict(flatten(paper_settings.to_dict())), dict(flatten(provenance.settings))
    unused = _IRRELEVANT + _UNUSED_BY_PART[row.part]
    for switch, keys in _UNUSED_WITHOUT.items():
        if switch in ours and not (ours[switch] or theirs[switch]):
            unused += keys
    by_kind: dict[str, list[str]] = defaultdict(list)
    for key, value in ours.items():
        if (
            key.startswith(unused)
            or key.endswith("micro_batch_size")
            or _same_value(value, theirs[key])
        ):
            continue
        expected = "all" if key.endswith("layers") and not theirs[key] else theirs[key]
        # The papers leave many settings open, and those values of the `full` preset are ours.
        stated = key in paper.switches.keys() - _NOT_STATED or key.endswith(("model", "layers"))
        source = "paper" if stated else "full preset"
        actual = provenance.substitutes.get(key, value)
        by_kind[_kind(key)].append(f"{key} is {actual} ({source}: {expected})")
    for key in BATCH_SETTINGS:
        if ours.get(key, 1) > 1:
            by_kind["settings"].append(f"{key} is {ours[key]} (paper: 1)")
    if ours.get("decoder.attention_loss") and row.part != "classifiers" and not emobank:
        by_kind["knowledge"].append("η_emo is from Jiagu (paper: Chinese EmoBank)")
    return {kind: "; ".join(parts) for kind, parts in by_kind.items()}


def _same_value(ours: Any, theirs: Any) -> bool:
    """Two paths may differ only because a job makes a model's folder absolute."""
    return bool(ours == theirs or (isinstance(theirs, str) and ours == str(Path(theirs).resolve())))


def _kind(key: str) -> str:
    if key.startswith(("knowledge.model", "knowledge.prompt", "knowledge.query.")):
        return "knowledge"
    return "base model" if key.endswith(("model", "layers", "pretrained")) else "settings"


def _format_sizes(sizes: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {split}" for split, count in sizes.items()) + " conversations"
