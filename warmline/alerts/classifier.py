"""A second way to notice an alert: a logistic regression over example phrases.

Rules miss wordings that nobody foresaw. This catches some of them, from the words that they share
with `alert_examples.txt`. It is fitted when first used, so there are no weights to ship.
"""

import re
from functools import cache
from importlib.resources import files

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from corpora.reading import read_conversations
from corpora.samples import sample_path
from warmline.language import folded
from warmline.listener.search import TfIdf, terms

# Chosen on public corpora's validation splits, to keep all alerts under 1% of utterances.
THRESHOLD = 0.25
_SENTENCE = re.compile("[^.!?;]+")
# A few alarming words would be lost in a sentence longer than this, so it is read by clauses.
_LONG_SENTENCE = 500
_CLAUSE = re.compile("[^,]{1,60}(?![a-z])")
# Terms that match nothing, so that a fragment such as "I wish" is weak evidence.
_BALLAST = [f"<{number}>" for number in range(4)]
# A sentence is weighed only if it has a word of life, death, the body or medicine.
GRAVE = re.compile(
    "[死命药毒绳刀血胸吐晕昏摔跌倒栽跣撞磕喘唞憋噎哽麻痹瘫歪醒]|活[着不下得在到了]|生存|做人|世[界上]|"
    "消失|解脱|结束|了[结断]|跳[下落出]|[炭割吞]|心[脏口跳慌]|呼吸|[口上透吸断咽条]气|[半一]边|"
    "地[上下板]|知觉|意识|反应|[动郁][不唔][了到]|不[能会]动|[起站爬][不唔]|[冇没无]力|使不上|"
    "[讲说]不[出清]|含糊|不行了|[就先齐了我己]走|走[先的]|[伤烫]自己|睡过去|见老伴|明天的太阳|包袱|眼[睛再]|"
    "胰岛素|突然|[回答]应|落地|个心|开水"
    r"|\b(?:die[ds]?|dying|dead|death|alive|live|living|life|myself|end(?:ing)?|burden|wake|woken|"
    r"disappear|come back|last week|eyes|slid|"
    r"rope|gun|razor|wrists?|pills?|tablets?|painkillers?|medic\w+|insulin|dose|"
    r"swallowed|chest|heart|breath\w*|air|blood|bleed\w*|fall(?:en)?|fell|floor|stairs|landed|"
    r"toppled|hip|head|face|arms?|legs?|numb|speech|pain|dizzy|faint|slumped|throat|doctor)\b"
)
# "To death", as in 累死了, "dead tired".
_INTENSIFIER = re.compile(
    "(?<=[饿累忙厌咸辣热冷冻烦困急吓气笑渴挤吵闷羡慕丑臭撑心兴聊])到?死(?!算|拉倒|自己)|该死|(?<=心疼)死"
)


def examples() -> list[tuple[str, str]]:
    """Each phrase's kind of alert, or `none`, and its text."""
    lines = (files(__package__) / "alert_examples.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.partition("\t") for line in lines if not line.startswith("#"))
    return [(kind, text) for kind, _, text in rows]


class Likeness:
    def __init__(self) -> None:
        # So an edit to a sample moves the alerts: run benchmarks/listener_alerts.py after one.
        ordinary = [
            ("none", turn.text)
            for family in ("csd", "dcks")
            for conversation in read_conversations(sample_path(family)).conversations
            for turn in conversation.turns
        ]
        kinds, texts = zip(*examples(), *ordinary, strict=True)
        documents = [terms(_plain(text)) for text in texts]
        self._tfidf = TfIdf(documents)
        self._model = LogisticRegression(C=30, max_iter=200)
        self._model.fit(self._vectors(documents), kinds)

    def alarming(self, text: str) -> list[tuple[str, str]]:
        """The alarming sentences of folded ``text``, worst first, each with its likelier kind."""
        sentences = [
            part
            for each in _SENTENCE.findall(_INTENSIFIER.sub("", text))
            for part in (_CLAUSE.findall(each) if len(each) > _LONG_SENTENCE else [each])
        ]
        if not (grave := [each for each in dict.fromkeys(sentences) if GRAVE.search(each)]):
            return []
        is_alert = self._model.classes_ != "none"
        kinds = self._model.classes_[is_alert]
        chances = self._model.predict_proba(self._vectors([*map(terms, grave)]))[:, is_alert]
        return [
            (grave[at], str(kinds[chances[at].argmax()]))
            for at in np.argsort(-chances.sum(1))
            if chances[at].sum() >= THRESHOLD
        ]

    def _vectors(self, documents: list[list[str]]) -> csr_array:
        return self._tfidf.vectors([[*document, *_BALLAST] for document in documents])


def _plain(text: str) -> str:
    return _INTENSIFIER.sub("", folded(text))


@cache
def likeness() -> Likeness:
    return Likeness()
