"""Decide from validation scores whether a new version replaces the champion."""

from collections.abc import Mapping
from dataclasses import dataclass

from models.config import require


@dataclass
class PromotionSettings:
    # The points of accuracy or macro-F1 that a new champion may lose on any label.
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
    challenger: Mapping[str, float],
    champion: Mapping[str, float],
    champion_name: str,
    margin: float,
) -> PromotionDecision:
    """Compare metrics of the same conversations. Bits per character suit any two tokenizers."""
    new, old = challenger["bits_per_character"], champion["bits_per_character"]
    bits = f"{new:.3f} bits per character on validation, against {old:.3f} for {champion_name}"
    if not new < old:  # NaN loses too.
        return PromotionDecision(False, f"it is no better, with {bits}")
    for name, score in champion.items():
        # Bits per character are scored under the model's own plans, so they already judge those.
        if name.startswith("next_") or not name.endswith(("_accuracy", "_macro_f1")):
            continue
        if name not in challenger:
            return PromotionDecision(False, f"it has {bits}, but no {name}")
        if challenger[name] < score - margin:
            fall = f"from {score:.1f} to {challenger[name]:.1f}, past the margin of {margin:g}"
            return PromotionDecision(False, f"it has {bits}, but {name} falls {fall}")
    return PromotionDecision(True, f"it has {bits}", beaten=champion_name)
