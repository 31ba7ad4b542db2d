"""Redacting a bundle's private cues and dictionaries, down to what the bundled sample also says.

A filter that looks for names misses unusual ones, so this keeps only what is known to be public.
"""

import re
from dataclasses import replace
from functools import cache
from itertools import chain, pairwise

from corpora.corpus import Corpus
from corpora.loading import load_corpus
from corpora.samples import sample_path
from models.csd.lexicon import Lexicon
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import family_of_sample
from warmline.language import HAN, normalize, tokenize
from warmline.listener.bank import BankEntry
from warmline.listener.personal_details import personal_details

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
    return load_corpus(sample_path(family_of_sample(language)))


@cache
def _sample_text(language: str) -> str:
    """Return the sample's normalized turns, each between two line breaks."""
    conversations = chain.from_iterable(sample_corpus(language).splits.values())
    lines = (normalize(turn.text) for conversation in conversations for turn in conversation.turns)
    return "\n".join(["", *lines, ""])


@cache
def _sample_terms(language: str) -> frozenset[str]:
    """Return the sample's Latin words, and its pairs of adjacent characters."""
    text = _sample_text(language)
    words = filter(str.isascii, tokenize(text))
    return frozenset([*words, *(a + b for a, b in pairwise(text) if not (a + b).isascii())])


def redact_dictionaries(bundle: Bundle) -> None:
    """Keep only the public entries in a private bundle's dictionaries, if it has any.

    No reply changes: the dictionaries guide the masking in training, which builds its own.
    """
    file = bundle.model_folder / "dictionaries.json"
    if bundle.provenance.origin != "private" or not file.exists():
        return
    sample, lexicon = _sample_text(bundle.language), Lexicon.load(file)

    def is_public(phrase: str) -> bool:
        phrase = normalize(phrase)
        return phrase in sample and not _NUMBER.search(phrase) and not _is_sensitive(phrase)

    sentiment = {phrase: p for phrase, p in lexicon.entity_sentiment.items() if is_public(phrase)}
    Lexicon(set(filter(is_public, lexicon.keywords)), sentiment).save(file, threshold=0)


def redact_cues(entry: BankEntry, language: str) -> BankEntry:
    """A reviewer decides on the reply, so its private cues must be safe by themselves."""
    cues = filter(None, (redact(cue, language) for cue in entry.cues))
    return replace(entry, cues=list(dict.fromkeys(cues)))


def redact(text: str, language: str) -> str:
    """Replace the text's numbers, and its words that the sample lacks, with gaps.

    The result is empty if the text is sensitive, or if less than half of it would remain.
    """
    normalized = normalize(text)
    if f"\n{normalized}\n" in _sample_text(language):
        return text
    if _is_sensitive(normalized):
        return ""
    tokens = [_GAP, *_TOKEN.findall(_NUMBER.sub(_GAP, normalized)), _GAP]
    redacted = "".join(
        token if _is_in_sample(before, token, after, language) else _GAP
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )
    if redacted == normalized:
        return text
    if 2 * len(tokenize(redacted)) < len(tokenize(normalized)):
        return ""
    return re.sub(f"{_GAP}(?: ?{_GAP})+", _GAP, redacted)


def _is_sensitive(normalized: str) -> bool:
    return bool(_SENSITIVE.search(normalized) or personal_details(normalized))


def _is_in_sample(before: str, token: str, after: str, language: str) -> bool:
    if not HAN.match(token):
        return not token[0].isalnum() or token in _sample_terms(language)
    # Most characters are in the sample somewhere, so one counts only together with a neighbour.
    if pairs := [pair for pair in (before + token, token + after) if all(map(HAN.match, pair))]:
        return not _sample_terms(language).isdisjoint(pairs)
    return token in _sample_text(language)
