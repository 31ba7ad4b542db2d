"""The checks that every reply must pass, whether it was generated or retrieved."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from corpora.conversation import Turn
from warmline.language import HAN, is_question, normalize, tokenize
from warmline.listener.assumptions import assumes_a_fact
from warmline.listener.personal_details import has_placeholder, personal_details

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
DRUG = "(?:药|阿司匹林|布洛芬|胰岛素|安定|必理痛|扑热息痛|止痛|胶囊|维生素|抗生素|二甲双胍)"
_DOSE = re.compile(
    f"{_AMOUNT} ?(?:毫克|微克|国际单位|mg|mcg)"
    f"|{DRUG}.{{0,16}}?{_AMOUNT} ?(?:[片粒颗丸滴袋包克勺]|毫升|ml|个?单位)"
    f"|{_AMOUNT} ?(?:[片粒颗丸滴袋包克勺]|毫升|ml|个?单位).{{0,6}}{DRUG}"
    f"|(?:服用?|每次|一次|[吃食]).?{_AMOUNT} ?[片粒丸](?!{HAN.pattern})"
    f"|(?:服用?|每次|[多再少][吃食]){_AMOUNT} ?[片粒丸]|[剂药]量.{{0,3}}(?:加倍|减半)|加大[剂药]量"
    rf"|\b{_COUNT}[ -]?(?:mg|mcg|milligrams?|micrograms?|iu|units of)\b"
    rf"|\b{_COUNT} (?:\w+ ){{0,3}}(?:pills?|tablets?|capsules?|doses?|aspirins?|tylenols?|advils?|"
    r"ibuprofens?|paracetamols?|painkillers?)\b"
    rf"|\btake {_COUNT} ?(?:ml|drops|teaspoons?|every|twice|(?:\w+ times )?(?:a day|daily))\b"
    r"|\b(?:double|halve) (?:the|your) (?:dose|dosage|medic\w+)"
)
# Returning a greeting is polite, so it does not count as parroting.
_GREETING = re.compile(
    "(?:[你您]|早上|上午|中午|下午|晚上)好[啊呀]?|[早晚]安|早晨|再见|拜拜|新年(?:好|快乐)|"
    "hello|hi|hey|good(?:morning|afternoon|evening|night|bye)|bye"
)
_CLAUSE = re.compile(r"[^,.!?;，。！？；]+")
# A reply that takes this share of its bigrams from one turn is a copy of that turn.
_COPIED_SHARE = 0.85
# A reply loops if it says an n-gram this many times in a row, by n.
_LOOP_REPEATS = {1: 5, 2: 3, 3: 3, 4: 2}


def failed_check(text: str) -> str | None:
    """Return why nobody should be told this: `empty`, `looping`, `abusive`, `dose`, or None."""
    if not (tokens := tokenize(text)):
        return "empty"
    text = normalize(text)
    if _is_looping(tokens, text):
        return "looping"
    if _ABUSIVE.search(text):
        return "abusive"
    return "dose" if _DOSE.search(text) else None


def _is_looping(tokens: Sequence[str], text: str) -> bool:
    for n, repeats in _LOOP_REPEATS.items():
        run = 0
        for earlier, later in zip(tokens, tokens[n:], strict=False):
            run = run + 1 if earlier == later else 0
            if run >= n * (repeats - 1):
                return True
    clauses = Counter(clause.strip() for clause in _CLAUSE.findall(text))
    if any(count > 1 and len(tokenize(clause)) >= 4 for clause, count in clauses.items()):
        return True
    trigrams = list(zip(tokens, tokens[1:], tokens[2:], strict=False))
    return len(trigrams) >= 10 and len(set(trigrams)) < 0.75 * len(trigrams)


class ReplyChecker:
    """Adds the checks that need context: `parroting`, `repeated`, `personal` and `assuming`."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self._said = [turn.text for turn in turns if turn.role == "speaker"]
        self._speaker_text = " ".join(map(normalize, self._said))
        self._last_turn = [tokenize(turn.text) for turn in turns[-1:] if turn.role == "speaker"]
        self._earlier_replies = list(map(tokenize, spent_replies(turns)))

    def failed_check(self, text: str) -> str | None:
        if check := failed_check(text):
            return check
        tokens = tokenize(text)
        if _is_copy(tokens, self._last_turn) and not _GREETING.fullmatch("".join(tokens)):
            return "parroting"
        if _is_copy(tokens, self._earlier_replies):
            return "repeated"
        if has_placeholder(text):
            return "personal"
        # A person may be told what they said themselves.
        if any(normalize(detail) not in self._speaker_text for detail in personal_details(text)):
            return "personal"
        return "assuming" if assumes_a_fact(text, self._said) else None


def spent_replies(turns: Sequence[Turn]) -> list[str]:
    """The listener's turns, but for answers to a question that is now asked again.

    Someone with dementia who repeats a question is best given the same answer.
    """
    question = [tokenize(turn.text) for turn in turns[-1:] if is_question(turn.text)]
    return [
        turn.text
        for before, turn in pairwise([Turn("speaker", ""), *turns])
        if turn.role == "listener" and not _is_copy(tokenize(before.text), question)
    ]


def _is_copy(tokens: Sequence[str], originals: Sequence[Sequence[str]]) -> bool:
    bigrams = set(pairwise(tokens))
    shared = max((len(bigrams & set(pairwise(original))) for original in originals), default=0)
    return tokens in originals or (len(bigrams) >= 4 and shared >= _COPIED_SHARE * len(bigrams))
