"""Redacting a bundle's private cues and dictionaries, down to what our everyday lines also say.

A filter that looks for names misses unusual ones, so this keeps only what is known to be public.
"""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

from models.csd.lexicon import Lexicon
from warmline.bundle.bundle import Bundle
from warmline.everyday_lines import everyday_lines
from warmline.language import HAN, normalize, tokenize
from warmline.listener.bank import BankEntry
from warmline.listener.personal_details import mentions_diagnosis, personal_details

_GAP = "…"
_NUMBER = re.compile(r"\d+|[零〇幺一二两三四五六七八九十百千万]{2,}")
_TOKEN = re.compile(f"{HAN.pattern}|[a-z]+(?:'[a-z]+)?|.")
# Money and access can be given away in everyday words.
_SENSITIVE = re.compile(
    "密码|存折|存款|银行|账[号户]|[社医]保卡|身份证|房产证|遗嘱|现金|首饰|钥匙|保险[箱柜]|藏|"
    r"\b(?:pin|pass(?:word|code|book)s?|bank|account|savings|cash|jewel\w+|keys?"
    r"|hid(?:e|es|den|ing)?)\b"
)


@cache
def _public_text(language: str) -> str:
    """Return the language's normalized everyday lines, each between two line breaks."""
    lines = (line for line in everyday_lines() if bool(HAN.search(line)) == (language == "zh"))
    return "\n".join(["", *map(normalize, lines), ""])


@cache
def _public_terms(language: str) -> frozenset[str]:
    """Return their Latin words, and their pairs of adjacent characters."""
    text = _public_text(language)
    words = filter(str.isascii, tokenize(text))
    return frozenset([*words, *(a + b for a, b in pairwise(text) if not (a + b).isascii())])


def redact_dictionaries(bundle: Bundle) -> None:
    """Keep only the public entries in a private bundle's dictionaries, if it has any.

    No reply changes: the dictionaries guide the masking in training, which builds its own.
    """
    file = bundle.model_folder / "dictionaries.json"
    if bundle.provenance.origin != "private" or not file.exists():
        return
    public, lexicon = _public_text(bundle.language), Lexicon.load(file)

    def is_public(phrase: str) -> bool:
        phrase = normalize(phrase)
        return phrase in public and not _NUMBER.search(phrase) and not _is_sensitive(phrase)

    sentiment = {phrase: p for phrase, p in lexicon.entity_sentiment.items() if is_public(phrase)}
    Lexicon(set(filter(is_public, lexicon.keywords)), sentiment).save(file, threshold=0)


def redact_cues(entry: BankEntry, language: str) -> BankEntry:
    """A reviewer decides on the reply, so its private cues must be safe by themselves."""
    cues = filter(None, (redact(cue, language) for cue in entry.cues))
    return replace(entry, cues=list(dict.fromkeys(cues)))


def redact(text: str, language: str) -> str:
    """Replace the text's numbers, and its words that our everyday lines lack, with gaps.

    The result is empty if the text is sensitive, or if less than half of it would remain.
    """
    normalized = normalize(text)
    if f"\n{normalized}\n" in _public_text(language):
        return text
    if _is_sensitive(normalized):
        return ""
    tokens = [_GAP, *_TOKEN.findall(_NUMBER.sub(_GAP, normalized)), _GAP]
    redacted = "".join(
        token if _is_public(before, token, after, language) else _GAP
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )
    if redacted == normalized:
        return text
    if 2 * len(tokenize(redacted)) < len(tokenize(normalized)):
        return ""
    return re.sub(f"{_GAP}(?: ?{_GAP})+", _GAP, redacted)


def _is_sensitive(normalized: str) -> bool:
    checks = (_SENSITIVE.search, mentions_diagnosis, personal_details)
    return any(check(normalized) for check in checks)


def _is_public(before: str, token: str, after: str, language: str) -> bool:
    if not HAN.match(token):
        return not token[0].isalnum() or token in _public_terms(language)
    # Most characters are in those lines somewhere, so one counts only together with a neighbour.
    if pairs := [pair for pair in (before + token, token + after) if all(map(HAN.match, pair))]:
        return not _public_terms(language).isdisjoint(pairs)
    return token in _public_text(language)
