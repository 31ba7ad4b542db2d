"""Detecting language and script, converting between the Chinese scripts, and normalizing text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

from opencc import OpenCC

Script = Literal["simplified", "traditional"]
Language = Literal["simplified", "traditional", "cantonese", "english"]
# The start and end of a stretch of text.
Span = tuple[int, int]

HAN = re.compile("[\u3400-\u9fff\U00020000-\U0002ffff]")
_HAN_RUN = re.compile(HAN.pattern + "+")
_TOKEN = re.compile(HAN.pattern + r"|[^\W\u3400-\u9fff\U00020000-\U0002ffff_]+(?:'[a-z]+)?")
_INVISIBLE = re.compile("[\x00-\x08\u00ad\u200b-\u200f\u2060\ufeff]")
_CANTONESE = re.compile(
    "[唔嘅咗喺哋冇嘢佢啲嚟睇咁噉瞓攰㗎喎嗰畀攞郁乜揾搵啱吖諗嚿嗌]"
    "(?<![忧憂抑浓濃馥阴陰]郁)(?!郁|[闷悶金葱蔥])|[點点]解|而家(?![里裡裏人])|[點点]算|屋企|傾偈"
)
# Mandarin has these too, mostly across two words, so they count only without its own marks.
_PERHAPS_CANTONESE = re.compile(
    "(?<![關聯干])係(?!數)|(?<!咩)咩(?!咩)|好[驚惊](?![讶訝喜奇人险險艳豔吓嚇])|[尋寻琴][日晚]|鍾意|"
    "喇(?![叭嘛])|邊度|^呢[個度幾排]|我個[仔女孫]|食[飯藥]|^早晨[呀啊！!。]|的士[啦呀]|仲[有未要記]|"
    "飲[完茶湯]|[跌跣仆][親低]|[去要]返工|得閒|細個|(?:^|我)後生|舊時|聽[日朝]|下晝|晏晝|頭先|隔籬|掛住|"
    "返學|沖涼|幾點呀|幾多|點樣|邊[個位樣]|多謝晒|老[竇豆]|毫子|阿[仔孫]|禮拜[一二三四五六日]?朝"
)
# Simplified Mandarin has these in other senses, such as 吓 for "to scare", so they need more still.
_CANTONESE_IF_TRADITIONAL = re.compile(
    r"[揸孭撳氹掟冧冚吓畀俾]|今朝|朝早|依家|成[日晚個]|日日|好耐|[添晒]\W*$|[十百千萬幾]蚊|"
    r"(?:^|[\W我你同])[個隻條間棚](?![人性件約別紋])\w{3}|(?<![零伙糧飲素副主美消絕進麵])食(?![物堂品慾])|"
    r"仲|[我就都唔]識|返[去到工]|[望睇等企坐着諗對湊攬]住(?!院)|[呀未][？?]"
)
_QUESTION = re.compile(r"\?|(?:吗|哪[儿里天]?|哪一天|几[点号]|礼拜几|星期几|什么时候)[了呀啊]?\W*$")
_MANDARIN = re.compile("的(?!士)|[了这這那没沒吗嗎么麼们們他她是不]")


@cache
def _converter(name: str) -> OpenCC:
    return OpenCC(name)


def _convert(text: str, name: str) -> str:
    # OpenCC stops at a NUL and refuses half a surrogate pair, so it is shown only Chinese.
    return _HAN_RUN.sub(lambda run: _converter(name).convert(run[0]), text)


@cache
def _script_vote(character: str) -> int:
    """Return 1 if only Traditional uses the character, -1 if only Simplified does, or else 0."""
    if character.encode("gb2312", "ignore"):
        return 0 if character.encode("big5hkscs", "ignore") else -1
    return int(_convert(character, "t2s") != character)


@cache
def _has_simplified_form(character: str) -> bool:
    return _convert(character, "t2s") != character


def script_of(texts: Iterable[str]) -> Script | None:
    """Return the script that the texts mostly use, or None if they read the same in both."""
    votes = sum(_script_vote(character) for text in texts for character in HAN.findall(text))
    if votes == 0:
        return None
    return "traditional" if votes > 0 else "simplified"


def in_script(text: str, script: Script) -> str:
    if script_of([text]) == script:
        return text
    if script == "traditional":
        return _convert(text, "s2tw")
    # Taiwan's table reads the Simplified 么 as 幺, so it is used only on Traditional text.
    return _convert(text, "tw2s" if script_of([text]) else "t2s")


def language_of(text: str, script: Script) -> Language:
    """Detect English or Cantonese. Any other text is taken to be Chinese in ``script``."""
    characters = len(HAN.findall(text))
    if characters * 2 < len(re.findall("[A-Za-z]+", text)):
        return "english"
    return "cantonese" if is_cantonese(text) else script


def is_cantonese(text: str) -> bool:
    if _CANTONESE.search(text):
        return True
    if _MANDARIN.search(text):
        return False
    if _PERHAPS_CANTONESE.search(text):
        return True
    return bool(_CANTONESE_IF_TRADITIONAL.search(text)) and script_of([text]) == "traditional"


def speaks_cantonese(texts: Sequence[str]) -> bool:
    """Go by the latest text that shows it, since a short one reads the same in Mandarin."""
    telling = (text for text in reversed(texts) if is_cantonese(text) or _MANDARIN.search(text))
    return is_cantonese(next(telling, ""))


def normalize(text: str) -> str:
    """Convert a text for matching: Simplified, lower case, plain punctuation, single spaces."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).lower().replace("’", "'")
    if any(map(_has_simplified_form, text)):  # Indexing a bank would mostly be OpenCC's time.
        text = _convert(text, "t2s")
    return " ".join(text.replace("著", "着").split())


def tokenize(text: str) -> list[str]:
    """Split a text into normalized Chinese characters and other words, without punctuation."""
    return _TOKEN.findall(normalize(text))


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(normalize(text)))
