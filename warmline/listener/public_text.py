"""Reducing private text to what the bundled sample also says.

A filter that looks for names misses unusual ones, so this keeps only what is known to be public.
"""

import re
from functools import cache
from itertools import pairwise

from corpora.corpus import Corpus
from corpora.loading import load_corpus
from corpora.samples import sample_path
from warmline.bundle.families import FAMILIES
from warmline.language import HAN, folded, units
from warmline.listener.privacy import personal_details

_GAP = "…"
_NUMBER = re.compile(r"\d+|[零〇幺一二两三四五六七八九十百千万]{2,}")
_TOKEN = re.compile(f"{HAN.pattern}|[a-z]+(?:'[a-z]+)?|.")
# Health, money and access can be given away in everyday words, which the sample has.
_SENSITIVE = re.compile(
    "[病癌症瘤炎诊]|血[压糖脂]|中风|痴呆|失智|抑郁|手术|[化放]疗|透析|"
    "密码|存折|存款|银行|账[号户]|[社医]保卡|身份证|房产证|遗嘱|现金|首饰|钥匙|保险[箱柜]|藏|"
    r"\b(?:diagnos\w+|cancer|disease|dementia|depress\w+|stroke|surgery|chemo\w*|pin|pass(?:word|"
    r"code|book)s?|bank|account|savings|cash|jewel\w+|keys?|hid(?:e|es|den|ing)?)\b"
)


@cache
def sample_corpus(language: str) -> Corpus:
    family = next(f for f in FAMILIES.values() if f.replies and f.language == language)
    return load_corpus(sample_path(family.name))


@cache
def _sample_text(language: str) -> str:
    splits = sample_corpus(language).splits.values()
    lines = (folded(turn.text) for split in splits for each in split for turn in each.turns)
    return "\n".join(["", *lines, ""])


@cache
def _sample_terms(language: str) -> frozenset[str]:
    """The sample's Latin words, and its pairs of adjacent characters."""
    text = _sample_text(language)
    words = (unit for unit in units(text) if unit.isascii())
    return frozenset([*words, *(a + b for a, b in pairwise(text) if not (a + b).isascii())])


def is_public(phrase: str, language: str) -> bool:
    """Whether the sample has this phrase, and it holds no name, number or sensitive subject."""
    plain = folded(phrase)
    return (
        plain in _sample_text(language)
        and not (_NUMBER.search(plain) or _SENSITIVE.search(plain))
        and not personal_details(plain)
    )


def redact(text: str, language: str) -> str:
    """The text with gaps for its numbers and for words that the sample lacks.

    It is empty if the text is on a sensitive subject, or if less than half of it would remain.
    """
    plain, known = folded(text), _sample_terms(language)
    if f"\n{plain}\n" in _sample_text(language):
        return text
    if _SENSITIVE.search(plain) or personal_details(plain):
        return ""
    tokens = _TOKEN.findall(_NUMBER.sub(_GAP, plain))
    kept = []
    for before, token, after in zip([_GAP, *tokens], tokens, [*tokens[1:], _GAP], strict=False):
        if HAN.match(token):
            # Most characters are in the sample somewhere, so one counts only as part of a pair.
            pairs = [before + token] * bool(HAN.match(before))
            pairs += [token + after] * bool(HAN.match(after))
            public = not known.isdisjoint(pairs) if pairs else token in _sample_text(language)
        else:
            public = not token[0].isalnum() or token in known
        kept.append(token if public else _GAP)
    remainder = "".join(kept)
    if remainder == plain:
        return text
    if 2 * len(units(remainder)) < len(units(plain)):
        return ""
    return re.sub(f"{_GAP}(?: ?{_GAP})+", _GAP, remainder)
