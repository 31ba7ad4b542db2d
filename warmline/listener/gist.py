"""Saying a few of the speaker's own words back, in a reply that has a slot for them.

No bank has a reply for every subject, but the speaker's words name theirs. A network proposes
stretches of the turn, and the rules here refuse those that would mislead or hurt.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from warmline.activities.reflection import retell
from warmline.language import normalize
from warmline.listener.bank import SLOT
from warmline.listener.checks import DRUG, failed_check

_OPENING = f"{SLOT}，"
_PAUSE = re.compile(r"[，。！？；：…,.!?;:\s]+")
_PLAIN_WORDS = re.compile(r"(?:[\w，、]|《\w+》|“\w+”|「\w+」){3,}")
# Retelling would garble foreign words, 5:30, a title's "I" and a question that is then answered.
_GARBLED = re.compile(r"[a-z?]|\d\W\d|[《“「][^》”」]*我|我[国军党]")
# Cut off from these, words change their sense: a denial or a doubt in their own clause, an "if" or
# a "she says" before it, and a "but" after it.
_GOVERNS = re.compile("[不没别未唔冇甭咪怕说话骂赖梦假]|差点|以为|怀疑")
_GOVERNS_LATER = re.compile(r"要是|如果|万一|假如|[说话骂讲]我|[说话骂问讲喊]\W+$")
_TAKES_BACK = re.compile(r"\w{0,2}(?:\?\W*[没不冇唔]|\W+(?:不过|可|但|谁知|哪知|点知|结果))")
# The listener would seem to agree with these, or with 咱 ("we") to have been there.
_NEVER_SAID_BACK = re.compile(
    "[死咱侬傻笨蠢丑脏臭疯]|阿拉|[没冇]用|不中用|没出息|拖累|累赘|负担|包袱|废|糊涂|痴呆|丢[人脸]|"
    "添[乱麻]|多余|[讨招][人嫌]|嫌[弃我]|[不唔]要我|[没冇]人要|怪我|我害|对[不唔][起住]|一无是处|老嘢|"
    "报应|造孽|活[着够该]|白活|入土"
)
# A stance takes no notice of the subject, so it would cheer "I have stopped my pills". And a page
# may read a reply aloud to the room.
_DELICATE = re.compile(
    f"(?<![山火炸芍]){DRUG}|打针|安眠|降[压糖]|绝食|[不唔][吃食喝饮][饭水]|冤枉|造谣|密码|"
    r"[\d零一二三四五六七八九]{6}"
)


class Gist(NamedTuple):
    """Where the words to say back stand in the speaker's turn."""

    start: int
    end: int
    confidence: float

    def retold(self, text: str, cantonese: bool = False) -> str:
        """Return the words with "I" turned into "you", or nothing if that would garble them."""
        words = _PAUSE.sub("，", text[self.start : self.end]).strip("，")
        retold = retell(words, "yue" if cantonese else "zh")
        return retold if retold and _PLAIN_WORDS.fullmatch(retold) else ""


def first_safe_gist(said: Sequence[str], proposals: Iterable[Gist]) -> Gist | None:
    """Return the first of the stretches of the speaker's last turn that may be said back."""
    if _DELICATE.search(normalize(" ".join(said))):
        return None
    return next((gist for gist in proposals if _may_say_back(gist, said[-1])), None)


def _may_say_back(gist: Gist, text: str) -> bool:
    before, words, after = map(
        normalize, (text[: gist.start], text[gist.start : gist.end], text[gist.end :])
    )
    rest_of_clauses = _PAUSE.split(before)[-1] + _PAUSE.split(after)[0]
    return not (
        _GOVERNS.search(rest_of_clauses)
        or _GOVERNS_LATER.search(before)
        or _TAKES_BACK.match(after)
        or _GARBLED.search(words)
        or _NEVER_SAID_BACK.search(words)
        or failed_check(gist.retold(text))
    )


def needs_gist(reply: str) -> bool:
    """A reply that only opens with the speaker's words can do without them."""
    return SLOT in reply.removeprefix(_OPENING)


def with_words(reply: str, words: str) -> str:
    return reply.replace(SLOT, words) if words else reply.removeprefix(_OPENING)
