"""Reading a text file in any common encoding and with any line ends."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from corpora.limits import MAX_FILE_BYTES, MAX_LINE_CHARACTERS
from corpora.report import Report

HEAD_LINES = 60
HEAD_CHARACTERS = 2**17
# One Western code page is listed, because a few accents cannot tell it from the others.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp1252", "cp949", "shift_jis_2004"),
)
# Text that mixes encodings scores under this. Two sound Chinese characters usually score more.
_MIN_CONFIDENCE = 0.015
# Any bytes pass for Windows-1252, also Chinese words or UTF-8 quotes in a mostly English file.
_MULTIBYTE = re.compile(rb"[\xa1-\xff]{4}|\xe2\x80")
# Python's Big5 codec gives look-alikes for these marks of Windows's Big5.
_WINDOWS_BIG5 = str.maketrans("•､‾∼♁☉¥¢£", "‧﹑¯～⊕⊙￥￠￡")
# A lossy save leaves the first two, and UTF-8 punctuation opened as Windows-1252 the rest.
_GARBLED = re.compile("\ufffd|锟斤拷|â€|ï¼|ã€")


def read_bytes(path: Path, report: Report) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise report.error(f"cannot be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        limit = f"the limit of {MAX_FILE_BYTES // 2**20} MiB"
        raise report.error(f"the file is over {limit}. Split it up.")
    return data


def _detect_encoding(data: bytes, report: Report) -> str:
    """What fits no encoding is taken as UTF-8, so that the error can name the first bad line."""
    # The benchmarks read UTF-8 on GPU machines that have only torch and transformers.
    with suppress(UnicodeDecodeError):
        if "\0" not in data.decode():
            return "utf-8"
    import chardet

    # Long stretches of English would outweigh a Chinese title or name, so they are shortened, by
    # an even number of bytes for the sake of UTF-16.
    sample = re.sub(rb"([ -~\s]{8})(?:[ -~\s]{16})++", rb"\1", data)
    found = chardet.detect(
        sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    encoding = found["encoding"]
    is_mixed = encoding == "cp1252" and _MULTIBYTE.search(data)
    if encoding is None or is_mixed or found["confidence"] < _MIN_CONFIDENCE:
        return "utf-8"
    if not encoding.startswith(("ascii", "utf")):
        report.note(f"Read as {encoding}; --encoding names another")
    return encoding


def _decode(data: bytes, encoding: str, report: Report) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        raise report.error(
            f"the text is not valid {encoding} here. The file is damaged, mixes encodings or is "
            "not a text file. Save it as UTF-8, or name its encoding with --encoding.",
            max(before.count("\n"), before.count("\r")) + 1,
        ) from None
    except (LookupError, UnicodeError):
        raise report.error(
            f"--encoding {encoding} is not an encoding. Try utf-8, utf-16, gb18030, big5 or cp1252."
        ) from None
    return text.translate(_WINDOWS_BIG5) if encoding == "big5hkscs" else text


class TextFile:
    def __init__(self, data: bytes, encoding: str | None, report: Report) -> None:
        self.report = report
        text = _decode(data, encoding or _detect_encoding(data, report), report)
        # Python's csv module writes \r\r\n on Windows, files joined end to end keep their
        # byte-order marks, and DOS ends a file with Ctrl-Z.
        text = re.sub("\r\r\n|\r\n?", "\n", text).replace("\n\ufeff", "\n")
        self.text = text.lstrip("\ufeff").rstrip("\x1a")
        if found := _GARBLED.search(self.text):
            number = self.text.count("\n", 0, found.start()) + 1
            report.note("Text looks garbled by an earlier save", number, repr(found[0]))

    @classmethod
    def open(cls, path: Path, report: Report) -> "TextFile":
        return cls(read_bytes(path, report), None, report)

    def head(self) -> list[str]:
        """The first lines, from which the format is detected. The last may be cut short."""
        return self.text[:HEAD_CHARACTERS].split("\n")[:HEAD_LINES]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's number, and its text without the line end."""
        for number, line in enumerate(re.finditer(".*\n|.+", self.text), 1):
            if line.end() - line.start() > MAX_LINE_CHARACTERS:
                limit = f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters."
                raise self.report.error(limit, number)
            yield number, line[0].removesuffix("\n")


def read_text(path: Path) -> str:
    """A whole file, such as a config, however it was saved. Line ends become ``\\n``."""
    return TextFile.open(path, Report(str(path))).text
