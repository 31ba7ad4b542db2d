"""Showing a typed cell as Excel does, which makes a date of 3月8日 and 0.97 of 97%."""

import datetime
import re
from typing import Any

# Chinese Excel stores only the number of these formats, and neither library knows them.
CHINESE_FORMATS = {31: "yyyy年m月d日", 32: "h时mm分", 55: "h时mm分", 57: "yyyy年m月", 58: "m月d日"}
_DATE_CODE = re.compile("am/pm|y+|m+|d+|h+|s+")
_NUMBER = re.compile(r"([^#0]*)[#,]*(0+)(?:\.(0+))?([^#0E/]*)")


def cell_text(value: Any, code: str) -> str:
    if isinstance(value, str):
        # Excel stores a control character as an escape such as _x000D_.
        return re.sub(r"_x([0-9A-F]{4})_", lambda escape: chr(int(escape[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    # A format's first section is for positive numbers. Brackets hold a colour or a language.
    code = re.sub(r'\[\$([^]-]*)[^]]*]|\[[^]]*]|[_*].|["\\]', r"\1", code.split(";")[0])
    if isinstance(value, datetime.timedelta):
        return str(value).removesuffix(":00")
    if isinstance(value, datetime.date | datetime.time):
        # Excel shows this one in the reader's own order, which the file does not hold.
        code = "yyyy-mm-dd" if code in ("mm-dd-yy", "m/d/yy") else code.lower()
        return _DATE_CODE.sub(lambda part: _date_part(value, part), code)
    if type(value) in (int, float) and value >= 0 and (number := _NUMBER.fullmatch(code)):
        before, digits, decimals, after = number.groups("")
        style = f"0{len(digits)}{',' * (',' in code)}.{len(decimals)}f"
        return f"{before}{value * (100 if '%' in after else 1):{style}}{after}"
    return "" if value is None else str(value).removesuffix(".0")


def _date_part(value: datetime.date | datetime.time, part: re.Match[str]) -> str:
    letters, code = part[0], part.string
    if letters == "am/pm":
        return f"{value:%p}"
    is_minute = re.search("h.?$", code[: part.start()]) or code.startswith(":s", part.end())
    # Each string holds strftime's code for one, two, three and four of that letter.
    hours = "IIII" if "am/pm" in code else "HHHH"
    codes = {"y": "yyYY", "m": "MMMM" if is_minute else "mmbB", "d": "ddaA", "h": hours}
    text = value.strftime("%" + codes.get(letters[0], "SSSS")[min(len(letters), 4) - 1])
    return text.removeprefix("0") if len(letters) == 1 else text
