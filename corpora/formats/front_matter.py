"""Dropping a transcript's lines that are not speech: form fields, remarks, dates and times."""

import re
from collections.abc import Collection, Iterator

from corpora.formats.line_patterns import (
    ends_sentence,
    is_clock,
    is_date,
    is_form_field,
    is_visit_heading,
)
from corpora.formats.transcript_lines import DIVIDER_GAP, TranscriptLine
from corpora.read_report import ReadReport, excerpt
from corpora.roles import name_key, role_from_title, role_word

_OPENING_FIELDS = {"date", "日期", "name", "姓名"}
_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫朱胡郭林罗羅郑鄭梁宋唐许許韩韓冯馮邓鄧曹彭曾肖田董"
    "袁潘蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁沈姚卢盧姜崔钟鍾谭譚陆陸汪范廖贾賈韦韋邹鄒孟秦邱江尹薛"
)
_FULL_NAME = re.compile(rf"[小老阿]?[{_SURNAMES}][一-鿿]{{0,2}}|[A-Z][\w.'’-]+( [A-Z][\w.'’-]+)+")
_NEXT_FIELD = re.compile(r"[\s/|,，;；]+(\w{1,12})[:：]")


def drop_fields(
    lines: list[TranscriptLine], named: Collection[str], report: ReadReport
) -> list[TranscriptLine]:
    """Drop fields such as ``Room: 12``. A date, or a form about someone, starts a conversation."""
    form = _form_lines(lines, named)
    kept: list[TranscriptLine] = []
    gap, in_remark = 0, False
    for index, line in enumerate(lines):
        is_field = index in form or _is_field(line, named)
        continues = in_remark and not line.gap and not line.is_marked
        if not (is_field or continues):
            line.gap, gap, in_remark = max(gap, line.gap), 0, False
            kept.append(line)
            continue
        report.note("Skipped a heading or remark", line.number, excerpt(line.text))
        opens = index in form or (is_field and _opens_conversation(line))
        gap = max(gap, line.gap, DIVIDER_GAP if opens else 0)
        # Where turns have no names, a line under a remark is the next turn, not more of the remark.
        in_remark = continues or (not opens and bool(kept and kept[-1].name))
    return kept


def drop_times(lines: list[TranscriptLine], report: ReadReport) -> list[TranscriptLine]:
    """Drop lines that hold only a time, a date or a visit's number. The last two are dividers."""
    has_names = any(line.name for line in lines)
    has_several = sum(is_clock(line.text) or is_date(line.text) for line in lines) > 1
    kept: list[TranscriptLine] = []
    gap = 0
    for line in lines:
        may_drop = not line.is_marked and not (kept and kept[-1].is_bare_name)
        divides = is_date(line.text) or (has_names and is_visit_heading(line.text))
        if may_drop and (divides or is_clock(line.text)):
            if has_names or has_several or not kept or line.gap:
                report.note("Skipped a date, time or title", line.number, excerpt(line.text))
                gap = max(gap, line.gap, DIVIDER_GAP if divides else 0)
                continue
            report.note("Took a date or time as a turn; remove it if nobody said it", line.number)
        line.gap, gap = max(gap, line.gap), 0
        kept.append(line)
    return kept


def _is_field(line: TranscriptLine, named: Collection[str]) -> bool:
    return line.labels is None and is_form_field(line.name) and name_key(line.name) not in named


def _opens_conversation(line: TranscriptLine) -> bool:
    return name_key(line.name) in _OPENING_FIELDS or is_date(line.speech)


def _form_lines(lines: list[TranscriptLine], named: Collection[str]) -> set[int]:
    """Return the indices of a form's lines that look like turns, as ``Resident: Mary Lee`` does."""
    runs = list(_field_runs(lines, named))
    in_runs = {index for run in runs for index in run}
    people = {name_key(line.name) for i, line in enumerate(lines) if line.name and i not in in_runs}
    form: set[int] = set()
    for run in runs:
        fields = [i for i in run if _is_field(lines[i], named)]
        others = [i for i in run if i not in fields]
        with_role = [i for i in others if role_word(lines[i].name)]
        introductions = [i for i in with_role if _names_someone(lines[i].speech, people)]
        has_inline_field = any(map(is_form_field, _NEXT_FIELD.findall(lines[run[0]].speech)))
        # One field alone does not make a form, and a file is never all form.
        if len(fields) + len(introductions) + has_inline_field < 2 or len(run) == len(lines):
            continue
        form.update(introductions)
        ends_block = run[-1] + 1 < len(lines) and lines[run[-1] + 1].gap > 0
        last_field = max(fields + introductions, default=0)
        for index in others:
            name = lines[index].name
            if index in with_role:
                is_in_form = bool(introductions) and (ends_block or index < last_field)
            else:
                talks = role_from_title(name) or name_key(name) in named or name_key(name) in people
                is_in_form = not talks and (bool(people) or index < last_field)
            if is_in_form:
                form.add(index)
    return form


def _field_runs(lines: list[TranscriptLine], named: Collection[str]) -> Iterator[list[int]]:
    """Yield runs of ``key: a few words`` lines with distinct keys, at a conversation's start."""
    spacing = min((line.gap for line in lines[1:]), default=0)
    run: dict[str, int] = {}
    may_start = True
    for index, line in enumerate(lines):
        key, is_field = name_key(line.name), _is_field(line, named)
        fits = is_field or (line.name and line.labels is None and _is_short_value(line.speech))
        if run and (not fits or line.gap > spacing or key in run):
            yield list(run.values())
            run = {}
        may_start = may_start or line.gap > spacing or (is_field and _opens_conversation(line))
        if fits and (run or may_start):
            run[key] = index
        may_start = may_start and not line.name and not ends_sentence(line.text)
    if run:
        yield list(run.values())


def _is_short_value(speech: str) -> bool:
    value = _NEXT_FIELD.split(speech[:200])[0]
    is_short = 0 < len(value.split()) <= 4 and len(re.findall("[一-鿿]", value)) <= 12
    return is_short and not ends_sentence(speech)


def _names_someone(speech: str, people: set[str]) -> bool:
    value = _NEXT_FIELD.split(speech[:200])[0]
    return name_key(value) in people or _FULL_NAME.fullmatch(value) is not None
