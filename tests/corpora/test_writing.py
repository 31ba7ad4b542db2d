import csv
import json
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from corpora.conversation import LABELS, Conversation, Turn
from corpora.corpus import ParsedCorpus
from corpora.errors import InputError
from corpora.reading import read_conversations
from corpora.writing import WRITERS, write_conversations

AWKWARD = [
    *"a你好，。 ,;|\t\n\"'\\:：=#{}[]<>*-+@😀é",
    *(
        "None",
        "42",
        "1.0",
        "text",
        "role",
        "user",
        "=1+1",
        "_x0041_",
        "_comma_",
        "__eou__",
        "10:30",
    ),
]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=8).map("".join).map(str.strip)
labels = st.fixed_dictionaries({}, optional={k: st.sampled_from(v) for k, v in LABELS.items()})


@st.composite
def parsed_corpora(draw):
    parsed = ParsedCorpus("drawn")
    for number in range(draw(st.integers(1, 3))):
        identity, opener = f"talk {number}", draw(st.integers(0, 1))
        turns = tuple(
            Turn(("speaker", "listener")[(opener + index) % 2], text, **draw(labels))
            for index, text in enumerate(draw(st.lists(texts.filter(bool), min_size=1, max_size=4)))
        )
        emotion = draw(st.sampled_from([None, "proud", "None"]))
        parsed.conversations.append(Conversation(identity, turns, emotion))
        if draw(st.booleans()):
            parsed.splits[identity] = draw(st.sampled_from(["train", "valid", "test"]))
        if draw(st.booleans()):
            parsed.model_labelled.update((identity, 0, name) for name in turns[0].labels)
    return parsed


def without(parsed, loses):
    """Return what a format that loses these things keeps of a corpus."""
    conversations = []
    for number, conversation in enumerate(parsed.conversations, 1):
        turns = conversation.turns
        if "labels" in loses:
            turns = tuple(Turn(turn.role, turn.text) for turn in turns)
        if "line breaks" in loses:
            turns = tuple(replace(turn, text=turn.text.replace("\n", " ")) for turn in turns)
        emotion = None if "conversation emotions" in loses else conversation.emotion
        identity = str(number) if "ids" in loses else conversation.id
        conversations.append(Conversation(identity, turns, emotion))
    return conversations, *(({}, set()) if loses else (parsed.splits, parsed.model_labelled))


@pytest.mark.parametrize("format", sorted(WRITERS.keys() - {"csconv"}))
@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(parsed=parsed_corpora())
def test_every_format_reads_back(format, parsed):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "written")
        write_conversations(parsed, path, format)
        back = read_conversations(path)
    found = (back.conversations, back.splits, back.model_labelled)
    assert found == without(parsed, WRITERS[format].loses)


def test_a_sole_split_is_copied_from_a_column_and_not_from_a_name(tmp_path):
    record = {"turns": [{"role": "speaker", "text": "你好"}, {"role": "listener", "text": "您好"}]}
    (tmp_path / "stated.jsonl").write_text(json.dumps(record | {"split": "test"}))
    (tmp_path / "test.jsonl").write_text(json.dumps(record))
    for name, splits in (("stated", {"1": "test"}), ("test", {})):
        parsed = read_conversations(tmp_path / f"{name}.jsonl")
        write_conversations(parsed, tmp_path / "out.csv", overwrite=True)
        assert read_conversations(tmp_path / "out.csv").splits == splits


def test_labelled_conversations_are_written_as_csconv(inputs, tmp_path):
    write_conversations(read_conversations(inputs / "same/table.csv"), tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_bytes() == (inputs / "same/clean.txt").read_bytes()


def test_text_that_a_transcript_would_misread_is_refused(tmp_path):
    parsed = ParsedCorpus("tags", [Conversation("7", (Turn("speaker", "Type <CS>None"),))])
    with pytest.raises(InputError, match="Conversation 7"):
        write_conversations(parsed, tmp_path / "out.txt")
    assert not list(tmp_path.iterdir())


def test_a_private_file_stays_private_when_replaced(read, tmp_path):
    path = tmp_path / "out.jsonl"
    path.touch(0o600)
    write_conversations(read("a\nb"), path, overwrite=True)
    assert path.stat().st_mode & 0o777 == 0o600


FORMULAS = ["=_= 好吧", "+1", "-_-", "@Ann", "＝1", "＋1", "－1", "＠Ann", "'=1", "''", "'Tis"]


def formula_talk():
    """Each formula as a conversation's id, emotion and text."""
    talks = [
        Conversation(text, (Turn("speaker", text), Turn("listener", "好")), text)
        for text in FORMULAS
    ]
    return ParsedCorpus("formulas", [Conversation("plain", (Turn("speaker", "a"),)), *talks])


@pytest.mark.parametrize(("suffix", "separator"), [("csv", ","), ("tsv", "\t")])
def test_no_cell_of_a_converted_file_is_a_formula(tmp_path, suffix, separator):
    path = tmp_path / f"out.{suffix}"
    write_conversations(formula_talk(), path)
    rows = csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.startswith((*"=+-@＝＋－＠",))]
    back = read_conversations(path)
    assert (back.conversations, back.notes) == (formula_talk().conversations, ())


def test_no_cell_of_a_converted_workbook_is_a_formula(tmp_path):
    write_conversations(formula_talk(), tmp_path / "out.xlsx")
    sheet = load_workbook(tmp_path / "out.xlsx").active
    assert {cell.data_type for row in sheet.rows for cell in row} == {"s", "n"}
    assert read_conversations(tmp_path / "out.xlsx").conversations == formula_talk().conversations


def test_apostrophes_in_a_file_without_the_mark_are_text(read, dialogue):
    text = "\ufeffconversation,turn,role,text\r\n1,1,speaker,'=1\r\n1,2,listener,=_= 好吧\r\n"
    assert dialogue(read(text, "talk.csv")) == [["S:'=1", "L:=_= 好吧"]]
