"""Patterns for what a transcript's line may hold besides speech: names, times, labels, headings."""

import re

from corpora.conversation import LabelScheme
from corpora.labels import LABEL_NAMES, read_labels
from corpora.read_report import ReadReport, excerpt
from corpora.word_matching import fold, simplified

_TAG = re.compile(r"[<＜]([^<>＜＞]{1,24})[>＞]")
_CLOCK = r"(?:\d{4}[-/.]\d{1,2}[-/.]\d{1,2}[ T])?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AP]M)?"
_BRACKETED_TIME = rf"[\[(（【]{_CLOCK}[\])）】]"
_NAME = r"[^\W_][\w.'’·\- \xa0\u3000]{0,29}?(?: ?[(（][^()（）]{1,20}[)）])??"
# This matches "Ann:", "**Ann** (10:02):", "Ann<TAB>" and "[Ann]", but not a URL or a time.
_NAME_PREFIX = re.compile(
    rf"(?P<bold>\*\*)?(?P<plain>{_NAME})(?:\s?{_BRACKETED_TIME}|\s{_CLOCK})?(?:\*\*)?"
    r" {0,4}(?:：|:(?!//)(?!(?<=\d:)\d\d)|\t)(?(bold)(?:\*\*)?)"
    rf"|(?:[\[【]|\((?=speaker\s\d))(?P<bracketed>{_NAME})[\]】)] ?[:：]?"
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
    re.compile(
        rf"\[?(?P<name>{_NAME}(?:, [A-Z]\w+)?)]?(?:\s{{1,4}}|(?=[\[(（【])){_TIMESTAMP}", re.I
    ),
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
# whisper.cpp writes "(speaker ?)" where it cannot tell.
_LEADING_TIME = re.compile(rf"(?:{_BRACKETED_TIME}|\(speaker \?\))\s*")
_TIME_SPAN = rf"[\[(]?{_CLOCK} ?(?:-->|[-–~]) ?{_CLOCK}[\])]?"
_LEADING_NUMBER = re.compile(rf"{_TIME_SPAN}\s+|{_CLOCK}\s+|\d{{1,4}}[.、)）\t]\s*(?!\d)|[-*•]\s+")
_REPORTED_SPEECH = re.compile(r"(?<=.)[说說问問道讲講是]$|\b(said|says|asked|is|was)$")
_DIVIDER = re.compile(
    r"[-=*_#—─]{3,}|#{1,6} .*|[-=]{3,}[^-=].{0,80}[-=]{3,}"
    r"|transcribed by \S+|[^:：]{1,50} (?:started|stopped) transcription"
    r"|[^:：]{1,20}已?(?:开始|停止)[听转]录"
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
_FORM_FIELDS = re.compile(
    "date|time|place|location|title|topic|subject|notes?|source|participants|duration|generated"
    "|exported|exportedon|recordedby|日期|时间|地点|标题|主题|备注|来源|参与者|记录人|记录员|编号"
    "|name|fullname|age|room|bed|ward|sex|gender|dob|dateofbirth|diagnosis|remarks?|comments?"
    "|姓名|年龄|性别|房间号?|房号|床号|床位|诊断|时长|(探访|访谈|记录|出生)(日期|时间|地点)"
)


def label_tags(line: str) -> list[re.Match[str]]:
    return [tag for tag in _TAG.finditer(line) if fold(tag[1]) in LABEL_NAMES]


def split_tags(
    line: str, scheme: LabelScheme, report: ReadReport, number: int
) -> tuple[str, dict[str, str] | None]:
    """Return the text and its labels, which are None when the line has no tags."""
    tags = label_tags(line)
    if not tags:
        return line, None
    text = line[: tags[0].start()].strip()
    if len(tags) < 3 and (stray := re.search(r"[<＜].{1,12}[>＞][A-Za-z -]{3,24}$", text)):
        report.problem(f"{excerpt(stray[0])} is not a <CS>, <EMO> or <strategy> label.", number)
    values: dict[str, str] = {}
    for tag, end in zip(tags, [*(tag.start() for tag in tags[1:]), len(line)], strict=True):
        name, value = LABEL_NAMES[fold(tag[1])], line[tag.end() : end]
        if tag[1].startswith("/") and not value.strip():
            continue
        if name in values:
            report.problem(f"the {name} label is given twice.", number)
        values.setdefault(name, value)
    return text, read_labels(values, scheme, report, number)


def strip_time(line: str) -> str:
    """Remove a leading time or number. Unbracketed, it could be speech, so a name must follow."""
    if match := _LEADING_TIME.match(line):
        return line[match.end() :]
    if (match := _LEADING_NUMBER.match(line)) and split_speaker_prefix(line[match.end() :])[0]:
        return line[match.end() :]
    return line


def split_speaker_prefix(line: str) -> tuple[str, str]:
    """Return the name, if any, before a colon or in brackets, and the rest of the line."""
    match = _NAME_PREFIX.match(line)
    name = (match["plain"] or match["bracketed"]).strip() if match else ""
    is_too_long = len(name.split()) > 4 or len(re.findall("[一-鿿]", name)) > 10
    if not match or is_too_long or _REPORTED_SPEECH.search(name):
        return "", line
    return name, line[match.end() :].strip()


def is_divider(line: str) -> bool:
    """Whether the line is a rule or a numbered heading, which ends a conversation."""
    return len(line) < 200 and _DIVIDER.fullmatch(simplified(line)) is not None


def split_chat_header(line: str) -> tuple[str, str] | None:
    """Return the name and the date, if any, of a line that holds only a name and a time."""
    if len(line) > 80 or is_date(line) or is_clock(line):
        return None
    for pattern in _CHAT_HEADERS:
        if match := pattern.fullmatch(line):
            name = match["name"].strip()
            is_speech = _TIME_PREPOSITION.search(name) or ends_sentence(name)
            if split_speaker_prefix(name.replace(",", "") + ":")[0] and not is_speech:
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
    return ends_sentence(line) or bool(_SPEECH_WORDS.search(line) and not looks_like_title(line))


def is_form_field(name: str) -> bool:
    return _FORM_FIELDS.fullmatch(fold(name)) is not None


def looks_like_title(line: str) -> bool:
    return _TITLE_WORDS.search(simplified(line)) is not None
