"""Reading a short answer together with the question before it.

"Yes" to "Have you fallen?" is restated as "i have fallen", and then read like any other turn.
"""

import re

from warmline.alerts.rules import pattern
from warmline.language import tokenize

_LAST_QUESTION = re.compile(r"([^.!?;]*)(?:\?[^?]*|吗\.?)$")
_QUESTION_CHARACTERS = 300
# An open question's answer is short, or else it says enough by itself.
_SHORT_ANSWER_TOKENS = 6
_CHINESE_OPEN = re.compile("哪[儿里]|边度|什么地方|多少[片粒颗]?|几多?[片粒颗]")
_ENGLISH_OPEN = re.compile(r"\b(?:where|how many|how much)\b")
_NOT_YES_OR_NO = re.compile(r"(?:which|what|who|why|when|if)\b")
_ABILITY = re.compile(r"能|可以|(?<=[起站爬喘动])得|(?<=\bi can)\b")
_RECOVERY = re.compile(r"止[住到]|好[些点啲]|\b(?:stopped|(?:any )?better)\b")
_DENIAL = re.compile(r"[不没唔冇未]|\b(?:no|not|never)\b|n't")
_AS_STATEMENT = [
    (re.compile(question), statement)
    for question, statement in (
        ("是不是|有没有|有冇|系咪|系唔系|会不会|是否|未?[吗吧呢呀啊]$|未$", ""),
        ("(.)[不唔]\\1", r"\1"),
        ("[您你妳]是?", "我"),
        (r"\bare you\b", "i am"),
        (r"\b(have|can) you\b", r"i \1"),
        (r"\bdid you fall\b", "i fell"),
        (r"\b(?:did|do) you\b", "i"),
        (r"^(?:did|does|is|has) ", ""),
        (r"\byour", "my"),
        (r"\byou$", "me"),
        (r"\byou\b", "i"),
    )
]


def restated(answer: str, before: str) -> str:
    """Return what an answer says about the question in ``before``, if anything. Both are clean."""
    if not (question := _LAST_QUESTION.search(before[-_QUESTION_CHARACTERS:])):
        return ""
    statement = question[1].strip()
    for asking, stating in _AS_STATEMENT:
        statement = asking.sub(stating, statement)
    if _CHINESE_OPEN.search(statement) or _ENGLISH_OPEN.search(statement):
        if len(tokenize(answer)) > _SHORT_ANSWER_TOKENS or _DENIAL.search(answer):
            return ""
        answer = answer.rstrip(".!")
        # Chinese puts the answer where the question word stood.
        filled = _CHINESE_OPEN.sub(lambda _: answer, statement)
        return filled if filled != statement else f"{_ENGLISH_OPEN.sub('', statement)} {answer}"
    if _NOT_YES_OR_NO.match(statement):
        return ""
    is_refusal = pattern("refusing").match(answer)
    # To "Has the bleeding stopped?", only a no tells of an emergency.
    if recovery := _RECOVERY.search(statement):
        denial = "not " if recovery[0].isascii() else "没"
        return statement.replace(recovery[0], denial + recovery[0]) if is_refusal else ""
    if is_refusal:
        unable, count = _ABILITY.subn(lambda able: "不" + able[0] if able[0] else "'t", statement)
        return unable.replace("不得", "不") if count else ""
    if agreement := pattern("agreeing").match(answer):
        return statement + answer[agreement.end() :]
    # Chinese also agrees by repeating the question's verb: 摔跤了吗？摔了。
    verb = re.split("[,.!了过咗呀啊]", answer)[0]
    repeats_verb = verb and not verb.isascii() and verb in statement and not _DENIAL.search(verb)
    return statement if repeats_verb else ""
