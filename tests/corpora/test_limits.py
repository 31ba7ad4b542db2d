import random

import pytest

from corpora.building import MAX_UTTERANCE_CHARACTERS
from corpora.errors import InputError
from corpora.folders import MAX_FOLDER_DEPTH
from corpora.formats.columns import MAX_COLUMNS
from corpora.loading import load_corpus
from corpora.read_report import MAX_PROBLEMS
from corpora.text_file import MAX_LINE_CHARACTERS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a" * (MAX_LINE_CHARACTERS + 1), "line 1: the line is over the limit"),
        ("user: " + "a" * (MAX_UTTERANCE_CHARACTERS + 1), "the utterance is over"),
        ("[" * 200_000, "nested too deeply"),
        ("role,text" + ",x" * MAX_COLUMNS, "columns"),
        ("hi<CS>Wrong\n" * 500, f"Stopped after {MAX_PROBLEMS} problems"),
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


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr("corpora.text_file.MAX_FILE_BYTES", 2**20)
    with pytest.raises(InputError, match="over the limit of 1 MiB"):
        read(b"a\n" * 2**20)


def test_folders_past_the_limit_are_refused(tmp_path):
    tmp_path.joinpath(*"a" * (MAX_FOLDER_DEPTH + 1)).mkdir(parents=True)
    with pytest.raises(InputError, match="nested past the limit"):
        load_corpus(tmp_path)


def test_damaged_files_are_read_or_refused_but_never_crash(inputs, read):
    chance, refused = random.Random(0), 0
    for path in sorted(inputs.glob("*/*.*")):
        for _ in range(10):
            data = bytearray(path.read_bytes())
            index = chance.randrange(len(data) + 1)
            data[index : index + chance.randrange(30)] = chance.choice(
                [b"", b'"', b"\n", b",", b"[]"]
            )
            try:
                assert read(bytes(data), path.name).conversations
            except InputError:
                refused += 1
    assert refused
