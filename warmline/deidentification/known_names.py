"""Finding names that are already known, in the shorter forms that people also call them by."""

import re
from collections.abc import Iterable, Iterator

from corpora.roles import bare_name, role_word
from warmline.deidentification.chinese_names import TITLE, Span
from warmline.deidentification.english_names import is_everyday, is_never_a_name

# A file may name its participants by what they are, and a list may have a heading.
_NOT_NAMES = re.compile(
    r"(?i)speaker|spk|unknown|guest|first|second|names?|room|person|user|you|me|daughter|son|wife|husband"
    r"|friend|visitor|family|member|social|worker|question|answer|prompt|response|query|reply"
    r"|input|output|instruction|chosen|iphone|ipad|the|and|of|her|him|she|he|they|them"
)
_CHINESE_NOT_NAMES = re.compile(
    rf"{TITLE.pattern}|[姐哥叔伯婶姨嫂]$|^[老小阿](?=.$)|护理员|护工|[说发讲][话言]人|姓名|房间|女儿|儿子|家属"
    "|老伴|爸爸|问题|提问|回[答复]"
)


class KnownNames:
    def __init__(self, names: Iterable[str]) -> None:
        self._forms: set[str] = set()
        for name in map(bare_name, names):
            for word in re.findall(r"[一-鿿]+(?: [一-鿿]\b)*|[A-Za-zÀ-ÿ]{2,}", name):
                if not (role_word(word) or is_never_a_name(word) or _NOT_NAMES.fullmatch(word)):
                    self._forms.update(_forms_of(word.replace(" ", "")))
        self._lengths = {len(form) for form in self._forms}

    def find(self, text: str) -> Iterator[Span]:
        for length in self._lengths:
            for start in range(len(text) - length + 1):
                end = start + length
                if text[start:end] in self._forms and not _splits_latin(text, start, end):
                    yield start, end


def _forms_of(word: str) -> list[str]:
    if not re.match("[一-鿿]", word):
        # Will and Rose are names only with their capitals.
        return [
            word.capitalize(),
            word.upper(),
            *([] if is_everyday(word) else [word.lower(), word]),
        ]
    name = _CHINESE_NOT_NAMES.sub("", word)
    if len(name) == 1:
        return [word] if len(word) > 1 else []
    return [name, name[-2:]] if name else []


def _splits_latin(text: str, start: int, end: int) -> bool:
    return any(re.fullmatch("[A-Za-z]{2}", text[max(0, i - 1) : i + 1]) for i in (start, end))
