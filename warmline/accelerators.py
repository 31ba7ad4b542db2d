"""What `--accelerator` means, in terms of the labels that Ray gives to GPU cards."""

import math
import re
from collections.abc import Collection, Iterable

from corpora.errors import InputError

LABEL = "ray.io/accelerator-type"
ANY, CPU = "any", "cpu"
# Ray labels every A100 that it detects "A100". The labels with a size are for labelling by hand.
_LABELS_BY_CARD = {"V100": ("V100", "V100S"), "A100": ("A100", "A100-40G", "A100-80G")}
_MOST_GIB = {"V100": 32, "V100S": 32, "A100": 80, "A100-40G": 40, "A100-80G": 80}


def read_accelerator(value: object) -> str:
    """Validate the option and normalise its case. Any other card is named as Ray labels it."""
    name = str(value).strip()
    if not re.fullmatch(r"[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?", name, re.ASCII):
        raise InputError(
            f"The accelerator is {value!r}, but must be V100, A100, {ANY}, {CPU} or one "
            "other card's name."
        )
    return _match_case(name, (*_LABELS_BY_CARD, ANY, CPU))


def cards_for(accelerator: str | None, present: Iterable[str]) -> tuple[str, ...]:
    """The labels of the cards to use. The result is empty if every GPU will do.

    By default, V100s and A100s are used without other cards, since the slowest sets the pace.
    """
    present = set(present)
    if accelerator is None:
        preferred = tuple(label for labels in _LABELS_BY_CARD.values() for label in labels)
        is_mixed = present.intersection(preferred) and present.difference(preferred)
        return preferred if is_mixed else ()
    if accelerator in (ANY, CPU):
        return ()
    return _LABELS_BY_CARD.get(accelerator, (_match_case(accelerator, present),))


def card_gib(label: str) -> float:
    """The most memory that a card with this label can have. Ray does not report it."""
    return _MOST_GIB.get(label, math.inf)


def label_selector(cards: Collection[str]) -> dict[str, str]:
    return {LABEL: f"in({','.join(cards)})"} if cards else {}


def card_names(cards: Collection[str]) -> str:
    """The cards for a message, as in "V100 or A100"."""
    return " or ".join([name for name in _LABELS_BY_CARD if name in cards] or cards)


def _match_case(name: str, spellings: Iterable[str]) -> str:
    return next((spelling for spelling in spellings if spelling.lower() == name.lower()), name)
