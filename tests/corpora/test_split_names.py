import json

import pytest
from openpyxl import Workbook

from corpora.errors import InputError
from corpora.reading import read_conversations

TURNS = ["user: a", "bot: b"]


def save(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("\n".join(TURNS))


def splits(path):
    return sorted(read_conversations(path).splits.values())


@pytest.mark.parametrize(
    ("name", "split"),
    [
        ("train.txt", "train"),
        ("Training set.txt", "train"),
        ("official_excerpt_train.txt", "train"),
        ("visits_train.txt", "train"),
        ("zh_dev_human.txt", "valid"),
        ("valid_split.txt", "valid"),
        ("val.txt", "valid"),
        ("test-00000-of-00001.txt", "test"),
        ("养老院测试集.txt", "test"),
        ("train/mary_blood_test.txt", "train"),
        ("test/Val Smith.txt", "test"),
    ],
)
def test_the_names_of_splits(tmp_path, name, split):
    save(tmp_path, name)
    assert splits(tmp_path) == [split]


@pytest.mark.parametrize(
    "name",
    [
        "Val Smith.txt",
        "Val_Smith.txt",
        "Val.txt",
        "Dev 2024-03-01.txt",
        "Test 2024-03-01.txt",
        "training 1.3.2024.txt",
        "Valérie.txt",
        "Mary blood test.txt",
        "memory training 1.txt",
        "the night train.txt",
        "记忆训练集体活动.txt",
        "Val Smith/visit.txt",
        "Val/visit.txt",
    ],
)
def test_residents_and_events_are_not_splits(tmp_path, name):
    save(tmp_path, name, "memory test.txt")
    assert splits(tmp_path) == splits(tmp_path / name) == []


@pytest.mark.parametrize("name", ["mary_blood_test", "val_smith", "val", "validation-therapy"])
def test_a_name_that_may_be_either_is_refused(tmp_path, name):
    save(tmp_path, f"{name}.txt", "john.txt")
    with pytest.raises(InputError, match=f"cannot tell whether .* in the name '{name}' means"):
        read_conversations(tmp_path)


def test_names_that_differ_only_in_their_split_are_splits(tmp_path):
    save(
        tmp_path, "Oak House train.txt", "Oak House Val.txt", "Oak House test.txt", "Val Smith.txt"
    )
    assert splits(tmp_path) == ["test", "train", "valid"]
    assert splits(tmp_path / "Oak House test.txt") == ["test"]
    assert "Oak House test.txt to test" in " ".join(read_conversations(tmp_path).notes)


def test_a_split_that_the_file_states_outranks_a_doubtful_name(tmp_path):
    (tmp_path / "blood_test.csv").write_text("role,text,split\nuser,a,train\nbot,b,train")
    assert splits(tmp_path) == ["train"]


def test_sheets_and_json_keys_follow_the_same_rule(tmp_path):
    names = ("Val Smith", "Mary blood test", "test")
    book = Workbook()
    for name in names:
        sheet = book.create_sheet(name)
        for turn in TURNS:
            sheet.append([turn])
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "a.json").write_text(json.dumps({name: [{"turns": ["a", "b"]}] for name in names}))
    assert splits(tmp_path / "a.xlsx") == splits(tmp_path / "a.json") == ["test"]
