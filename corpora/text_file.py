"""Reading a file's bytes, and decoding them as text."""

import re
from collections.abc import Iterator
from pathlib import Path

from corpora.read_report import ReadReport

MAX_FILE_BYTES = 512 * 2**20
MAX_LINE_CHARACTERS = 1_000_000
# One Western code page is listed, because a few accents cannot tell it from the others.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp1252", "cp949", "shift_jis_2004"),
)
# Python's Big5 codec gives look-alikes for these marks of Windows's Big5.
_WINDOWS_BIG5 = str.maketrans("•､‾∼♁☉¥¢£", "‧﹑¯～⊕⊙￥￠￡")
# A lossy save leaves the first two. The rest are UTF-8 that was opened as Windows-1252.
_GARBLED = re.compile("\ufffd|锟斤拷|â€|ï¼|ã€|Ã[¡-¿]")
# Almost any bytes are valid Windows-1252, in which other scripts turn into runs of accents.
_NOT_WESTERN = re.compile(f"{_GARBLED.pattern}|[¡-ÿ]{{4}}")
_ENCODING_HINT = "Save it as UTF-8, or name its encoding with --encoding."


def check_size(size: int, report: ReadReport) -> None:
    if size > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 2**20
        raise report.error(f"the data is over the limit of {limit} MiB a file. Split it up.")


def read_bytes(path: Path, report: ReadReport) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise report.error(f"cannot be read: {error.strerror}.") from None
    check_size(len(data), report)
    return data


def _detect_encoding(data: bytes, report: ReadReport) -> str:
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",  # The decoding error then names the first bad line.
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise report.error(f"this is not a text file, or is a damaged one. {_ENCODING_HINT}")
    if not encoding.startswith(("ascii", "utf")):
        report.note(f"Read as {encoding}; --encoding names another")
    return encoding


def _decode(data: bytes, encoding: str, report: ReadReport) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        raise report.error(
            f"the text is not valid {encoding} here. The file is damaged, mixes encodings or is "
            f"not a text file. {_ENCODING_HINT}",
            max(before.count("\n"), before.count("\r")) + 1,
        ) from None
    except (LookupError, UnicodeError):
        raise report.error(
            f"--encoding {encoding} is not an encoding. Try utf-8, utf-16, gb18030, big5 or cp1252."
        ) from None
    return text.translate(_WINDOWS_BIG5) if encoding == "big5hkscs" else text


class TextFile:
    """A file's text with ``\\n`` line ends. Without an ``encoding``, chardet detects one."""

    def __init__(self, data: bytes, encoding: str | None, report: ReadReport) -> None:
        self.report = report
        codec = encoding or _detect_encoding(data, report)
        # Python's csv module writes \r\r\n on Windows, files joined end to end keep their
        # byte-order marks, and DOS ends a file with Ctrl-Z.
        text = re.sub("\r\r\n|\r\n?", "\n", _decode(data, codec, report))
        self.text = text.replace("\n\ufeff", "\n").lstrip("\ufeff").rstrip("\x1a")
        is_doubtful = codec == "cp1252" and not encoding
        if garbled := (_NOT_WESTERN if is_doubtful else _GARBLED).search(self.text):
            number = self.text.count("\n", 0, garbled.start()) + 1
            if is_doubtful:
                cause = f"the file's encoding is unclear: as Windows-1252 it reads {garbled[0]!r}."
                raise report.error(f"{cause} {_ENCODING_HINT}", number)
            report.note("Text looks garbled by an earlier save", number, repr(garbled[0]))

    @classmethod
    def open(cls, path: Path, report: ReadReport) -> "TextFile":
        return cls(read_bytes(path, report), None, report)

    def head(self) -> list[str]:
        """Return the first lines, from which the format is detected. The last may be cut short."""
        return self.text[: 2**17].split("\n")[:60]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Yield each line's number, and its text without the line end."""
        for number, line in enumerate(re.finditer(".*\n|.+", self.text), 1):
            if len(line[0]) > MAX_LINE_CHARACTERS:
                cause = f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters."
                raise self.report.error(cause, number)
            yield number, line[0].removesuffix("\n")


def read_text(path: Path) -> str:
    """Read a whole file, such as a config, in whatever encoding it was saved."""
    return TextFile.open(path, ReadReport(str(path))).text
