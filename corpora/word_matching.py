"""Comparing headings, roles and labels whatever their case, width, spacing or script."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

Value = TypeVar("Value")

# These Traditional and Simplified pairs cover our word lists. OpenCC would be slow to load.
_TRADITIONAL_PAIRS = (
    "對对 話话 編编 號号 會会 說说 發发 內内 語语 療疗 緒绪 標标 籤签 簽签 認认 輪轮 順顺 "
    "長长 來来 訪访 戶户 傾倾 訴诉 聽听 護护 員员 師师 諮咨 詢询 醫医 顧顾 願愿 義义 爺爷 "
    "問问 無无 憶忆 懷怀 舊旧 達达 樂乐 厭厌 惡恶 傷伤 難难 過过 懼惧 驚惊 訝讶 歡欢 愛爱 "
    "興兴 開开 憤愤 氣气 議议 訊讯 資资 饋馈 應应 審审 復复 覆复 類类 別别 場场 記记 錄录 "
    "談谈 時时 間间 點点 題题 備备 註注 參参 與与 講讲 機机 統统 稱称 職职 撫抚 佔占 個个 "
    "組组 頁页 陳陈 齡龄 診诊 斷断 視视 隨随 動动 "
)
_SIMPLIFIED = str.maketrans({pair[0]: pair[1] for pair in _TRADITIONAL_PAIRS.split()})


def simplified(text: str) -> str:
    """Simplify the characters that our word lists use."""
    return text.translate(_SIMPLIFIED)


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """Keep only letters and digits, in one case and script."""
    return re.sub(r"[\W_]+", "", simplified(unicodedata.normalize("NFKC", word).casefold()))


def spellings(words: Mapping[Value, str]) -> dict[str, Value]:
    """Turn ``{value: "its spellings"}`` into a table from each folded spelling to its value."""
    return {fold(word): meaning for meaning, text in words.items() for word in text.split()}


def look_up(word: str, known: Mapping[str, Value]) -> Value | None:
    """Find a word, also when it is glossed in a second language, as in ``Inquiry (询问)``."""
    if (meaning := known.get(fold(word))) is not None:
        return meaning
    parts = re.split(r"[(（/\n]|(?<=[a-z])\s*(?=[一-鿿])|(?<=[一-鿿])\s*(?=[A-Za-z])", word[:80])
    meanings = {known.get(fold(part)) for part in parts if fold(part)}
    return meanings.pop() if len(meanings) == 1 else None
