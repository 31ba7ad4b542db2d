"""A user's own label values: their file, and their way through each format."""

import json

import pytest
from openpyxl import load_workbook

from corpora.conversation import LABELS
from corpora.errors import InputError
from corpora.label_values import read_label_file
from corpora.loading import load_corpus
from corpora.options import ReadOptions
from corpora.reading import read_conversations
from corpora.writing import write_conversations

OWN = {"strategy": ["Praise, warmly", "No", "=calm", "N/A"], "emotion": ["-1", "1", "10"]}
TABLE = """role,text,emotion,strategy
speaker,我睡不着。,-1,N/A
listener,您歇一会儿。,1,=CALM
speaker,好多了。,10,no
listener,您真棒。,,"praise,  warmly"
"""


@pytest.fixture
def label_file(tmp_path):
    def read(text, encoding="utf-8"):
        (file := tmp_path / "labels.yaml").write_text(text, encoding)
        return read_label_file(file)

    return read


def test_values_stay_text_as_they_were_typed(label_file):
    text = "strategy: [No, on, 01, 1.50, null, None]\n情绪:\n  - 平静\n  - 不安\n"
    expected = {"strategy": ["No", "on", "01", "1.50", "null", "None"], "emotion": ["平静", "不安"]}
    assert label_file(text) == label_file(text.replace("\n", "\r\n"), "utf-16") == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "give each label a list"),
        ("strategy：[甲, 乙]", "give each label a list"),
        ("strategy: Praise, Advice", "line 1: expected a list"),
        ("emotion: [a, b]\nstrategy:\n- Praise: warmly\n- Advice", "line 2: .*quotes"),
        ("strategy: [甲，乙]", "English comma"),
        ("stratgy: [a, b]", "Did you mean 'strategy'"),
        ("strategy: [a, b]\nstrategy: [c, d]", "given twice"),
        ("strategy: [Praise, praise]", "'Praise' twice"),
        ("strategy:\n- a\n-\n- b", "from 1 to 60"),
        ("strategy: [a, b", "not valid YAML"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(label_file, text, cause):
    with pytest.raises(InputError, match=cause):
        label_file(text)


def test_unknown_values_point_to_the_option_once(read):
    with pytest.raises(InputError) as refusal:
        read(TABLE, "talk.csv")
    assert str(refusal.value).count("--labels") == 1


def test_only_case_and_spacing_are_ignored(read):
    parsed = read(TABLE, "talk.csv", labels=OWN)
    turns = parsed.conversations[0].turns
    assert [turn.emotion for turn in turns] == ["-1", "1", "10", None]
    assert [turn.strategy for turn in turns] == ["N/A", "=calm", "No", "Praise, warmly"]
    assert parsed.labels["therapy"] == list(LABELS["therapy"])
    with pytest.raises(InputError, match=r"'1\.0' is not one of the emotion labels"):
        read(TABLE.replace(",1,", ",1.0,"), "talk.csv", labels=OWN)


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "parquet", "txt"])
def test_they_read_back_from_every_format_that_has_labels(read, turns, tmp_path, suffix):
    parsed = read(TABLE, "talk.csv", labels=OWN)
    warnings = write_conversations(parsed, copy := tmp_path / f"copy.{suffix}")
    assert any("give --labels" in line for line in warnings) == (suffix != "xlsx")
    assert turns(read_conversations(copy, ReadOptions(labels=OWN))) == turns(parsed)


def test_a_workbook_carries_them_as_text_and_offers_them(read, turns, tmp_path):
    parsed = read(TABLE, "talk.csv", labels=OWN)
    write_conversations(parsed, copy := tmp_path / "copy.xlsx")
    book = load_workbook(copy)
    assert {cell.data_type for cell in book["Label values"]["B"]} == {"s"}
    lists = {each.formula1 for each in book.active.data_validations.dataValidation}
    assert {"'Label values'!$A$2:$A$4", "'Label values'!$B$2:$B$5"} <= lists
    back = read_conversations(copy)
    assert (back.labels, turns(back), back.notes) == (parsed.labels, turns(parsed), ())


def test_a_format_with_fixed_values_is_checked_against_them(read):
    line = "你好。 __eou__ 早。 __eou__\t1\t2 1\t0 0\n"
    assert read(line).conversations[0].turns[0].strategy == "Question"
    with pytest.raises(InputError, match="'Question' is not one of the strategy labels"):
        read(line, labels={"strategy": ["a", "b"]})


def test_esconv_brings_its_strategies_and_licence_in_both_layouts(read, turns):
    facts = {"problem_type": "work", "situation": "A move.", "emotion_type": "fear"}
    split = [
        {"speaker": "usr", "text": "I am moving away."},
        {"speaker": "sys", "text": "You will manage.", "strategy": "Affirmation and Reassurance"},
    ]
    unsplit = [
        {"speaker": "seeker", "content": split[0]["text"], "annotation": {}},
        {
            "speaker": "supporter",
            "content": split[1]["text"],
            "annotation": {"strategy": split[1]["strategy"]},
        },
    ]
    one = read(json.dumps(facts | {"dialog": split}), "train.txt")
    other = read(json.dumps([facts | {"dialog": unsplit}]), "ESConv.json")
    assert turns(one) == turns(other)
    assert turns(one)[0][1]["strategy"] == "Affirmation and Reassurance"
    assert (len(one.labels["strategy"]), one.licence) == (8, "CC BY-NC 4.0")


def test_all_of_esconv_is_read_as_public(shared_data):
    corpus = load_corpus(shared_data / "esconv")
    assert [len(split) for split in corpus.splits.values()] == [910, 195, 195]
    assert corpus.origin == "public"
    assert {t.strategy for c in corpus.train for t in c.turns} == {None, *corpus.labels["strategy"]}
