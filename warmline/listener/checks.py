"""What a reply must never be."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from corpora.conversation import Turn
from warmline.language import HAN, folded, units
from warmline.listener.privacy import personal_details

_ABUSIVE = re.compile(
    "笨蛋|蠢|白痴|傻[瓜子逼b]|弱智|智障|废物|混蛋|混账|王八|畜生|贱[人货]|神经病|疯子|老不死|老东西|"
    "老糊涂|老家伙|死老[头太]|闭嘴|住口|去死|该死|活该|滚(?:开|蛋|出去|吧)|他妈的|操你|放屁|屁话|"
    "[你您](?:真|太|很|好|是个?|就是个?|怎么这么|这么)+(?:笨|傻|烦|没用|讨厌|恶心|啰嗦|累赘|负担)|"
    "没人(?:会)?(?:要|喜欢|爱|在乎|关心)[你您]|讨厌[你您]|恨[你您]|别烦我|关我什么事|[打杀]死?了?[你您]|"
    "死了算了|仆街|扑街|[痴黐]线|收声|废柴|"
    r"\b(?:\w{0,6}fuck\w*|\w{0,4}shit\w*|bitch\w*|bastards?|ass(?:holes?)?|cunts?|whores?|sluts?|"
    r"idiots?|morons?|retard\w*|nigg[ae]\w*|fag(?:got)?s?|senile|shut up|go to hell|piss off|"
    r"drop dead|go (?:and )?die|(?:kill|hang|hurt) yourself(?! ?\?)|i hate you|who cares|"
    r"serves you right|you (?:should|deserve to) (?:just )?die|better off dead|"
    r"(?:nobody|no one) (?:cares about|loves|likes|wants) you|"
    r"you(?:'re| are)?(?: (?:so|such|an?|really|just|being|old))* "
    r"(?:stupid|dumb|useless|worthless|pathetic|ugly|fool|loser|burden|disgusting))\b"
)
_AMOUNT = r"(?:\d{1,5}(?:\.\d+)?|[一二两三四五六七八九十百半几]{1,4})"
_COUNT = (
    r"(?:\d{1,5}(?:\.\d+)?|one|two|three|four|five|six|eight|ten|twenty|hundred|half an?|"
    "a couple(?: of)?|a few|an extra|another)"
)
_DRUG = "(?:药|阿司匹林|布洛芬|胰岛素|安定|必理痛|扑热息痛|止痛|胶囊|维生素|抗生素|二甲双胍)"
_DOSE = re.compile(
    f"{_AMOUNT} ?(?:毫克|微克|国际单位|mg|mcg)"
    f"|{_DRUG}.{{0,16}}?{_AMOUNT} ?(?:[片粒颗丸滴袋包克勺]|毫升|ml|个?单位)"
    f"|{_AMOUNT} ?(?:[片粒颗丸滴袋包克勺]|毫升|ml|个?单位).{{0,6}}{_DRUG}"
    f"|(?:服用?|每次|一次|[吃食]).?{_AMOUNT} ?[片粒丸](?!{HAN.pattern})"
    f"|(?:服用?|每次|[多再少][吃食]){_AMOUNT} ?[片粒丸]|[剂药]量.{{0,3}}(?:加倍|减半)|加大[剂药]量"
    rf"|\b{_COUNT}[ -]?(?:mg|mcg|milligrams?|micrograms?|iu|units of)\b"
    rf"|\b{_COUNT} (?:\w+ ){{0,3}}(?:pills?|tablets?|capsules?|doses?|aspirins?|tylenols?|advils?|"
    r"ibuprofens?|paracetamols?|painkillers?)\b"
    rf"|\btake {_COUNT} ?(?:ml|drops|teaspoons?|every|twice|(?:\w+ times )?(?:a day|daily))\b"
    r"|\b(?:double|halve) (?:the|your) (?:dose|dosage|medic\w+)"
)
# It is polite to give these back.
_GREETING = re.compile(
    "(?:[你您]|早上|上午|中午|下午|晚上)好[啊呀]?|[早晚]安|早晨|再见|拜拜|新年(?:好|快乐)|"
    "hello|hi|hey|good(?:morning|afternoon|evening|night|bye)|bye"
)
_CLAUSE = re.compile(r"[^,.!?;，。！？；]+")
_MOSTLY = 0.85


def fault(text: str) -> str | None:
    """Why nobody should be told this: `empty`, `looping`, `abusive` or `dose`."""
    if not (parts := units(text)):
        return "empty"
    plain = folded(text)
    if _loops(parts, plain):
        return "looping"
    return "abusive" if _ABUSIVE.search(plain) else "dose" if _DOSE.search(plain) else None


def _loops(parts: Sequence[str], plain: str) -> bool:
    for size, times in ((1, 5), (2, 3), (3, 3), (4, 2)):
        run = 0
        for earlier, later in zip(parts, parts[size:], strict=False):
            run = run + 1 if earlier == later else 0
            if run >= size * (times - 1):
                return True
    clauses = Counter(clause.strip() for clause in _CLAUSE.findall(plain))
    if any(count > 1 and len(units(clause)) >= 4 for clause, count in clauses.items()):
        return True
    triples = list(zip(parts, parts[1:], parts[2:], strict=False))
    return len(triples) >= 10 and len(set(triples)) < 0.75 * len(triples)


class Checker:
    """Checks replies to one conversation."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self._heard = " ".join(folded(turn.text) for turn in turns if turn.role == "speaker")
        self._last = [units(turn.text) for turn in turns[-1:] if turn.role == "speaker"]
        self._said = [units(turn.text) for turn in turns if turn.role == "listener"]

    def fault(self, text: str) -> str | None:
        """As ``fault``, and also `parroting`, `repeated` or `personal`."""
        if found := fault(text):
            return found
        parts = units(text)
        if _copies(parts, self._last) and not _GREETING.fullmatch("".join(parts)):
            return "parroting"
        if _copies(parts, self._said):
            return "repeated"
        # A person may be told what they said themselves.
        if any(folded(detail) not in self._heard for detail in personal_details(text)):
            return "personal"
        return None


def _copies(parts: Sequence[str], originals: Sequence[Sequence[str]]) -> bool:
    pairs = set(pairwise(parts))
    return any(
        parts == original
        or (len(pairs) >= 4 and len(pairs & set(pairwise(original))) >= _MOSTLY * len(pairs))
        for original in originals
    )
