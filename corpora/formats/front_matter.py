"""Dropping a transcript's lines that are not speech: form fields, remarks, dates and times."""

import re
from collections.abc import Collection, Iterator

from corpora.formats.line_patterns import (
    ends_sentence,
    is_clock,
    is_date,
    is_front_matter,
    is_visit_heading,
)
from corpora.formats.transcript_lines import BREAK_GAP, TranscriptLine
from corpora.report import Report, excerpt
from corpora.roles import name_key, role_from_title, role_word

_OPENING_FIELDS = {"date", "日期", "name", "姓名"}
_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫朱胡郭林罗羅郑鄭梁宋唐许許韩韓冯馮邓鄧曹彭曾肖田董"
    "袁潘蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁沈姚卢盧姜崔钟鍾谭譚陆陸汪范廖贾賈韦韋邹鄒孟秦邱江尹薛"
)
_FULL_NAME = re.compile(rf"[小老阿]?[{_SURNAMES}][一-鿿]{{0,2}}|[A-Z][\w.'’-]+( [A-Z][\w.'’-]+)+")
_NEXT_FIELD = re.compile(r"[\s/|,，;；]+(\w{1,12})[:：]")


def without_front_matter(
    lines: list[TranscriptLine], named: Collection[str], report: Report
) -> list[TranscriptLine]:
    """Drop fields such as ``Room: 12``. A date, or a form about someone, starts a conversation."""
    form = _form_lines(lines, named)
    kept: list[TranscriptLine] = []
    gap, in_field = 0, False
    for at, line in enumerate(lines):
        is_field = at in form or _is_field(line, named)
        # Without names, a line under a remark is the next turn and not more of the remark.
        continues = in_field and not (line.gap or line.name) and line.labels is None
        if not (is_field or continues):
            line.gap, gap, in_field = max(gap, line.gap), 0, False
            kept.append(line)
            continue
        report.note("Skipped a heading or remark", line.number, excerpt(line.text))
        opens = at in form or (is_field and _opens_conversation(line))
        gap = max(gap, line.gap, BREAK_GAP * opens)
        in_field = continues or (not opens and bool(kept and kept[-1].name))
    return kept


def without_times(lines: list[TranscriptLine], report: Report) -> list[TranscriptLine]:
    """Drop lines that hold only a time, a date or a visit's number; the last two are breaks."""
    has_names = any(line.name for line in lines)
    many = sum(is_clock(line.text) or is_date(line.text) for line in lines) > 1
    kept: list[TranscriptLine] = []
    gap = 0
    for line in lines:
        may_drop = not line.name and line.labels is None and not (kept and kept[-1].is_bare_name)
        breaks = may_drop and (is_date(line.text) or (has_names and is_visit_heading(line.text)))
        if breaks or (may_drop and is_clock(line.text)):
            if has_names or many or not kept or line.gap:
                report.note("Skipped a date, time or title", line.number, excerpt(line.text))
                gap = max(gap, line.gap, BREAK_GAP * breaks)
                continue
            report.note("Took a date or time as a turn; remove it if nobody said it", line.number)
        line.gap, gap = max(gap, line.gap), 0
        kept.append(line)
    return kept


def _is_field(line: TranscriptLine, named: Collection[str]) -> bool:
    name = line.name or ""
    return line.labels is None and is_front_matter(name) and name_key(name) not in named


def _opens_conversation(line: TranscriptLine) -> bool:
    key = name_key(line.name or "")
    return key in _OPENING_FIELDS or is_date(line.speech)


def _form_lines(lines: list[TranscriptLine], named: Collection[str]) -> set[int]:
    """The positions of a form's lines that look like turns, as ``Resident: Mary Jones`` does."""
    runs = list(_field_runs(lines, named))
    in_runs = {at for run in runs for at in run}
    participants = {
        name_key(line.name) for at, line in enumerate(lines) if line.name and at not in in_runs
    }
    form: set[int] = set()
    for run in runs:
        fields = [at for at in run if _is_field(lines[at], named)]
        others = [at for at in run if at not in fields]
        roles = [at for at in others if role_word(lines[at].name or "")]
        people = [at for at in roles if _names_someone(lines[at].speech, participants)]
        inline = any(map(is_front_matter, _NEXT_FIELD.findall(lines[run[0]].speech)))
        if len(fields) + len(people) + inline < 2 or len(run) == len(lines):
            continue
        ends_block = run[-1] + 1 < len(lines) and lines[run[-1] + 1].gap > 0
        form.update(people)
        last = max(fields + people, default=0)
        for at in others:
            name = lines[at].name or ""
            is_participant = (
                role_from_title(name) or name_key(name) in named or name_key(name) in participants
            )
            if at in roles:
                belongs = bool(people) and (ends_block or at < last)
            else:
                belongs = not is_participant and (bool(participants) or at < last)
            if belongs:
                form.add(at)
    return form


def _field_runs(lines: list[TranscriptLine], named: Collection[str]) -> Iterator[list[int]]:
    """Runs of ``key: a few words`` lines with distinct keys, above a conversation's first turn."""
    spacing = min((line.gap for line in lines[1:]), default=0)
    run: dict[str, int] = {}
    may_start = True
    for at, line in enumerate(lines):
        key, is_field = name_key(line.name or ""), _is_field(line, named)
        fits = is_field or (
            bool(line.name) and line.labels is None and _is_field_value(line.speech)
        )
        if run and (not fits or line.gap > spacing or key in run):
            yield list(run.values())
            run = {}
        may_start = may_start or line.gap > spacing or (is_field and _opens_conversation(line))
        if fits and (run or may_start):
            run[key] = at
        may_start = may_start and not line.name and not ends_sentence(line.text)
    if run:
        yield list(run.values())


def _is_field_value(speech: str) -> bool:
    value = _NEXT_FIELD.split(speech[:200])[0]
    is_short = 0 < len(value.split()) <= 4 and len(re.findall("[一-鿿]", value)) <= 12
    return is_short and not ends_sentence(speech)


def _names_someone(speech: str, participants: set[str]) -> bool:
    value = _NEXT_FIELD.split(speech[:200])[0]
    return name_key(value) in participants or _FULL_NAME.fullmatch(value) is not None
