"""Whether a new version replaces the champion."""

from collections.abc import Mapping
from dataclasses import dataclass

from models.schedule import require


@dataclass
class PromotionSettings:
    # Points of accuracy or macro-F1 that a new champion may lose on any label.
    margin: float = 2.0

    def check(self, at: str) -> None:
        require(0 <= self.margin <= 100, f"{at}.margin", self.margin, "from 0 to 100")


@dataclass(frozen=True)
class PromotionDecision:
    wins: bool
    reason: str
    # The champion that it beat, such as `csd/1`.
    beaten: str | None = None


FIRST_VERSION = PromotionDecision(True, "there was no champion")


def compare_scores(
    challenger: Mapping[str, float], champion: Mapping[str, float], holder: str, margin: float
) -> PromotionDecision:
    """Both are metrics on the same conversations. Bits per character suit any two tokenizers."""
    ours, theirs = challenger["bits_per_character"], champion["bits_per_character"]
    bits = f"{ours:.3f} bits per character on validation, against {theirs:.3f} for {holder}"
    if not ours < theirs:
        return PromotionDecision(False, f"it is no better, with {bits}")
    for name, held in champion.items():
        if not name.endswith(("_accuracy", "_macro_f1")):
            continue
        if name not in challenger:
            return PromotionDecision(False, f"it has {bits}, but no {name}")
        if challenger[name] < held - margin:
            fall = f"{name} falls from {held:.1f} to {challenger[name]:.1f}"
            return PromotionDecision(
                False, f"it has {bits}, but {fall}, past the margin of {margin:g}"
            )
    return PromotionDecision(True, f"it has {bits}", holder)
