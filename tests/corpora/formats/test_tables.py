import io

import pytest
from openpyxl import Workbook

from corpora.errors import InputError

TWO = [["S:a", "L:b"], ["S:c", "L:d"]]


def workbook(sheets, merges=()):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merges:
            sheet.merge_cells(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "id,role,text\n1,user,a\n,bot,b\n2,user,c\n,bot,d",
        "id,role,text\n1,user,a\n2,user,c\n１,bot,b\n2.0,bot,d",
        "role,text\nuser,a\nbot,b\n,\nuser,c\nbot,d",
        "role,text\nuser,a\nbot,b\nrole,text\nuser,c\nbot,d",
        "turn,role,text\n1,user,a\n2,bot,b\n1,user,c\n2,bot,d",
        "session,turn,role,text\n1,2,bot,b\n1,1,user,a\n2,1,user,c\n2,2,bot,d",
        "sep=;\nsession;text;notes\n1;a;x\n1;b;\n2;c;\n2;d;\nTotal;;4",
        "question,answer\na,b\nc,d",
        "对话编号,老人,护理员\n1,a,b\n2,c,d",
        "会话，角色，内容\n1，老人，a\n1，社工，b\n2，老人，c\n2，社工，d",
        ",,\n,id,role,text\n,1,system,Be kind\n,1,user,a\n,1,bot,b\n,2,user,c\n,2,bot,d",
        "text\na\nb\n\nc\nd",
        "id,role,text\n1.0,user,a\nNaN,bot,b\n2.0,user,c\nn/a,bot,d",
        "id,role,text\n1,user,a\n,bot,\n,,b\n2,,\n,user,c\n,bot,d",
        "id,text,notes\n1,a,x,\n1,b,,\n2,c,y,\n2,d,,",
    ],
)
def test_ways_of_laying_out_two_conversations(read, dialogue, text):
    assert dialogue(read(text, "talk.csv")) == TWO


def test_columns_are_named_by_heading_or_number(read, dialogue):
    named = read("n,by,words\n1,user,a\n1,bot,b", columns={"text": "Words", "role": "by"})
    assert dialogue(named) == TWO[:1]
    assert "Left out columns" in named.notes[0]
    with pytest.raises(InputError, match="Did you mean 'words'"):
        read("role,words\nuser,a", "talk.csv", columns={"text": "wrods"})


def test_a_table_with_no_header_is_not_taken_for_a_transcript(read, dialogue):
    text = "1,speaker,a\n1,listener,b\n2,speaker,c\n2,listener,d"
    with pytest.raises(InputError, match="--column role=1"):
        read(text)
    assert dialogue(read(text, columns={"conversation": "1", "role": "2", "text": "3"})) == TWO


def test_none_is_both_an_utterance_and_a_label(read):
    first, second = read("role,text,emotion\nuser,None,None\nbot,NA,").conversations[0].turns
    assert (first.text, first.emotion, second.text, second.emotion) == ("None", "None", "NA", None)


def test_free_words_label_whole_conversations(read):
    parsed = read("id,role,text,emotion\n1,user,a,proud\n1,bot,b,\n2,user,c,sad\n2,bot,d,sad")
    assert [talk.emotion for talk in parsed.conversations] == ["proud", "sad"]


def test_quotes_in_an_unquoted_tsv_are_text(read, dialogue):
    assert dialogue(read('role\ttext\nuser\t"Go," he said\nbot\t"Why')) == [
        ['S:"Go," he said', 'L:"Why']
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("role,text\nuser,Well, no\nbot,b", "line 2: the row has more cells"),
        ("role,text,notes\nuser,a,\nbot,Well, no,\nuser,c,", "line 3: the row has more cells"),
        ('role,text\nuser,"a\nbot,b', "line 2: a quote opens"),
        ('role,text\nuser,"a\nbot,b"', "line 2: a stray quote"),
        ("role,text\n,a\nbot,b", "line 2: the role is blank"),
        ("role,text\nuser,#NAME?", "took it for a formula"),
        ("question,answer\na,#NAME?", "line 2: the listener is #NAME?"),
        ("id,role,text\n#REF!,user,a\n1,bot,b", "line 2: the conversation is #REF!"),
        ("id,role,text\n1.2E+17,user,a\n1.2E+17,bot,b", "line 2: a spreadsheet rounded the id"),
        ("role,text,content\nuser,a,b", "--column text=2 or --column text=3"),
        ("id,turn,text\n1,1,a\n1,2,b\n1,1,c", "share an id"),
        ("id,text,split\n1,a,train\n1,b,test", "'train' and 'test'"),
    ],
)
def test_an_ambiguous_table_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, "talk.csv")


def test_a_workbook_may_hold_a_conversation_to_a_sheet(read, dialogue):
    header = ["角色", "内容"]
    sheets = {
        "Notes": [["Recorded in March."]],
        "Ann": [["Visit"], [], header, ["老人", "a"], ["护工", "b"]],
        "test": [header, ["老人", "c"], ["护工", "d"]],
    }
    parsed = read(workbook(sheets), "talk.xlsx")
    assert dialogue(parsed) == TWO
    assert parsed.splits == {"test:1": "test"}
    assert "sheet 'Notes'" in parsed.notes[0]


def test_a_sheet_of_one_column_is_a_transcript(read, dialogue):
    rows = [["user: a"], ["bot: b"], [], ["user: c"], ["bot: d"]]
    assert dialogue(read(workbook({"One": rows}), "talk.xlsx")) == TWO


def test_merged_labels_repeat_but_merged_text_does_not(read):
    rows = [["role", "text", "emotion"], ["user", 42.0, "Like"], ["bot", "b"], ["bot"]]
    turns = read(workbook({"One": rows}, ["C2:C3", "B3:B4"]), "talk.xlsx").conversations[0].turns
    assert [(turn.text, turn.emotion) for turn in turns] == [("42", "Like"), ("b", "Like")]


def test_problems_name_the_sheet_and_row(read):
    with pytest.raises(InputError, match="sheet 'May', row 3: 'Lkie'"):
        rows = [["role", "text", "emotion"], ["user", "a", "Fear"], ["bot", "b", "Lkie"]]
        read(workbook({"May": rows}), "talk.xlsx")
