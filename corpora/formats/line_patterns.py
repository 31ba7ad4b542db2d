"""Patterns for what a transcript's line may hold besides speech: names, times, labels, headings."""

import re

from corpora.labels import LABEL_NAMES, read_labels
from corpora.report import Report, excerpt
from corpora.spelling import fold, simplified

_TAG = re.compile(r"[<＜]([^<>＜＞]{1,24})[>＞]")
_CLOCK = r"(?:\d{4}[-/.]\d{1,2}[-/.]\d{1,2}[ T])?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AP]M)?"
_BRACKETED_TIME = rf"[\[(（【]{_CLOCK}[\])）】]"
_NAME = r"[^\W_][\w.'’·\- \u3000]{0,29}?(?: ?[(（][^()（）]{1,20}[)）])??"
_NAMED = re.compile(
    rf"(?P<bold>\*\*)?(?P<plain>{_NAME})(?:\s?{_BRACKETED_TIME}|\s{_CLOCK})?(?:\*\*)?"
    r" {0,4}(?:：|:(?!//)(?!(?<=\d:)\d\d)|\t)(?(bold)(?:\*\*)?)"
    rf"|[\[【](?P<bracketed>{_NAME})[\]】] ?[:：]?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = (
    r"(?:\d{4}[-/.]\d{1,2}[-/.]\d{1,2}|\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}"
    r"|(?:\d{4}年)?\d{1,2}月\d{1,2}[日号號]"
    rf"|(?:\d{{1,2}}(?:st|nd|rd|th)? {_MONTH}|{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?)(?:,? \d{{4}})?)"
)
_HOUR = r"(?:[上中下]午|[早晚]上)? ?\d{1,2}[:：]\d\d(?::\d\d)?(?: ?[AP]M)?"
_LONE_CLOCK = re.compile(rf"[\[(（【]?{_HOUR}[\])）】]?", re.IGNORECASE)
_LONE_DATE = re.compile(
    rf"[\[(（【]?{_DATE}(?: ?[(（]?(?:星期|周|週)[一二三四五六日天][)）]?)?"
    rf"(?:,? ?(?:{_HOUR}|[上下]午))?[\])）】]?",
    re.IGNORECASE,
)
_TIMESTAMP = rf"[\[(（【]?(?:(?P<day>{_DATE}),? ?)?{_HOUR}[\])）】]?"
_CHAT_HEADERS = (
    re.compile(rf"(?P<name>{_NAME})(?:\s{{1,4}}|(?=[\[(（【])){_TIMESTAMP}", re.IGNORECASE),
    re.compile(rf"{_TIMESTAMP}\s{{1,4}}(?P<name>{_NAME})", re.IGNORECASE),
)
_TIME_PREPOSITION = re.compile(r"\b(at|by|till|until|about|around|to|from)$|[午天在到]$|[早晚]上$")
_SENTENCE_END = re.compile(r"[。！？!?.…～~][\"'”’」』）)]{0,3}$")
_SPEECH_WORDS = re.compile(
    r"[我你您](?!的)|[了吗嗎呢吧啊呀啦]$|\b(i|you|we|hello|hi)\b|^good (morning|afternoon|evening)",
    re.IGNORECASE,
)
_NTH = r"第 ?[\d一二三四五六七八九十百]+ ?"
_VISIT_HEADING = re.compile(rf"[\[【(（]?{_NTH}次\w{{0,6}}[\]】)）]?")
_LEADING_TIME = re.compile(rf"{_BRACKETED_TIME}\s*")
_LEADING_NUMBER = re.compile(rf"{_CLOCK}\s+|\d{{1,4}}[.、)）\t]\s*(?!\d)|[-*•]\s+")
_REPORTED_SPEECH = re.compile(r"(?<=.)[说說问問道讲講是]$|\b(said|says|asked|is|was)$")
_BREAK = re.compile(
    r"[-=*_#—─]{3,}|#{1,6} .*|[-=]{3,}[^-=].{0,80}[-=]{3,}"
    r"|[\[【(（]?(?:(?:conversation|dialog(?:ue)?|session|transcript|interview|visit|对话|会话|访谈)"
    rf" ?#?[\d一二三四五六七八九十]+|{_NTH}[段组次场个]"
    r"(?:对话|会话|访谈|[探随家]访|访视|探视|[会面]谈|谈话|咨询)?(?:记录)?)"
    rf"[\]】)）]?[:：]?(?: ?[(（]?{_DATE}[)）]?)?",
    re.IGNORECASE,
)
_TITLE_WORDS = re.compile(
    r"记录|对话|访谈|会话|逐字稿|\b(transcripts?|conversations?|sessions?|interviews?|export(ed)?"
    r"|report|records?)\b|\d{4}[-/.年]\d",
    re.IGNORECASE,
)
_FRONT_MATTER = re.compile(
    "date|time|place|location|title|topic|subject|notes?|source|participants|duration|generated"
    "|exported|exportedon|recordedby|日期|时间|地点|标题|主题|备注|来源|参与者|记录人|记录员|编号"
    "|name|fullname|age|room|bed|ward|sex|gender|dob|dateofbirth|diagnosis|remarks?|comments?"
    "|姓名|年龄|性别|房间号?|房号|床号|床位|诊断|时长|(探访|访谈|记录|出生)(日期|时间|地点)"
)


def has_tags(line: str) -> bool:
    return any(fold(tag) in LABEL_NAMES for tag in _TAG.findall(line))


def split_tags(line: str, report: Report, number: int) -> tuple[str, dict[str, str] | None]:
    """Return the text and its labels, which are None when the line has no tags."""
    every = list(_TAG.finditer(line))
    tags = [tag for tag in every if fold(tag[1]) in LABEL_NAMES]
    if not tags:
        return line, None
    text = line[: tags[0].start()].strip()
    if len(tags) < 3 and (stray := re.search(r"[<＜].{1,12}[>＞][A-Za-z -]{3,24}$", text)):
        report.problem(f"{excerpt(stray[0])} is not a <CS>, <EMO> or <strategy> label.", number)
    written: dict[str, str] = {}
    for tag, end in zip(tags, [*(tag.start() for tag in tags[1:]), len(line)], strict=True):
        name, value = LABEL_NAMES[fold(tag[1])], line[tag.end() : end]
        if tag[1].startswith("/") and not value.strip():
            continue
        if name in written:
            report.problem(f"the {name} label is given twice.", number)
        written.setdefault(name, value)
    return text, read_labels(written, report, number)


def strip_time(line: str) -> str:
    """Remove a leading time or number. Unbracketed, it could be speech, so a name must follow."""
    if match := _LEADING_TIME.match(line):
        return line[match.end() :]
    if (match := _LEADING_NUMBER.match(line)) and split_name(line[match.end() :])[0]:
        return line[match.end() :]
    return line


def split_name(line: str) -> tuple[str | None, str]:
    """Return what may be a name before a colon or in brackets, and the rest of the line."""
    match = _NAMED.match(line)
    name = (match["plain"] or match["bracketed"]).strip() if match else ""
    if not match or len(name.split()) > 4 or _REPORTED_SPEECH.search(name):
        return None, line
    if len(re.findall("[一-鿿]", name)) > 10:
        return None, line
    return name, line[match.end() :].strip()


def is_break(line: str) -> bool:
    """A rule or a numbered heading, which ends a conversation as a blank line does."""
    return len(line) < 200 and _BREAK.fullmatch(simplified(line)) is not None


def split_chat_header(line: str) -> tuple[str, str] | None:
    """The name and the date, if any, of a line that holds only a name and a time."""
    if len(line) > 80 or is_date(line) or is_clock(line):
        return None
    for pattern in _CHAT_HEADERS:
        if match := pattern.fullmatch(line):
            name = match["name"].strip()
            if split_name(f"{name}:")[0] and not (
                _TIME_PREPOSITION.search(name) or ends_sentence(name)
            ):
                return name, match["day"] or ""
    return None


def is_clock(line: str) -> bool:
    return _LONE_CLOCK.fullmatch(line) is not None


def is_date(line: str) -> bool:
    return _LONE_DATE.fullmatch(line) is not None


def is_visit_heading(line: str) -> bool:
    """Whether the line is a short ``第N次…``. Without names on the turns, it could be speech."""
    return _VISIT_HEADING.fullmatch(line) is not None and not reads_as_speech(line)


def ends_sentence(line: str) -> bool:
    return _SENTENCE_END.search(line) is not None


def reads_as_speech(line: str) -> bool:
    """Whether the line is a sentence, or would be with a full stop, as 我想家了 would."""
    return ends_sentence(line) or (
        _SPEECH_WORDS.search(line) is not None and not looks_like_title(line)
    )


def is_front_matter(name: str) -> bool:
    return _FRONT_MATTER.fullmatch(fold(name)) is not None


def looks_like_title(line: str) -> bool:
    return _TITLE_WORDS.search(simplified(line)) is not None
