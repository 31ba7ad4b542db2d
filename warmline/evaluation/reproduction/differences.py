"""How a run differs from the paper's: in its data, base model, knowledge or other settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from corpora.options import ReadOptions
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.evaluation.reproduction.table import Paper, Row
from warmline.settings import flatten, resolve

# These change no figure, or only leave one out. The split that is scored counts as data.
_INERT = (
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
_UNUSED_BY = {
    "whole": (),
    "classifiers": ("decoder.", "sampling."),
    "decoder": ("mask.", "encoder.", "classifier.", "decoder.extra_encoder_layers"),
}
_UNUSED_WITHOUT = {
    "knowledge.enabled": ("knowledge.", "workspace."),
    "emotion.enabled": ("emotion.",),
    "encoder.schedule.epochs": ("mask.", "encoder.schedule."),
    "decoder.cross_attention": ("decoder.extra_encoder_layers",),
    "schedule.epochs": ("schedule.",),
}


def data_difference(
    paper: Paper,
    row: Row,
    origin: Provenance,
    limit: int | None,
    fraction: float,
    reading: ReadOptions,
) -> str:
    """Empty if the data is the paper's. ``origin`` is of the corpus before the row's fraction.

    A published corpus is known by the sizes of its splits, whatever its folder is called.
    """
    parts = []
    if origin.sizes != paper.sizes:
        cuts = [f"--limit {limit}"] * bool(limit) + [f"--fraction {fraction:g}"] * (fraction < 1)
        ours = " with ".join(filter(None, [origin.data, " and ".join(cuts)]))
        theirs = _counted(paper.sizes) if paper.sizes else "not published"
        parts.append(f"{ours} ({_counted(origin.sizes)}); the paper has {paper.corpus} ({theirs})")
    if reading.columns or reading.speaker or reading.listener:
        parts.append("read with columns or roles that were given as options")
    if row.fraction < 1:
        parts.append("a hash chooses the row's share, and the paper does not say which it took")
    scoring = origin.settings["evaluation"]
    split, most = scoring["split"], scoring["max_conversations"]
    if 0 < most < origin.sizes[split]:
        parts.append(f"scored on the first {most:,} {split} conversations")
    elif split != "test":
        parts.append(f"scored on the {split} split")
    return "; ".join(parts)


def model_differences(paper: Paper, row: Row, origin: Provenance, emobank: bool) -> dict[str, str]:
    """What differs, by its kind: `base model`, `knowledge` or `settings`."""
    wanted = resolve(FAMILIES[paper.family], "full", {**paper.switches, **row.settings})
    theirs, ours = dict(flatten(wanted.to_dict())), dict(flatten(origin.settings))
    unused = _INERT + _UNUSED_BY[row.part]
    for switch, keys in _UNUSED_WITHOUT.items():
        if switch in ours and not (ours[switch] or theirs[switch]):
            unused += keys
    found: dict[str, list[str]] = {}
    for key, value in ours.items():
        if key.startswith(unused) or key.endswith("micro_batch_size") or _same(value, theirs[key]):
            continue
        usual = "all" if key.endswith("layers") and not theirs[key] else theirs[key]
        # The papers leave many settings open, and those values of the `full` preset are ours.
        stated = key in paper.switches.keys() - _NOT_STATED or key.endswith(("model", "layers"))
        beside = f"{'paper' if stated else 'full preset'}: {usual}"
        shown = origin.substitutes.get(key, value)
        found.setdefault(_kind(key), []).append(f"{key} is {shown} ({beside})")
    if ours.get("decoder.attention_loss") and row.part != "classifiers" and not emobank:
        found.setdefault("knowledge", []).append("η_emo is from Jiagu (paper: Chinese EmoBank)")
    return {kind: "; ".join(parts) for kind, parts in found.items()}


def _same(ours: Any, theirs: Any) -> bool:
    """A job makes the path of a model's folder absolute."""
    return bool(ours == theirs or (isinstance(theirs, str) and ours == str(Path(theirs).resolve())))


def _kind(key: str) -> str:
    if key.startswith(("knowledge.model", "knowledge.prompt", "knowledge.query.")):
        return "knowledge"
    return "base model" if key.endswith(("model", "layers", "pretrained")) else "settings"


def _counted(sizes: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {split}" for split, count in sizes.items()) + " conversations"
