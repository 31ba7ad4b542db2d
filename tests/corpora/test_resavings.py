"""One sample in each text format, saved again in every ordinary way."""

import csv
import io
import itertools

import pytest
from opencc import OpenCC

from corpora.errors import InputError
from corpora.reading import read_conversations

TEXT_FILES = [
    "same/clean.txt",
    "same/role-prefixes.txt",
    "same/table.csv",
    "same.expected.jsonl",
    "other/unlabelled.txt",
    "other/chat-messages.jsonl",
    "other/sharegpt.json",
    "other/empathetic-quirks.csv",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]
HEADERS = [
    "conversation,role,text,therapy,emotion,strategy",
    " Conversation ID ,SPEAKER,Utterance,CS,EMO,Strategy",
    "对话编号,说话人,内容,疗法,情绪,策略",
    "對話編號,角色,內容 (Text),療法,情緒,策略",
]


@pytest.mark.parametrize("name", TEXT_FILES)
def test_encodings_line_ends_and_titles(inputs, read, turns, name):
    text = (inputs / name).read_text("utf-8")
    right = turns(read_conversations(inputs / name))
    titles = ["", "\n\nSession notes\nExported 2024-03-08\n\n"]
    if not text.isascii():
        titles.append("访谈记录 2024\n\n")
    for encoding, end, title in itertools.product(ENCODINGS, ["\n", "\r\n", "\r"], titles):
        data = (title + text).replace("\n", end).encode(encoding)
        # The name gives nothing away: the format is told from the content.
        assert turns(read(data, "saved.txt")) == right, (encoding, end, title)


@pytest.mark.parametrize("name", TEXT_FILES)
def test_traditional_script_in_big5_and_gb18030(inputs, read, turns, name):
    text = OpenCC("s2tw").convert((inputs / name).read_text("utf-8"))
    for encoding in ("cp950", "gb18030"):
        assert turns(read(text.encode(encoding))) == turns(read(text))


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_separators_quoting_headers_and_case(inputs, read, turns, expected, separator):
    rows = list(csv.reader((inputs / "same/table.csv").read_text("utf-8").splitlines()))[1:]
    quotings = (csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    for header, quoting, case, step in itertools.product(
        HEADERS, quotings, (str.upper, str.lower), (1, -1)
    ):
        table = [["Conversation log"], [], header.split(",")[::step]]
        for row in rows:
            table += [
                [cell if index == 2 else case(cell) for index, cell in enumerate(row)][::step],
                [],
            ]
        text = io.StringIO()
        csv.writer(text, delimiter=separator, quoting=quoting).writerows(table)
        assert turns(read(text.getvalue())) == expected, (header, quoting, case, step)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("你好。", "gb18030"),
        ("我今天很開心。", "cp950"),
        ("I don’t know.", "cp1252"),
        ("The café was “lovely”.", "cp1252"),
        ("It’s José’s.", "cp1252"),
    ],
)
def test_a_few_characters_are_enough_to_tell_the_encoding(read, dialogue, text, encoding):
    assert dialogue(read(f"user: {text}\nassistant: ok\n".encode(encoding))) == [
        [f"S:{text}", "L:ok"]
    ]


def test_windows_big5_keeps_its_punctuation(read, dialogue):
    text = "我今天很開心～約翰‧史密斯來看我了。"
    assert dialogue(read(f"user: {text}\nassistant: ok\n".encode("cp950")))[0][0] == f"S:{text}"


@pytest.mark.parametrize(
    ("line", "encoding"), [("老人：今天怎么样？\n", "gb18030"), ("user: I don’t know.\n", "cp1252")]
)
def test_a_file_that_mixes_encodings_is_refused(read, line, encoding):
    with pytest.raises(InputError, match=r"line \d+: .*--encoding"):
        read(line.encode() * 50 + line.encode(encoding))


@pytest.mark.parametrize(("text", "encoding"), [("谢谢你", "gb18030"), ("Καλημέρα", "cp1253")])
def test_another_script_is_not_read_as_accents(read, dialogue, text, encoding):
    data = ("user: How are you today?\nbot: Very well.\n" * 50 + f"user: {text}").encode(encoding)
    with pytest.raises(InputError, match=r"line 101: .*--encoding"):
        read(data)
    assert dialogue(read(data, encoding=encoding))[0][-1] == f"S:{text}"


def test_damaged_utf8_is_not_taken_for_another_encoding(read):
    with pytest.raises(InputError, match="line 2: the text is not valid utf-8"):
        read("你好，今天怎么样？\n".encode() + "很好。\n".encode()[1:])


def test_text_garbled_earlier_is_reported(read):
    assert "garbled" in " ".join(read("user: I donâ€™t know.\nassistant: ok").notes)
