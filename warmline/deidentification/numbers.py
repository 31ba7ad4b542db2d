"""Finding rooms, beds, addresses and the long numbers that identify someone."""

import re
from collections.abc import Iterator

from warmline.deidentification.chinese_names import Span

_DIGIT = r"[\d零〇一二三四五六七八九十百幺]"
# 一床被子 and 十二号 are ordinary, and so are a year, a price and a time.
_ROOM = rf"(?:[a-z]?\d{{1,4}}|{_DIGIT}{{2,5}})"
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"([a-z]{0,2}\+?\d(?:[ ()-]{0,2}\d|\.\d(?=\d\d)){6,}x?|[零〇一二三四五六七八九幺]{7,})",
        r"([a-z\d_.+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)+|(?:https?://|www\.)[!-~]+)",
        rf"({_ROOM}) ?号?(?:房(?!子)|病房|室|床(?!被|棉))",
        rf"({_DIGIT}{{1,4}})(?:号[楼房床院]|单元)|(\d+)[栋幢]|({_DIGIT}+)楼(?=\d)",
        r"(?:楼|单元|[栋幢座]|[房床]间?号?是?|住在?|密码是?) ?([a-z]?\d{3,6})(?![\d年元块多天个])",
        rf"([一-鿿]{{2}}(?:[路街道巷弄]|胡同){_DIGIT}{{1,5}})[号弄]",
        r"\b(?:room|flat|apartment|apt\.?|ward|bed|pin|passcode)(?: number)?(?: is)?"
        r" #?(\d+[a-z]?)\b",
        r"(?-i:\b(\d{1,5}[a-z]? (?:[A-Z]\w+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Court"
        r"|Close|Grove|Way|Place|Terrace|Crescent|Gardens)|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})\b)",
    )
]
_DATE_OR_YEARS = re.compile(
    r"(?:19|20)\d\d ?- ?(?:\d\d?-\d\d?|(?:19|20)\d\d)|一二三四五[六七八九]*"
)


def numbers(text: str) -> Iterator[Span]:
    for pattern in _PATTERNS:
        for match in pattern.finditer(text):
            if not _DATE_OR_YEARS.fullmatch(match[0]):
                yield match.span(match.lastindex or 0)
