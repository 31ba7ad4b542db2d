"""The criteria of each kind of study, and a workbook's texts in the raters' language."""

from functools import cache
from importlib.resources import files
from typing import Any, Literal

import yaml

from warmline.language import in_script

StudyKind = Literal["csd", "dcks", "ab"]
Language = Literal["english", "simplified", "traditional"]

# These are from the CSD paper's section 4.3 and Table 7, and the DCKS paper's section 4.4.2.
CRITERIA: dict[StudyKind, tuple[str, ...]] = {
    "csd": ("empathy", "support", "fluency"),
    "dcks": ("coherence", "empathy", "informativeness", "continuity"),
    "ab": ("preference",),
}


@cache
def load_questionnaire(language: Language) -> dict[str, Any]:
    text = files(__package__).joinpath("questionnaire.yaml").read_text("utf-8")
    if language == "traditional":
        text = in_script(text, language)
    return dict(yaml.safe_load(text)["english" if language == "english" else "chinese"])


def reply_columns(kind: StudyKind) -> tuple[str, ...]:
    return ("a", "b") if kind == "ab" else ("reply",)
