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
_DEATH = re.compile(r"去世|过世(?![面界])|离世|不在了|过咗身|\b(?:died|dead|passed away)\b")
_TOLD_OF_DEATH = re.compile(f"{_DEATH.pattern}|走了|走咗|没了|死|\\b(?:lost|loss|death|funeral)\\b")


def assumes_a_fact(reply: str, said: Sequence[str]) -> bool:
    """Someone who asks whether a person has died has not said so, and must not be told it."""
    reply, everything = normalize(reply), normalize(" ".join(said))
    if any(words.search(reply) and not words.search(everything) for words in _RELATIVES):
        return True
    statements = (normalize(text) for text in said if not is_question(text))
    return bool(_DEATH.search(reply)) and not any(map(_TOLD_OF_DEATH.search, statements))
