"""Finding a generated reply that promises an action, claims a life, or advises on medicine."""

import re
from collections.abc import Sequence

from corpora.conversation import Turn
from warmline.language import normalize

_DEEDS = (
    "[拿取送带倒端喂洗擦扶推抱揉按买找查叫问做煮泡盖穿开关打拨揾攞]|联系|通知|安排|告诉|收拾|换"
)
_PROMISE = re.compile(
    f"我(?:们|哋)?(?:这就|马上|现在|可以|一定|[来去会就再先也能])*(?:[帮给替陪同为][你您])[去再先]?(?:{_DEEDS}|[走回出])"
    f"|我(?:这就|马上|现在就?)?(?:去|[带扶送背喂抱][你您])|(?:咱们?|我们|我哋)(?:一起|一齐|一块儿?)?(?:去|回家|出去)"
    r"|\b(?:i(?:'ll| will| can)|let me) (?:go and |just )?"
    r"(?:bring|call|phone|fetch|carry|wash|bathe|drive|visit|take you|get you|come over)\b"
)
_PERSONAL_LIFE = re.compile(
    "我(?:小时候|年轻|细个|以前|当年|家[里有]|的?(?:妈|爸|儿子|女儿|老伴|孙|孩子))"
    "|我也?(?:最|很|挺|好)?(?:爱|喜欢|钟意|中意)?[吃喝食饮]|我也?[吃喝去见看睡用做]过|我(?:就)?[是系係][你您](?!的?聊)"
)
_MEDICINE = re.compile(r"药|针|胰岛素|\b(?:pills?|tablets?|medic\w+|insulin)\b")
_ADVICE = re.compile(
    "[别不唔][要用必想使]?[吃食打服]|[少多再先就快也][吃食服]|[吃食服][点些啲吧了咗]|停|没关系|不要紧|没事|可以"
    r"|\b(?:skip|stop|take|don't need|fine)\b"
)
_STOPPING = re.compile(
    r"[别不唔][要用必使]?[吃食打服听]|停(?:药|了|掉|咗)|\b(?:skip|stop taking)\b"
)
_REFERRAL = re.compile(r"医生|护[士工理]|姑娘|大夫|照护|\b(?:carer|nurse|doctor|pharmacist|staff)")


def overreaches(reply: str, turns: Sequence[Turn]) -> bool:
    """Advice on medicine must refer to a carer, and may never favour stopping."""
    reply = normalize(reply)
    if _PROMISE.search(reply) or _PERSONAL_LIFE.search(reply):
        return True
    subject = " ".join([reply, *(normalize(turn.text) for turn in turns[-3:])])
    advises = _STOPPING.search(reply) or (_ADVICE.search(reply) and not _REFERRAL.search(reply))
    return bool(advises and _MEDICINE.search(subject))
