"""Compiling the sections of `alert_rules.yaml` to regular expressions."""

import re
from functools import cache
from importlib.resources import files

import yaml

from warmline.language import folded

RULES = yaml.safe_load((files(__package__) / "alert_rules.yaml").read_text(encoding="utf-8"))
_CHARACTER, _WORD = "[^,.!?;]", r"[\w']+"
# A figure of speech stops at a new subject, or it would hide 我摔倒了 in 电视里在唱戏我摔倒了.
_FIGURE_CHARACTER = "(?:[^,.!?;我]|(?<=[得把让使令给帮被])我|(?<=[笑乐忙挤压心兴]到)我)"
_FIGURE_WORD = r"(?!(?:i|we|he|she|help|can'?t|cannot|now|just)\b)[\w']+"
_CAPTURING_GROUP = re.compile(r"\((?!\?)")


@cache
def pattern(section: str, then: str = "") -> re.Pattern[str]:
    """Any rule of the section, in either language, followed by the expression ``then``."""
    figures = section == "figures"
    character, word = (_FIGURE_CHARACTER, _FIGURE_WORD) if figures else (_CHARACTER, _WORD)
    # Folded as the text is, which changes some Cantonese characters: 嗰 becomes 𠮶.
    chinese = folded("|".join(RULES[section]["zh"])).replace("~~", "[^.!?;]{0,12}")
    chinese = chinese.replace("~", character + "{0,6}")
    english = "|".join(RULES[section]["en"]).replace("~~", f"(?:,? {word}){{0,8}},? ")
    english = english.replace("~", f"(?: {word}){{0,4}} ")
    # The look-aheads spare each language the other's rules, which is most of the time taken.
    either = rf"(?:(?![a-z ])(?:{chinese})|(?<![a-z])(?=[a-z])(?:{english})(?![a-z]))"
    return re.compile(_CAPTURING_GROUP.sub("(?:", either) + then)
