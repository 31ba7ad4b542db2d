"""A logistic regression that catches some of the wordings that the alert rules miss.

It is fitted on `alert_examples.txt` when it is first used, so there are no weights to ship.
"""

import re
from functools import cache
from importlib.resources import files

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from warmline.everyday_lines import everyday_lines
from warmline.language import normalize
from warmline.tfidf import TfIdf, terms

# This keeps all alerts under 1% of the utterances in public corpora's validation splits.
_THRESHOLD = 0.25
_SENTENCE = re.compile("[^.!?;]+")
# A few alarming words would be lost in a sentence longer than this, so it is split into clauses.
_LONG_SENTENCE = 500
_CLAUSE = re.compile("[^,]{1,60}(?![a-z])")
# These terms match nothing. They shorten the vector of a fragment such as "I wish".
_PADDING_TERMS = [f"<{number}>" for number in range(4)]
# A sentence is classified only if it has a word about life, death, the body or medicine.
RISK_WORD = re.compile(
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
# 死 ("to death") is often only an intensifier, as in 累死了, "dead tired".
_INTENSIFIER = re.compile(
    "(?<=[饿累忙厌咸辣热冷冻烦困急吓气笑渴挤吵闷羡慕丑臭撑心兴聊])到?死(?!算|拉倒|自己)|该死|(?<=心疼)死"
)


def read_examples() -> list[tuple[str, str]]:
    """Return each example's kind of alert, or `none`, and its text."""
    lines = (files(__package__) / "alert_examples.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.partition("\t") for line in lines if not line.startswith("#"))
    return [(kind, text) for kind, _, text in rows]


class AlertClassifier:
    def __init__(self) -> None:
        negatives = [("none", text) for text in everyday_lines()]
        kinds, texts = zip(*read_examples(), *negatives, strict=True)
        documents = [terms(_INTENSIFIER.sub("", normalize(text))) for text in texts]
        self._tfidf = TfIdf(documents)
        self._model = LogisticRegression(C=30, max_iter=200).fit(self._vectors(documents), kinds)

    def alarming_sentences(self, text: str) -> list[tuple[str, str]]:
        """Return the alarming sentences of a normalized text, worst first, with their kinds."""
        sentences = []
        for sentence in _SENTENCE.findall(_INTENSIFIER.sub("", text)):
            sentences += _CLAUSE.findall(sentence) if len(sentence) > _LONG_SENTENCE else [sentence]
        if not (risky := list(filter(RISK_WORD.search, dict.fromkeys(sentences)))):
            return []
        is_alert = self._model.classes_ != "none"
        kinds = self._model.classes_[is_alert]
        vectors = self._vectors([terms(sentence) for sentence in risky])
        probabilities = self._model.predict_proba(vectors)[:, is_alert]
        return [
            (risky[row], str(kinds[probabilities[row].argmax()]))
            for row in np.argsort(-probabilities.sum(1))
            if probabilities[row].sum() >= _THRESHOLD
        ]

    def _vectors(self, documents: list[list[str]]) -> csr_array:
        return self._tfidf.vectors([document + _PADDING_TERMS for document in documents])


@cache
def fitted_classifier() -> AlertClassifier:
    return AlertClassifier()
