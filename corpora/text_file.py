"""A text file in any encoding and with any line ends, read a line at a time."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from corpora.decoding import find_encoding
from corpora.limits import MAX_FILE_BYTES, MAX_LINE_CHARACTERS
from corpora.report import Report

HEAD_LINES = 60
HEAD_CHARACTERS = 2**17
# What a lossy save leaves, and what UTF-8 punctuation becomes when it is opened as Windows-1252.
GARBLED = re.compile("\ufffd|锟斤拷|â€|ï¼|ã€")


def read_bytes(path: Path, report: Report) -> bytes:
    too_large = f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MiB. Split it up."
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise report.error(too_large)
        if path.is_file():
            return path.read_bytes()
        with path.open("rb") as pipe:  # A pipe has no size to check beforehand.
            data = pipe.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise report.error(f"cannot be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise report.error(too_large)
    return data


class TextFile:
    def __init__(self, data: bytes, encoding: str | None, report: Report) -> None:
        self.report = report
        self._encoding = find_encoding(data, encoding, report)
        # Python's csv module writes this line end on Windows when given a file in text mode.
        self._data = data if "16" in self._encoding else data.replace(b"\r\r\n", b"\n")
        self._checked = False

    @classmethod
    def open(cls, path: Path, report: Report, encoding: str | None = None) -> "TextFile":
        return cls(read_bytes(path, report), encoding, report)

    def head(self) -> list[str]:
        """The first lines, the last of them perhaps cut short, for telling the format."""
        text = self._stream().read(HEAD_CHARACTERS)
        return [line.lstrip("\ufeff") for line in islice(text.split("\n"), HEAD_LINES)]

    def text(self) -> str:
        return self._stream().read().lstrip("\ufeff").rstrip("\x1a")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's number and its text without the line end."""
        stream, number = self._stream(), 0
        while line := stream.readline(MAX_LINE_CHARACTERS + 1):
            number += 1
            # Files joined end to end keep their byte-order marks, and DOS ends one with Ctrl-Z.
            line = line.rstrip("\n\x1a")
            if len(line) > MAX_LINE_CHARACTERS:
                limit = f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters."
                raise self.report.error(limit, number)
            if not self._checked and not line.isascii() and (found := GARBLED.search(line)):
                self.report.note("Text looks garbled by an earlier save", number, repr(found[0]))
            yield number, line.lstrip("\ufeff")
        self._checked = True

    def _stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self._data), self._encoding)


def read_text(path: Path, encoding: str | None = None) -> str:
    """A whole file, such as a config, however it was saved. Line ends become ``\\n``."""
    return TextFile.open(path, Report(str(path)), encoding).text()
