"""Leaving out what is written around the talk: a form's fields, remarks, dates and times."""

import re
from collections.abc import Collection, Iterator

from corpora.formats.markup import (
    ends_sentence,
    is_clock,
    is_date,
    is_front_matter,
    is_visit_heading,
)
from corpora.formats.typed_lines import BREAK, Typed
from corpora.report import Report, excerpt
from corpora.roles import person, role_word, titled_role

_OPENING_FIELDS = {"date", "日期", "name", "姓名"}
_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫朱胡郭林罗羅郑鄭梁宋唐许許韩韓冯馮邓鄧曹彭曾肖田董"
    "袁潘蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁沈姚卢盧姜崔钟鍾谭譚陆陸汪范廖贾賈韦韋邹鄒孟秦邱江尹薛"
)
_FULL_NAME = re.compile(rf"[小老阿]?[{_SURNAMES}][一-鿿]{{0,2}}|[A-Z][\w.'’-]+( [A-Z][\w.'’-]+)+")
_NEXT_FIELD = re.compile(r"[\s/|,，;；]+(\w{1,12})[:：]")


def without_front_matter(typed: list[Typed], named: Collection[str], report: Report) -> list[Typed]:
    """Drop fields such as ``Room: 12``. A date, or a form about someone, starts a conversation."""
    form = _form_lines(typed, named)
    kept: list[Typed] = []
    gap, in_field = 0, False
    for at, line in enumerate(typed):
        is_field = at in form or _is_field(line, named)
        # Without names, a line under a remark is the next turn and not more of the remark.
        runs_on = in_field and not (line.gap or line.name) and line.labels is None
        if not (is_field or runs_on):
            line.gap, gap, in_field = max(gap, line.gap), 0, False
            kept.append(line)
            continue
        report.note("Skipped a heading or remark", line.number, excerpt(line.whole))
        opens = at in form or (is_field and _opens(line))
        gap = max(gap, line.gap, BREAK * opens)
        in_field = runs_on or (not opens and bool(kept and kept[-1].name))
    return kept


def without_times(typed: list[Typed], report: Report) -> list[Typed]:
    """Drop lines that hold only a time, a date or a visit's number; the last two are breaks."""
    has_names = any(line.name for line in typed)
    many = sum(is_clock(line.whole) or is_date(line.whole) for line in typed) > 1
    kept: list[Typed] = []
    gap = 0
    for line in typed:
        may_go = not line.name and line.labels is None and not (kept and kept[-1].is_bare_name)
        breaks = may_go and (is_date(line.whole) or (has_names and is_visit_heading(line.whole)))
        if breaks or (may_go and is_clock(line.whole)):
            if has_names or many or not kept or line.gap:
                report.note("Skipped a date, time or title", line.number, excerpt(line.whole))
                gap = max(gap, line.gap, BREAK * breaks)
                continue
            report.note("Took a date or time as a turn; remove it if nobody said it", line.number)
        line.gap, gap = max(gap, line.gap), 0
        kept.append(line)
    return kept


def _is_field(line: Typed, named: Collection[str]) -> bool:
    name = line.name or ""
    return line.labels is None and is_front_matter(name) and person(name) not in named


def _opens(line: Typed) -> bool:
    key = person(line.name or "")
    return key in _OPENING_FIELDS or is_date(line.said)


def _form_lines(typed: list[Typed], named: Collection[str]) -> set[int]:
    """The lines of a form that pass for turns, as ``Resident: Mary Jones`` does."""
    runs = list(_runs(typed, named))
    in_runs = {at for run in runs for at in run}
    talkers = {
        person(line.name) for at, line in enumerate(typed) if line.name and at not in in_runs
    }
    form: set[int] = set()
    for run in runs:
        fields = [at for at in run if _is_field(typed[at], named)]
        others = [at for at in run if at not in fields]
        roles = [at for at in others if role_word(typed[at].name or "")]
        people = [at for at in roles if _names_someone(typed[at].said, talkers)]
        inline = any(map(is_front_matter, _NEXT_FIELD.findall(typed[run[0]].said)))
        if len(fields) + len(people) + inline < 2 or len(run) == len(typed):
            continue
        ends_block = run[-1] + 1 < len(typed) and typed[run[-1] + 1].gap > 0
        form.update(people)
        last = max(fields + people, default=0)
        for at in others:
            name = typed[at].name or ""
            talks = titled_role(name) or person(name) in named or person(name) in talkers
            if at in roles:
                belongs = bool(people) and (ends_block or at < last)
            else:
                belongs = not talks and (bool(talkers) or at < last)
            if belongs:
                form.add(at)
    return form


def _runs(typed: list[Typed], named: Collection[str]) -> Iterator[list[int]]:
    """Stretches of ``key: a few words`` with no key twice, above a conversation's first turn."""
    spacing = min((line.gap for line in typed[1:]), default=0)
    run: dict[str, int] = {}
    may_start = True
    for at, line in enumerate(typed):
        key, is_field = person(line.name or ""), _is_field(line, named)
        fits = is_field or (bool(line.name) and line.labels is None and _is_brief(line.said))
        if run and (not fits or line.gap > spacing or key in run):
            yield list(run.values())
            run = {}
        may_start = may_start or line.gap > spacing or (is_field and _opens(line))
        if fits and (run or may_start):
            run[key] = at
        may_start = may_start and not line.name and not ends_sentence(line.whole)
    if run:
        yield list(run.values())


def _is_brief(said: str) -> bool:
    value = _NEXT_FIELD.split(said[:200])[0]
    is_short = 0 < len(value.split()) <= 4 and len(re.findall("[一-鿿]", value)) <= 12
    return is_short and not ends_sentence(said)


def _names_someone(said: str, talkers: set[str]) -> bool:
    value = _NEXT_FIELD.split(said[:200])[0]
    return person(value) in talkers or _FULL_NAME.fullmatch(value) is not None
