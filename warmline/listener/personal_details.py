"""Finding names, phone numbers and addresses in a reply, by their shape.

Masking finds more names, but it takes one ordinary turn in thirty for a name and needs a tagger.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from warmline.deidentification.chinese_names import TITLE
from warmline.deidentification.numbers import numbers
from warmline.language import HAN, in_script, normalize

_SURNAME = (
    "[王李张刘陈杨赵吴徐孙朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭肖萧袁潘董蒋蔡杜苏魏吕丁沈姚卢姜崔"
    "钟谭陆汪范廖贾韦邹孟熊秦邱尹薛闫阎段雷侯陶贺顾郝龚邵覃戴莫孔汤黎赖乔殷邝]"
)
# These are also everyday words, so only a title after them makes a name.
_AMBIGUOUS_SURNAME = "[黄周马高曾田于余叶程任金石夏付傅方白江龙史毛万钱严武文康伍温]"
_GIVEN_NAME = (
    "[秀英桂兰珍芳玉梅凤淑娟霞萍丽敏静燕艳玲莉婷娜慧琴芬芝莲翠红华建国志强伟军勇杰涛明刚"
    "德福贵荣祥永文斌辉鹏磊俊宝春美晓小]"
)
_TRANSLITERATED = (
    "[玛丽汤姆杰克翰迈彼蒂妮娜莉莎琳斯逊森顿尔杰瑞凯伦鲍勃艾詹卡罗琼珊珍薇弗兰德鲁尼查朱迪"
    "露茜丹托比蒙麦威廉史密布朗格林怀特乔亨安吉苏戴维]"
)
_CHINESE_NOT_NAMES = re.compile(
    "安德|特密|格格|比比|密密|比特|朗朗|比安|密布|珍珍|罗马|比较|美丽|安安|维安|丁香|胡同|孙[子女]|"
    "[外儿子重曾]孙|[如任为几]何|[多感]谢|谢谢|[也或允少]许|[一两几这那每张紧主夸慌]张|[分点闹时]钟|"
    "[树森园竹山]林|[一这那手阶]段|[喝碗鸡]汤|[照回]顾|行李|[示模规]范|[打地]雷|[祝庆]贺|[爱穿]戴|"
    "小[孔丁段汤]|老[胡姜汤]|[大内登]陆|[上下这那每一两]周|[对关由至终属在]于|[地对双官]方|[明坦]白"
)
_CHINESE_NAME = re.compile(
    f"(?:{_SURNAME}|{_AMBIGUOUS_SURNAME})(?:{TITLE.pattern})|[老小阿]{_SURNAME}"
    f"|{_SURNAME}{_GIVEN_NAME}{{1,2}}|{_AMBIGUOUS_SURNAME}{_GIVEN_NAME}{{2}}"
    f"|{_SURNAME}[叔婶嫂姨伯总哥姐太]|{_TRANSLITERATED}{{2,}}"
    f"|约翰|大卫|保罗|爱丽丝|[阿小][明红芳强丽玲珍娟伟军梅兰英]|(?<![百贵同])姓[^名什啥氏]"
    "|琳达|马[丁克]|[山汤]姆|迈克|本杰明|亚当|艾米|凯[特蒂西文]|南希|莎[莉拉]|海伦|杰[夫西]|劳拉"
    f"|名字?叫(?!什么|啥)..|{HAN.pattern}·{HAN.pattern}"
)
_INTRODUCED = re.compile(
    "(?:我|名字?|小名|儿子|女儿|闺女|孙子|孙女|外孙|老伴儿?|丈夫|妻子|太太|先生)叫"
    f"(?![他她你您我了不什啥得着的])({HAN.pattern}{{2,3}})(?!{HAN.pattern})"
)
# These add to what masking finds. The last line finds English names after a title or introduction.
_ADDRESS = re.compile(
    "(?:住|搬到|地址)[^,。?!]{0,10}(?:[^走马的条]路|[^上逛条]街|胡同|小区|新村|[邨巷]|大厦)"
    r"|(?i:\b\d{1,5}\w? (?:\w+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|drive|court|blvd)\b)"
    r"|\b[A-Z][a-z]+ (?:Street|Road|Avenue|Lane|Drive)\b"
    r"|(?i:\b(?:mrs?|ms|dr)\b\.? ?[a-z]+|\b(?:my|his|her) name is \w+)"
)
# Masking leaves these in private training data, so a model may write them, or half of one.
_PLACEHOLDER = re.compile(
    r"某某|某(?![些个种天年一件人处地事方样次时])|\[ ?(?:name|number)\b|\b(?:name|number) ?]"
)
_DIAGNOSIS = re.compile(
    "[病癌症瘤炎诊]|血[压糖脂栓]|中风|卒中|痴呆|失智|抑郁|手术|[化放]疗|透析|帕金森|柏金逊|阿[尔兹]|"
    "[脑心]梗|脑[出溢]血|脑退化|脑萎缩|[心肾]衰|衰竭|房颤|早搏|支架|起搏器|骨折|骨质疏松|白内障|青光眼|"
    "哮喘|慢阻肺|肺气肿|结[核石节]|痛风|风湿|癫痫|贫血|[褥压]疮|[偏截]瘫|[乙丙]肝|硬化|艾滋|失禁|"
    "溃疡|精神分裂|胰岛素|前列腺|"
    r"\b(?:diagnos\w+|cancer|tumou?r|disease|dementia|alzheimer\w*|parkinson\w*|diabet\w+|insulin|"
    r"depress\w+|stroke|surgery|chemo\w*|dialysis|\w+(?:itis|osis|a?emia)|asthma|copd|angina|hiv|"
    r"epilep\w+|glaucoma|cataracts?|ulcers?|incontinen\w+|pneumonia|hypertension|blood pressure|"
    r"(?:heart|kidney) (?:failure|attack)|fracture\w*|schizo\w+|bipolar|pacemaker|infection)\b"
)
_WORD = re.compile("[A-Za-z]{2,}")
_CAPITAL_WITHIN_SENTENCE = re.compile(f"(?:[a-z,] |{HAN.pattern}[, ]?)([A-Z][a-z]+)")
_CAPITAL_AS_SUBJECT = re.compile("(?:^|[.!?] )([A-Z][a-z]+)(?:,|'s| is| was)")
_ENGLISH_NOT_NAMES = re.compile(
    "(mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|july|august|september|"
    "october|november|december|christmas|easter|thanksgiving|halloween|god|english|chinese|"
    "im|ive|ok|okay|oh|ah|aw+|wow|well|yes|yeah|no|hello|hi|goodness|congratulations|sorry|"
    "thanks|that|this|it|there|what|how|who|he|she|let"
)


def _simplified(text: str) -> str:
    return in_script(unicodedata.normalize("NFKC", text), "simplified")


def personal_details(text: str) -> list[str]:
    """Return the parts of a text that look like someone's name, number or address."""
    text = _simplified(text)
    names = _CHINESE_NAME.findall(_CHINESE_NOT_NAMES.sub(" ", text))
    names += _INTRODUCED.findall(text) + _PLACEHOLDER.findall(text.lower())
    return [text[start:end] for start, end in numbers(text)] + _ADDRESS.findall(text) + names


def has_placeholder(text: str) -> bool:
    return _PLACEHOLDER.search(normalize(text)) is not None


def mentions_diagnosis(text: str) -> bool:
    return _DIAGNOSIS.search(normalize(text)) is not None


class CorpusNames:
    """The names in a corpus: Chinese ones that someone introduces, and capitalised English ones."""

    def __init__(self, texts: Iterable[str]) -> None:
        lower: Counter[str] = Counter()
        capitalised: Counter[str] = Counter()
        introduced = set()
        for text in texts:
            lower.update(filter(str.islower, _WORD.findall(text)))
            capitalised.update(map(str.lower, _CAPITAL_WITHIN_SENTENCE.findall(text)))
            capitalised.update(map(str.lower, _CAPITAL_AS_SUBJECT.findall(text)))
            if "叫" in text:
                introduced.update(_INTRODUCED.findall(_simplified(text)))
        self._english = {
            word
            for word, count in capitalised.items()
            if count >= lower[word] and not _ENGLISH_NOT_NAMES.fullmatch(word)
        }
        # People often leave out the surname, so only the last two characters are matched.
        self._chinese = {name[-2:] for name in introduced}

    def appear_in(self, text: str) -> bool:
        if not self._english.isdisjoint(_WORD.findall(text.lower())):
            return True
        if not self._chinese:
            return False
        return any(first + second in self._chinese for first, second in pairwise(_simplified(text)))
