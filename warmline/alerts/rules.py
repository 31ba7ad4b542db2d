"""Compiling the sections of `alert_rules.yaml` to regular expressions."""

import re
from functools import cache
from importlib.resources import files

import yaml

from warmline.language import normalize

_RULES = yaml.safe_load((files(__package__) / "alert_rules.yaml").read_text(encoding="utf-8"))
# A rule's `~` and `~~` stand for runs of these.
_CHARACTER, _WORD = "[^,.!?;]", r"[\w']+"
# A figure of speech stops at a new subject, or it would hide 我摔倒了 in 电视里在唱戏我摔倒了.
_FIGURE_CHARACTER = "(?:[^,.!?;我]|(?<=[得把让使令给帮被])我|(?<=[笑乐忙挤压心兴]到)我)"
_FIGURE_WORD = r"(?!(?:i|we|he|she|help|can'?t|cannot|now|just)\b)[\w']+"
_CAPTURING_GROUP = re.compile(r"\((?!\?)")
# Speech recognisers put spaces between Chinese words.
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])")


def clean(text: str) -> str:
    """Put a text in the form that the rules and the classifier read."""
    return _SPACE_IN_CHINESE.sub("", normalize(text).replace("。", "."))


@cache
def pattern(section: str, at_end: bool = False) -> re.Pattern[str]:
    """Compile a section's rules in both languages. With ``at_end``, a match must end the text."""
    is_figure = section == "figures"
    character, word = (_FIGURE_CHARACTER, _FIGURE_WORD) if is_figure else (_CHARACTER, _WORD)
    # The rules are normalized as the text is, which changes some Cantonese: 嗰 becomes 𠮶.
    chinese = normalize("|".join(_RULES[section]["zh"])).replace("~~", "[^.!?;]{0,12}")
    chinese = chinese.replace("~", character + "{0,6}")
    english = "|".join(_RULES[section]["en"]).replace("~~", f"(?:,? {word}){{0,8}},? ")
    english = english.replace("~", f"(?: {word}){{0,4}} ")
    # The look-aheads skip the other language's rules, which would take most of the time.
    either = rf"(?:(?![a-z ])(?:{chinese})|(?<![a-z])(?=[a-z])(?:{english})(?![a-z]))"
    return re.compile(_CAPTURING_GROUP.sub("(?:", either) + (" ?$" if at_end else ""))
