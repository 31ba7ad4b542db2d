"""Mapping the spellings of labels to their canonical values."""

import unicodedata
from collections.abc import Mapping

from corpora.conversation import LABELS, LabelScheme
from corpora.errors import did_you_mean
from corpora.read_report import ReadReport, excerpt
from corpora.word_matching import fold, look_up, spellings

_OTHER_SPELLINGS = {
    "therapy": {
        "None": "无 没有",
        "Inquiry": "enquiry 询问 探询 提问",
        "Respect": "尊重",
        "Reminiscence": "回忆 怀旧 缅怀",
        "Expression": "表达",
        "Enjoyment": "享受 愉悦 乐趣 娱乐",
        "Comfort": "安慰 安抚",
    },
    "emotion": {
        "None": "neutral 无 没有 中性",
        "Disgust": "disgusted 厌恶",
        "Sadness": "sad 悲伤 伤心 难过",
        "Fear": "恐惧 害怕",
        "Surprise": "surprised 惊讶 惊奇",
        "Like": "喜欢 喜好 喜爱",
        "Happiness": "happy joy 快乐 高兴 开心 幸福",
        "Anger": "angry 愤怒 生气",
    },
    "strategy": {
        "None": "无 没有",
        "Question": "questions 提问 问题 询问",
        "Reflection of feelings": "reflection-of-feeling 情感反映 情感反馈 情绪反映 反映感受",
        "Self-disclosure": "自我表露 自我披露 自我暴露",
        "Providing suggestions": "providing-suggestion suggestion 提供建议 建议",
        "Information": "信息 提供信息 资讯",
        "Others": "other 其他 其它",
    },
}
_KNOWN = {
    name: spellings(_OTHER_SPELLINGS[name]) | {fold(value): value for value in values}
    for name, values in LABELS.items()
}
# pandas, R and databases write these for a missing value. "None" is not here: it is a label.
_MISSING = {"", "na", "nan", "null"}

LABEL_NAMES = spellings(
    {
        "therapy": "therapy cs cs-label therapy-label therapy-principle cognitive-stimulation "
        "疗法 疗法标签 治疗 治疗原则 认知刺激 认知刺激原则",
        "emotion": "emotion emo emotion-label 情绪 情感 情绪标签 情感标签",
        "strategy": "strategy strategy-label support-strategy 策略 策略标签 支持策略",
    }
)


def value_key(value: str) -> str:
    """Ignore only case, width and spacing, since a user's values may differ as "+1" and "-1" do."""
    return " ".join(unicodedata.normalize("NFKC", value).casefold().replace("_", " ").split())


def known_label(name: str, spelling: str, scheme: LabelScheme) -> str | None:
    if tuple(scheme[name]) == LABELS[name]:
        return look_up(spelling, _KNOWN[name])
    key = value_key(spelling)
    return next((value for value in scheme[name] if value_key(value) == key), None)


def is_missing(spelling: str) -> bool:
    return fold(spelling) in _MISSING


def read_labels(
    values: Mapping[str, str], scheme: LabelScheme, report: ReadReport, number: int
) -> dict[str, str]:
    """Return canonical labels. Blank ones are left out, and unknown ones are reported."""
    labels = {}
    for name, value in values.items():
        if value and (label := known_label(name, value, scheme)):
            labels[name] = label
        elif not is_missing(value):
            _report_unknown_label(name, value.strip(), scheme, report, number)
    return labels


def _report_unknown_label(
    name: str, value: str, scheme: LabelScheme, report: ReadReport, number: int
) -> None:
    hint = did_you_mean(value[:80], scheme[name])
    report.problem(
        f"{excerpt(value)} is not one of the {name} labels.{hint} "
        f"They are: {', '.join(scheme[name])}.",
        number,
        advice="" if hint else "To use values of your own, list them in --labels FILE.yaml.",
    )
