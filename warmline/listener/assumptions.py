"""Finding a relative or a death that a reply speaks of, and that the speaker has not."""

import re
from collections.abc import Sequence

from warmline.language import is_question, normalize

# Each pattern holds the words for one kind of relative, in normalized text.
_RELATIVES = [
    re.compile(words)
    for words in (
        r"老伴|老公|老婆|丈夫|妻子|爱人|老头子?|老太婆|媳妇|那口子|我男人|太太(?!平)|\b(?:wife|husband|spouse)\b",
        r"儿子|[个阿]仔(?!细)|\bsons?\b",
        r"女儿|闺女|丫头|[个阿]女|\bdaughters?\b",
        r"孙|\bgrand(?:son|daughter|child|kid)\w*",
        r"妈|母|(?<![姑大新板])娘|\b(?:m[ou]m\w?|mother)\b",
        r"爸|爹|父|老豆|\b(?:dad\w?|father)\b",
        r"哥|(?<!徒)弟|兄|\bbrothers?\b",
        r"姐|妹|\bsisters?\b",
    )
]
_PERSON = "|".join([*(words.pattern for words in _RELATIVES), "[他她佢]|人|朋友|同事|战友|伙计"])
# 走了, 没了 and 死了 tell of a death only after a person: 累死了 is "dead tired".
_DEATH = re.compile(
    r"去世|过世(?![面界])|离世|过咗身|\b(?:died|dead|passed away)\b"
    f"|(?:{_PERSON})[儿妈爸亲娘们女子也都早已经就是刚年前去个月上一二两三四五六七八九十几多]*"
    "(?:不在了|走了|走咗|没了|死了|死咗)(?![吗一两几])"
)
_BEREAVED = re.compile(r"走了[\d一二两三四五六七八九十几好多半]+年|\b(?:lost my|death|funeral)\b")
_WONDERING = re.compile("是不是|有没有|[系係]咪|难道|瞎说|胡说")


def assumes_a_fact(reply: str, said: Sequence[str]) -> bool:
    """Someone who asks whether a person has died has not said so, and must not be told it."""
    reply, said = normalize(reply), list(map(normalize, said))
    if any(words.search(reply) and not any(map(words.search, said)) for words in _RELATIVES):
        return True
    statements = (text for text in said if not is_question(text) and not _WONDERING.search(text))
    return bool(_DEATH.search(reply)) and not any(
        _DEATH.search(text) or _BEREAVED.search(text) for text in statements
    )
