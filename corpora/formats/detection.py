"""Finding the reader that claims a file, by its content.

The transcript reader comes last, and itself refuses a file whose lines are not plain speech.
"""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from corpora.errors import InputError, did_you_mean
from corpora.formats import delimited
from corpora.formats.columns import FIELDS, header_score
from corpora.formats.dailydialog import END_OF_UTTERANCE, read_dailydialog
from corpora.formats.datasets import read_parquet
from corpora.formats.empathetic import is_empathetic
from corpora.formats.json_file import JSON_START, read_json
from corpora.formats.line_patterns import label_tags, reads_as_speech, split_speaker_prefix
from corpora.formats.sheets import XLS_SIGNATURE, archive_names
from corpora.formats.subtitles import CUE_TIMING, read_subtitles
from corpora.formats.table import read_table
from corpora.formats.transcript import RESAVE, read_transcript
from corpora.formats.whatsapp import is_whatsapp, read_whatsapp
from corpora.formats.word import word_text
from corpora.formats.workbook import read_workbook
from corpora.options import ReadOptions
from corpora.raw_conversation import RawConversation
from corpora.read_report import ReadReport
from corpora.roles import role_word
from corpora.text_file import TextFile, read_bytes

# This maps each name that --format takes to its reader.
FORMATS = {
    **dict.fromkeys(["transcript", "csconv"], "transcript"),
    **dict.fromkeys(["csv", "tsv", "empatheticdialogues", "cped"], "table"),
    **dict.fromkeys(["jsonl", "json", "messages", "sharegpt"], "json"),
    **dict.fromkeys(["dailydialog", "xdailydialog"], "dailydialog"),
    **dict.fromkeys(["vtt", "srt"], "subtitles"),
    **{name: name for name in ("whatsapp", "xlsx", "parquet")},
}
_UNREAD_SIGNATURES = {
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"@UTF8": f"a TalkBank CHAT transcript, which is not read. {RESAVE[:-1]}",
    b"%PDF": "a PDF. Save its text as .txt",
    b"{\\rtf": "rich text. Save it as .docx or .txt",
}
# A reader would take each of these for its own, and misread it.
_UNREAD_KINDS = {
    r"(?i)\A\s*<(!doctype|html|\?xml)": "a web page or XML",
    r"^\[Script Info]": "SubStation subtitles",
    r"\AE\nM ": "a .conv corpus such as Xiaohuangji",
    r"\A\[LINE]": "a LINE export",
    r"^消息(分组|对象)[:：]|:\d\d (系统消息\(\d+\)|\S+<\S+@\S+>)$": "a QQ export",
    r"\[SPEAKER_TURN]": "whisper.cpp's tinydiarize output, without names",
    r"\A.*\b(StrContent|MsgSvrID|消息ID)\b": "a WeChat export",
    r'"(date_unixtime|text_entities|from_id)":': "a Telegram export",
    r'"sender_name":[^}]*"timestamp_ms":': "a Messenger or Instagram export",
    r'"mapping":\s*\{': "a ChatGPT export",
}
_MAX_TITLE_LINES = 5
_JSON_UNDER_TITLE = re.compile(r'\{"|\[\{|\s*[\[{]\s*$')


def check_options(options: ReadOptions) -> None:
    if options.format is not None and options.format not in FORMATS:
        hint = f"{did_you_mean(options.format, FORMATS)} The formats: {', '.join(FORMATS)}."
        raise InputError(f"--format {options.format} is not a format.{hint}")
    for field in options.columns:
        if field not in FIELDS:
            hint = f"{did_you_mean(field, FIELDS)} The fields: {', '.join(FIELDS)}."
            raise InputError(f"--column {field}=… names no field.{hint}")


def read_file(path: Path, options: ReadOptions, report: ReadReport) -> Iterator[RawConversation]:
    data = read_bytes(path, report)
    for signature, kind in _UNREAD_SIGNATURES.items():
        if data.removeprefix(BOM_UTF8).startswith(signature):
            raise report.error(f"this file is {kind}.")
    if data.startswith(b"PK\x03\x04") and "word/document.xml" in archive_names(data, report):
        data, options = word_text(data, report).encode(), replace(options, encoding="utf-8")
    if options.format == "xlsx" or data.startswith((b"PK\x03\x04", XLS_SIGNATURE)):
        return read_workbook(data, options, report)
    if options.format == "parquet" or data.startswith(b"PAR1\x15"):
        return read_parquet(data, options, report)
    return read_text_file(TextFile(data, options.encoding, report), path, options)


def read_text_file(file: TextFile, path: Path, options: ReadOptions) -> Iterator[RawConversation]:
    reader = FORMATS[options.format] if options.format else _detect_reader(file, path, options)
    if reader == "json":
        return read_json(file, options)
    if reader == "dailydialog":
        return read_dailydialog(file, path)
    if reader == "subtitles":
        return read_subtitles(file, options)
    if reader == "whatsapp":
        return read_whatsapp(file)
    if reader == "table":
        return _read_delimited(file, options)
    if options.columns:
        file.report.note("--column does not apply to a transcript; --format csv reads a table")
    return read_transcript(file.lines(), options, file.report)


def _detect_reader(file: TextFile, path: Path, options: ReadOptions) -> str:
    head = [line for line in file.head() if line.strip()]
    top, suffix = head[:_MAX_TITLE_LINES], path.suffix.lower()
    if not head:
        return "transcript"
    for pattern, kind in () if options.columns else _UNREAD_KINDS.items():
        if re.search(pattern, "\n".join(head), re.MULTILINE):
            raise file.report.error(f"this looks like {kind}, which is not read. {RESAVE}")
    if head[0].startswith("WEBVTT") or any(map(CUE_TIMING.match, head)):
        return "subtitles"
    if is_whatsapp(head):
        return "whatsapp"
    if JSON_START.match(head[0]):
        return "json"
    # A role and then a tab could also be a table's header, so only a colon counts here.
    name, _ = split_speaker_prefix(head[0].replace("\t", "\0"))
    if role_word(name):
        return "transcript"
    score = partial(header_score, named=options.columns)
    separator, has_header = delimited.find_separator(head, score)
    if has_header:
        return "table"
    if any(END_OF_UTTERANCE in line for line in top):
        return "dailydialog"
    if suffix in (".json", ".jsonl") or any(map(_JSON_UNDER_TITLE.match, top)):
        return "json"
    is_numbered = any(map(str.isdigit, options.columns.values()))
    is_named_table = (is_numbered or suffix in (".csv", ".tsv")) and not any(map(label_tags, head))
    return "table" if is_named_table or _is_table(head, separator) else "transcript"


def _is_table(head: list[str], separator: str) -> bool:
    """Whether the lines are a table with an unknown header, and so not a transcript."""
    rows = [delimited.split_line(line, separator) for line in head]
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if count < 0.8 * len(rows) or width < 2 or separator in "，；":
        return False
    if separator == "\t":
        # A transcript has a name before its tab, and a table of pairs has speech.
        spoken = sum(reads_as_speech(row[0]) or len(row[0].split()) > 2 for row in rows)
        return width > 2 or spoken > len(rows) / 2
    with_role = sum(any(map(role_word, row[:-1])) for row in rows)
    numbered = sum(row[0].isdigit() for row in rows)
    return max(with_role, numbered) > len(rows) / 2


def _read_delimited(file: TextFile, options: ReadOptions) -> Iterator[RawConversation]:
    head, score = file.head(), partial(header_score, named=options.columns)
    separator, has_header = delimited.find_separator(head, score)
    if separator in "，；" and not has_header:
        separator = ","
    quoted = True
    if any(is_empathetic(line.split(separator)) for line in head):
        quoted = delimited.is_quoted(file, separator)
    elif separator == "\t" and delimited.has_loose_quotes(file, separator):
        file.report.note("Kept quotes as text, because they do not pair up as a spreadsheet's do")
        quoted = False
    return read_table(delimited.read_rows(file, separator, quoted), options, file.report)
