import random

import pytest

from corpora import limits
from corpora.errors import InputError
from corpora.loading import load_corpus


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a" * (limits.MAX_LINE_CHARACTERS + 1), "line 1: the line is over the limit"),
        ("user: " + "a" * (limits.MAX_UTTERANCE_CHARACTERS + 1), "the utterance is over"),
        ("[" * 40 + "]" * 40, "nested past the limit"),
        ("[" * 200_000, "nested past the limit"),
        ("role,text" + ",x" * limits.MAX_COLUMNS, "columns"),
        ("hi<CS>Wrong\n" * 500, f"Stopped after {limits.MAX_PROBLEMS} problems"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .xlsx"),
        (b"PK\x03\x04broken", "damaged"),
        (b"PAR1\x15broken", "damaged"),
        ("<!DOCTYPE html><html>", "web page"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_cannot_be_read_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "large.txt").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="512 MiB"):
        load_corpus(tmp_path)


def test_folders_past_the_limit_are_refused(tmp_path):
    tmp_path.joinpath(*"a" * (limits.MAX_FOLDER_DEPTH + 1)).mkdir(parents=True)
    with pytest.raises(InputError, match="nested past the limit"):
        load_corpus(tmp_path)


def test_damaged_files_are_read_or_refused_but_never_crash(inputs, read):
    chance, refused = random.Random(0), 0
    for path in sorted(inputs.glob("*/*.*")):
        for _ in range(25):
            data = bytearray(path.read_bytes())
            at = chance.randrange(len(data) + 1)
            data[at : at + chance.randrange(30)] = chance.choice([b"", b'"', b"\n", b",", b"[]"])
            try:
                assert read(bytes(data), path.name).conversations
            except InputError:
                refused += 1
    assert refused
