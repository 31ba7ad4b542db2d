"""WhatsApp's "Export chat", from Android and iPhone. Each day is a conversation."""

import re
from collections.abc import Iterator

from corpora.formats.line_patterns import strip_time
from corpora.raw_conversation import RawConversation, RawTurn, join_text
from corpora.read_report import excerpt
from corpora.text_file import TextFile

# An iPhone puts this invisible mark before whatever the app wrote itself, in any language.
_MARK = "\u200e"
# The phone's region decides the order and the separators, and words such as PM or 下午.
_DAY = r"\d{1,4}[-/.年] ?\d{1,2}[-/.月] ?\d{1,4}"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?[^\d\]–-]{0,8}?"
_STAMP = re.compile(
    rf"[{_MARK}\u200f]*\[?(?:(?P<day>{_DAY})\D{{1,10}}{_TIME}|\D{{0,3}}{_TIME}, (?P<copied>{_DAY}))"
    r"(?:\]|\s[-–])\s(?:(?P<name>[^:：\"“]{1,50})(?::\s|:$|：))?"
)
_INVISIBLE = re.compile("[\u200f\u202a-\u202e\u2066-\u2069]")
_SUFFIX = "(?:jpe?g|png|webp|gif|mp[34]|m4a|opus|ogg|pdf|docx?|xlsx?|pptx?|vcf|zip|txt)"
_NOTICE = re.compile(
    rf"(?:{_MARK}|<[^<>]+>$|^\S.*\.{_SUFFIX} (?:\(.+\)$|• )|^(?:null|POLL:)$"
    r"|^(?:location|位置)[:：] ?http|^(?:This message was deleted|You deleted this message"
    r"|Missed (?:group )?\w+ call|Waiting for this message.*|live location shared"
    r"|(?:image|video|audio|sticker|GIF) omitted"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Verpasster \w+anruf"
    r"|(?:Se eliminó|Eliminaste) este mensaje|(?:Videol|L)lamada(?: de voz)? perdida"
    r"|Ce message a été supprimé|Vous avez supprimé ce message|Appel \w+ manqué"
    r"|Mensagem apagada|Chamada de \w+ perdida"
    r"|[这這此].?[消訊]息已被?[删刪]除|你已?[删刪]除了?[这這此].?[消訊]息|未接.{2}(?:通[话話]|[来來][电電]))"
    r"[.。]?$).*"
)


def is_whatsapp(head: list[str]) -> bool:
    """``[2024-03-01 10:02] Ann: …`` is also how people type a transcript, but without the mark."""
    messages = [line for line in head if (stamp := _STAMP.match(line)) and stamp["name"]]
    is_typed = _MARK not in "".join(head) and all(strip_time(line) != line for line in messages)
    return bool(messages) and not is_typed and any(map(_STAMP.match, head[:6]))


def read_whatsapp(file: TextFile) -> Iterator[RawConversation]:
    report = file.report
    days: dict[str, list[RawTurn]] = {}
    turn = None
    for number, line in file.lines():
        line = _INVISIBLE.sub("", line)
        if stamp := _STAMP.match(line):
            # A notice has no sender, but may have a colon: "Ann changed the subject to Re: tea".
            name = re.sub(rf"^[{_MARK}~\s]+", "", stamp["name"] or "")
            turn = RawTurn(number, name, "") if 0 < len(name.split()) <= 5 else None
            days.setdefault(stamp["day"] or stamp["copied"], []).extend([turn] if turn else [])
            line = line[stamp.end() :]
        speech = _NOTICE.sub("", line.strip()).strip() if turn else ""
        if speech != line.strip():
            report.note("Skipped a notice or an attachment", number, excerpt(line))
        if turn and stamp and line.lstrip(_MARK).startswith("POLL:"):
            turn = None  # Its options follow, one a line.
        if turn:
            turn.text = join_text([turn.text, speech])
    for turns in days.values():
        yield RawConversation(report, [turn for turn in turns if turn.text])
