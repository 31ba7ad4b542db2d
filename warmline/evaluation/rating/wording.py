"""What raters are asked, and the words of a workbook in their language."""

from functools import cache
from importlib.resources import files
from typing import Any, Literal

import yaml

from warmline.language import in_script

Kind = Literal["csd", "dcks", "ab"]
Language = Literal["english", "simplified", "traditional"]

# CSD's section 4.3 and Table 7, and DCKS's section 4.4.2.
CRITERIA: dict[Kind, tuple[str, ...]] = {
    "csd": ("empathy", "support", "fluency"),
    "dcks": ("coherence", "empathy", "informativeness", "continuity"),
    "ab": ("preference",),
}
SCALE = ("1", "2", "3", "4", "5")


@cache
def words_in(language: Language) -> dict[str, Any]:
    text = files(__package__).joinpath("wording.yaml").read_text("utf-8")
    if language == "traditional":
        text = in_script(text, language)
    return dict(yaml.safe_load(text)["english" if language == "english" else "chinese"])


def reply_columns(kind: Kind) -> tuple[str, ...]:
    return ("a", "b") if kind == "ab" else ("reply",)
