"""Finding the encoding of a text file.

General detectors are unsure of short files, where they confuse GB18030 with Big5. These two and
Windows-1252 are told apart by how much of the result is everyday characters.
"""

import codecs
import re
from collections import Counter
from functools import cache

from corpora.report import Report

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
LEGACY = {"gb18030": "GB18030", "cp950": "Big5", "big5hkscs": "Big5", "cp1252": "Windows-1252"}
SAMPLE_BYTES = 2**16
CHUNK_BYTES = 2**20
PLAUSIBLE = 0.75
PUNCTUATION = "，。！？、：；“”‘’（）《》【】「」『』…—～·．＜＞　\ufeff"
WESTERN = "‘’“”–—…•€£°©®½«»¿¡´\xa0àáâãäåæçèéêëìíîïñòóôõöøùúûüßœÀÁÄÇÈÉÍÑÓÖÚÜ"


def find_encoding(data: bytes, chosen: str | None, report: Report) -> str:
    """Return a codec that decodes all of ``data``, or raise naming the line that none can."""
    if chosen is not None:
        return _checked(data, _codec(chosen, report), report)
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return _checked(data, encoding, report)
    sample = data[:SAMPLE_BYTES]
    if b"\0" in sample and (wide := _unmarked_utf16(sample)):
        return _checked(data, wide, report)
    fault = _first_fault(data, "utf-8")
    if sample.count(b"\0") > (len(sample) // 20 if fault is None else 0):
        raise report.error("this is not a text file: it holds zero bytes.")
    if fault is None:
        return "utf-8"
    # Start at a line's start, so as not to begin in the middle of a character.
    reach = max(0, fault - SAMPLE_BYTES // 2)
    start = max(data.rfind(b"\n", reach, fault) + 1, reach)
    if _mostly_utf8(data[reach : fault + SAMPLE_BYTES]):
        return _checked(data, "utf-8", report)
    encoding = _legacy(data[start : start + SAMPLE_BYTES], report)
    if encoding == "cp950" and _first_fault(data, encoding) is not None:
        encoding = "big5hkscs"
    report.note(f"Read as {LEGACY[encoding]}; --encoding names another")
    return _checked(data, encoding, report)


def _codec(name: str, report: Report) -> str:
    try:
        "".encode(name)
    except (LookupError, UnicodeError):
        raise report.error(
            f"--encoding {name} is not an encoding. Try utf-8, utf-16, gb18030, big5 or cp1252."
        ) from None
    return codecs.lookup(name).name


def _first_fault(data: bytes, encoding: str) -> int | None:
    """The offset of the first undecodable byte; by chunks, as a large text is slow to hold."""
    decoder = codecs.getincrementaldecoder(encoding)()
    for start in range(0, len(data), CHUNK_BYTES):
        end = min(start + CHUNK_BYTES, len(data))
        try:
            decoder.decode(data[start:end], final=end == len(data))
        except UnicodeDecodeError as error:
            return max(0, end - len(error.object) + error.start)
        except UnicodeError:
            return start
    return None


def _checked(data: bytes, encoding: str, report: Report) -> str:
    fault = _first_fault(data, encoding)
    if fault is None:
        return encoding
    before = data[:fault].decode(encoding, "replace")
    raise report.error(
        f"the text is not valid {encoding} here. The file is damaged or mixes encodings; "
        "save it as UTF-8, or name its encoding with --encoding.",
        max(before.count("\n"), before.count("\r")) + 1,
    )


def _mostly_utf8(sample: bytes) -> bool:
    text = sample.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return len(re.findall(r"[^\x00-\x7f\ufffd]", text)) > 2 * broken


def _unmarked_utf16(sample: bytes) -> str | None:
    def share(encoding: str) -> float:
        text = sample.decode(encoding, "replace")
        known = sum(c in _everyday() or " " <= c <= "~" or c in "\t\r\n" for c in text)
        return known / len(text)

    encoding = max(("utf-16-le", "utf-16-be"), key=share)
    return encoding if share(encoding) >= PLAUSIBLE else None


def _legacy(sample: bytes, report: Report) -> str:
    shares = {name: _plausibility(sample, name) for name in ("gb18030", "cp950", "cp1252")}
    best, second = sorted(shares, key=shares.__getitem__, reverse=True)[:2]
    if shares[best] < PLAUSIBLE:
        from charset_normalizer import from_bytes

        match = from_bytes(sample).best()
        hint = f", perhaps --encoding {match.encoding}" if match else ""
        raise report.error(f"the encoding is unclear. Save the file as UTF-8, or name it{hint}.")
    if shares[best] == shares[second]:
        raise report.error(
            f"the text could be {LEGACY[best]} or {LEGACY[second]}. "
            f"Give --encoding {best} or --encoding {second}."
        )
    return best


def _plausibility(sample: bytes, encoding: str) -> float:
    text = sample.decode(encoding, "replace")
    counts = Counter(re.findall(r"[^\x00-\x7f]", text))
    if encoding == "cp1252":
        # Accents and quotes come one or two at a time, unlike the bytes of Chinese.
        runs = re.findall(r"(?<![^\x00-\x7f])[^\x00-\x7f]{1,3}(?![^\x00-\x7f])", text)
        known = sum(character in WESTERN for run in runs for character in run)
    else:
        known = sum(count for character, count in counts.items() if character in _everyday())
        # An accent and the letter after it can spell one Chinese character inside a word.
        known -= len(re.findall(r"(?<=[a-zA-Z])[^\x00-\x7f](?=[a-z ])", text))
    return known / max(1, counts.total())


@cache
def _everyday() -> frozenset[str]:
    """The first, frequent level of GB 2312 and of Big5, and Chinese punctuation."""
    characters = set(PUNCTUATION)
    for encoding, leads in (("gb2312", range(0xB0, 0xD8)), ("big5", range(0xA4, 0xC7))):
        for lead in leads:
            for trail in range(0x40, 0xFF):
                characters.update(bytes((lead, trail)).decode(encoding, "ignore"))
    return frozenset(character for character in characters if not character.isascii())
