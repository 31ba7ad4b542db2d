"""Other tools' files, in the variations that their settings and versions give."""

import datetime
import io
import json
import random

import docx
import pyarrow
import pyarrow.parquet
import pytest
from docx.oxml import OxmlElement
from openpyxl import Workbook

from corpora.errors import InputError
from corpora.formats.cell_formats import cell_text

ONE = [["S:a", "L:b"]]
USER, GOOD, BAD = (
    {"role": r, "content": c}
    for r, c in [("user", "a"), *zip(["assistant"] * 2, "bx", strict=True)]
)


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def left_out(parsed):
    return sum(n for note, n in parsed.note_counts.items() if note.startswith(("Skipped", "Left")))


@pytest.mark.parametrize(
    "stamp",
    [
        "3/{}/25, 9:58\u202fAM - ",
        "0{}/03/2025, 21:58 - ",
        "0{}.03.25, 21:58 - ",
        "{}/3/25, 9:58 p.\xa0m. - ",
        "2025/3/{} 下午1:54 - ",
        "2025-03-0{} 21:58 – ",
        "[{}.3.2025 klo 14.08.18] ",
        "[2025/3/{} 上午10:01:15] ",
        "[2025/3/{} 10:01:15] ",
        "[10:01, 0{}/03/2025] ",
    ],
)
def test_whatsapp_in_any_region(read, dialogue, stamp):
    messages = [
        (4, "Ann: \u200eMessages and calls are end-to-end encrypted."),
        (4, 'Ann changed the subject to "Tea: at four"'),
        (4, "Ann: One thing: at 8:30\n\nwe walk. <This message was edited>"),
        (4, "\u202a+44 7700 900123\u202c: <省略影音内容>"),
        (4, "~\u202fBo: IMG-1.jpg (file attached)\nLook!"),
        (4, "Bo: plan.pdf • \u200e3 pages \u200edocument omitted"),
        (5, "Ann: POLL:\nTea?\nOPTION: Yes (1 vote)"),
        (5, "Ann: a"),
        (5, "Ann: 这条消息已被删除"),
        (5, "Ann: Se eliminó este mensaje."),
        (5, "Bo: b \u200eimage omitted"),
    ]
    parsed = read("\n".join(stamp.format(day) + text for day, text in messages), listener="Bo")
    assert dialogue(parsed) == [["S:One thing: at 8:30 we walk.", "L:Look!"], *ONE]


def test_a_typed_transcript_with_dates_is_not_taken_for_whatsapp(read, dialogue):
    talk = "[2024-03-01 10:01] Ann: a\n[2024-03-01 10:02] Bo: b\n\n"
    assert dialogue(read(talk * 2)) == ONE * 2


@pytest.mark.parametrize(
    "text",
    [
        "WEBVTT - visit\n\nNOTE by us\n\n0:0:1.5 --> 0:0:2.0 align:start\n"
        "<v.loud Ann>a</v>\n<v Bo><i>b</i>",
        "WEBVTT\n\n00:01.000 --> 00:02.000\n[Music]\n\n00:02.000 --> 00:03.000\n- Ann: a\n- Bo: b",
        "Visit\n\n1\n00:00:01,000 --> 00:00:02,000\nAnn：a\n \n"
        "2\n00:00:02,000 --> 00:00:03,000\nBo：b",
        "[00:01.000 --> 00:02.000] SPEAKER_00: a\n[00:02.000 --> 00:03.000] SPEAKER_01: b",
        "[00:00:01.000 --> 00:00:02.000]  (speaker 0) a\n"
        "[00:00:02.000 --> 00:00:03.000]  (speaker 1) b",
        "Visit\n\nSUMMARY KEYWORDS\nfarm, hay\n\nAnn  0:02\na\n\nBo  1:00:15\nb",
        "WEBVTT\n\n00:01.000 --> 00:02.000\nAnn 🌻: a\n\n00:02.000 --> 00:03.000\nLee, Bo: b",
        "WEBVTT\n\n00:01.000 --> 00:02.000\nAnn: a\n\n"
        "00:02.000 --> 00:03.000\nDr. Bo Lee, Oak House Activities Team: b",
        "1\n0:00:01,000 --> 0:00:02,000\nAnn: <u>a</u>\n\n"
        "2\n0:00:02,000 --> 0:00:03,000\nAnn: a\n\n3\n0:00:03,000 --> 0:00:04,000\nBo: <u>b</u>",
        "[Ann Lee] 10:01:02\na\n\n[Bo Wu] 10:01:09\nb",
        "说话人1 00:01\na\n\n说话人2 00:05\n[图片]\n\n说话人2 00:09\nb",
        '{"segments": [{"start": 0, "speaker": 0, "text": "a"}, {"start": 1, "text": "[Music]"},'
        ' {"start": 2, "speaker": 1, "text": "b"}]}',
    ],
)
def test_recorders_and_meeting_tools(read, dialogue, text):
    assert dialogue(read(text)) == ONE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\n00:00:01,000 --> 00:00:02,000\nHello.\n", "do not say who speaks"),
        ('{"segments": [{"start": 0, "text": "a"}, {"start": 1, "text": "b"}]}', "who speaks"),
        ("start\tend\ttext\n0\t9\ta\n9\t12\tb", "who speaks"),
        ('{"messages": [{"sender": "Ann", "text": "a"}]}', "--column role=NAME"),
        ("[00:00.000 --> 00:03.000] Hello.\n[00:03.000 --> 00:05.000] Hi.", "hold times"),
        ("0:00:01.000,0:00:03.000\nHello.\n\n0:00:03.000,0:00:05.000\nHi.", "hold times"),
        ("*INV:\twhere ?\n*PAR:\there .", "not look like a transcript|no column"),
        ("Ann - Hello.\nBo - Hi.\nAnn - It rains.\nBo - Yes.", "but no colon"),
        ("app: INFO started\ndb: ERROR timeout=3", "not look like a transcript"),
        ("[00:01.20]你好吗\n[00:03.40]我很好", "times but no names"),
        ("0:01\nHow are you?\n0:04\nI am well.", "times but no names"),
        ("My leg is numb\tLet me help\nThe roses are out\tSo they are", "for pairs"),
        ("Hello. [SPEAKER_TURN]\nHi.\nHow are you?", "tinydiarize"),
        ("query,response,history\na,b,[]", "history column"),
        ("milk\neggs\nbrown bread\ntea", "not sentences"),
    ],
)
def test_what_no_reader_claims_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_an_option_overrules_the_refusal(read, dialogue):
    assert dialogue(read("a\nb\na\nb", format="transcript")) == [ONE[0] * 2]
    assert dialogue(read("start,text\n0,a\n9,b", "talk.csv", speaker="first")) == ONE


@pytest.mark.parametrize(
    "record",
    [
        {"instruction": "a", "output": "b"},
        {"text": json.dumps({"dialog": [USER, GOOD]})},
        {"query": "Picture 1: <img>p.jpg</img>\na /no_think", "response": "b"},
        {"query": "a", "response": "x<|end_of_thought|><|begin_of_solution|>b<|end_of_solution|>"},
        {"instruction": "", "input": "a", "output": "b", "history": None},
        {"system": "x", "question": "a", "chosen": "b", "rejected": "x"},
        {"prompt": [USER], "chosen": [GOOD], "rejected": [BAD]},
        {"prompt": "a", "chosen": [USER, GOOD], "rejected": [USER, BAD], "messages": [USER, GOOD]},
        {"chosen": "\n\nHuman: a\n\nAssistant: b", "rejected": "\n\nHuman: a\n\nAssistant: x"},
        {"messages": [USER, GOOD], "rejected_response": "x"},
        {"prompt": [USER], "completion": [GOOD], "label": True},
        {"conversation": [{"human": "a", "assistant": "b"}]},
        {"messages": [USER | {"weight": 0}, GOOD | {"reasoning_content": "x"}]},
        {"messages": [USER, {"role": "tool_call", "content": {"name": "x"}}, GOOD]},
        {
            "messages": [
                USER,
                GOOD | {"content": "x</think><tool_call>x</tool_call><answer>b</answer>"},
            ]
        },
        {"messages": [USER, GOOD | {"content": [{"type": "reasoning", "text": "x"}, "b<think>x"]}]},
    ],
)
def test_dataset_layouts(read, dialogue, record):
    assert dialogue(read(json.dumps(record))) == ONE


@pytest.mark.parametrize(
    "record",
    [
        {"prompt": "a", "completion": "x", "label": False},
        {"query": "a", "response": "x", "label": False},
        {"instruction": "a", "output": "x", "kto_tag": 0},
        {"messages": [USER, BAD | {"loss": False}]},
        {"messages": [USER, BAD | {"weight": "0"}]},
    ],
)
def test_an_answer_marked_not_to_be_learnt_is_left_out(read, dialogue, record):
    parsed = read(json.dumps([record, {"query": "a", "response": "b"}]))
    assert dialogue(parsed) == ONE
    assert any("not to be learnt" in note for note in parsed.notes)


def test_an_instruction_and_its_input_are_one_turn(read, dialogue):
    text = '{"instruction": "a", "input": "c", "output": "b"}'
    assert dialogue(read(text)) == [["S:a\nc", "L:b"]]
    assert dialogue(read(text, columns={"speaker": "input"})) == [["S:c", "L:b"]]


def test_an_instruction_above_several_inputs_is_a_system_prompt(read, dialogue):
    records = [{"instruction": "Be kind.", "input": said, "output": "b"} for said in "ac"]
    parsed = read(json.dumps(records))
    assert (dialogue(parsed), left_out(parsed)) == ([*ONE, ["S:c", "L:b"]], 2)


def test_meld_s_control_characters_are_apostrophes(read, dialogue):
    assert dialogue(read("role,text\nuser,I can\x92t\nbot,b")) == [["S:I can’t", "L:b"]]


def test_class_labels_are_read_by_name(read, turns):
    names = {"role": ["assistant", "user"], "emotion": ["sadness", "joy"]}
    features = {key: {"_type": "ClassLabel", "names": values} for key, values in names.items()}
    rows = [{"role": 1, "text": "a", "emotion": 1}, {"role": 0, "text": "b", "emotion": -1}]
    nested = {"turns": {"_type": "List", "feature": features}}
    for records, described in [(rows, features), ([{"turns": rows}], nested)]:
        about = {"huggingface": json.dumps({"info": {"features": described}})}
        pyarrow.parquet.write_table(
            pyarrow.Table.from_pylist(records, metadata=about), file := io.BytesIO()
        )
        assert turns(read(file.getvalue())) == [
            [
                {"role": "speaker", "text": "a", "emotion": "Happiness"},
                {"role": "listener", "text": "b"},
            ]
        ]


@pytest.mark.parametrize("text", ["Visits\na\tb\na\tb", "```tsv\na\tb\na\tb\n```"])
def test_pairs_with_no_header_may_have_a_title_or_a_fence(read, dialogue, text):
    assert dialogue(read(text, columns={"speaker": "1", "listener": "2"})) == ONE * 2


def test_a_table_s_unwanted_answer_is_left_out(read, dialogue):
    assert dialogue(read("prompt,completion,label\na,b,TRUE\na,x,FALSE", "talk.csv")) == ONE


def test_a_turn_that_each_coder_repeats_is_read_once(read, dialogue):
    text = "transcript_id,utterance_id,coder,interlocutor,utterance_text\n"
    assert dialogue(read(text + "0,0,1,client,a\n0,0,2,client,a\n0,1,1,therapist,b")) == ONE


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (datetime.datetime(2025, 3, 8), '[$-804]yyyy"年"m"月"d"日";@', "2025年3月8日"),
        (datetime.datetime(2025, 3, 8), "d\\-mmm", "8-Mar"),
        (datetime.datetime(2025, 3, 8), "mm-dd-yy", "2025-03-08"),
        (datetime.time(18, 5), "h:mm AM/PM", "6:05 PM"),
        (datetime.timedelta(hours=6, minutes=30), "[h]:mm", "6:30"),
        (0.975, "0.0%", "97.5%"),
        (1200, '"¥"#,##0.00_);[Red]\\("¥"#,##0.00\\)', "¥1,200.00"),
        (7, "000", "007"),
        (36.5, "General", "36.5"),
    ],
)
def test_a_typed_cell_reads_as_it_is_shown(value, code, shown):
    assert cell_text(value, code) == shown


def test_hidden_rows_are_left_out_unless_a_filter_hid_them(read, dialogue):
    sheet = (book := Workbook()).active
    for row in [["role", "text"], ["user", "a"], ["user", "x"], ["bot", 45724]]:
        sheet.append(row)
    sheet.row_dimensions[3].hidden = True
    sheet["B4"].number_format = "0"
    sheet["B4"]._style.numFmtId = 58  # This is what Chinese Excel stores for a typed 3月8日.
    parsed = read(saved(book))
    assert (dialogue(parsed), left_out(parsed)) == ([["S:a", "L:3月8日"]], 1)
    sheet.auto_filter.ref = "A1:B4"
    sheet.auto_filter.add_filter_column(1, ["a"])
    assert dialogue(read(saved(book)))[0][0] == "S:a x"


def test_word_with_headings_and_tracked_insertions(read, dialogue):
    document = docx.Document()
    for name in ("Ann", "Cy"):
        document.add_heading(name)
        document.add_paragraph("Resident: a")
        paragraph = document.add_paragraph("Nurse: ")
        paragraph._p.append(insertion := OxmlElement("w:ins"))
        insertion.append(paragraph.add_run("b")._r)
    assert dialogue(read(saved(document))) == ONE * 2


@pytest.mark.parametrize("header", [[], [("说话人", "内容")]])
def test_word_with_a_table(read, dialogue, header):
    document = docx.Document()
    document.add_paragraph("探访记录")
    table = document.add_table(0, 2)
    for row in [*header, ("老人", "a"), ("护工", "b")]:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    assert dialogue(read(saved(document))) == ONE


def test_word_from_teams(read, dialogue):
    document = docx.Document()
    for text in (
        *(
            "Visit-Meeting Recording",
            "March 4, 2025, 10:00AM",
            "12m 3s",
            "\nLee, Bo started transcription",
        ),
        *("\nWu, Ann   0:03\na", "\nLee, Bo   0:09\nb", "\nLee, Bo stopped transcription"),
    ):
        document.add_paragraph(text)
    assert dialogue(read(saved(document), listener="Lee Bo")) == ONE


def as_word(lines):
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    return saved(document)


def as_sheet(lines):
    book = Workbook()
    for line in ["role,text", *lines]:
        book.active.append(line.split(","))
    return saved(book)


def as_parquet(lines):
    records = [
        dict(zip(["role", "text"], ["user", *line.split(",")][-2:], strict=True)) for line in lines
    ]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), file := io.BytesIO())
    return file.getvalue()


def under(head):
    return lambda lines: "\n".join([head, *lines])


# Each writes one exchange, of ``a`` and ``b``, and then makes a file of the lines.
WRITERS = {
    "transcript": ("user: {a}\nbot: {b}", "\n".join),
    "chat": ("Ann 10:01\n{a}\nBo 10:02\n{b}", "\n".join),
    "whatsapp": ("3/4/25, 9:58 - Ann: {a}\n3/4/25, 9:59 - Bo: {b}", "\n".join),
    "vtt": (
        "\n00:01.000 --> 00:02.000\n<v Ann>{a}\n\n00:02.000 --> 00:03.000\n<v Bo>{b}",
        under("WEBVTT"),
    ),
    "srt": (
        "1\n0:00:01,000 --> 0:00:02,000\nAnn: {a}\n\n2\n0:00:02,000 --> 0:00:03,000\nBo: {b}\n",
        "\n".join,
    ),
    "word": ("user: {a}\nbot: {b}", as_word),
    "csv": ("user,{a}\nbot,{b}", under("role,text")),
    "xlsx": ("user,{a}\nbot,{b}", as_sheet),
    "parquet": ("user,{a}\nbot,{b}", as_parquet),
    "messages": (
        '{{"messages": [{{"from": "human", "value": "{a}"}}, {{"from": "gpt", "value": "{b}"}}]}}',
        "\n".join,
    ),
    "alpaca": ('{{"instruction": "Hi.", "output": "{b}", "history": [["{a}", "Oh."]]}}', "\n".join),
    "pairs": ('{{"prompt": "{a}", "chosen": "{b}", "rejected": "No."}}', "\n".join),
    "dailydialog": ("{a} __eou__ {b} __eou__", "\n".join),
    "empathetic": (
        "{n},1,sad,{a}\n{n},2,sad,{b}",
        under("conv_id,utterance_idx,context,utterance"),
    ),
    "cped": ("{n},Ann,,,{a}\n{n},Bo,,,{b}", under("Dialogue_ID,Speaker,Emotion,DA,Utterance")),
}


@pytest.mark.parametrize("kind", WRITERS)
def test_every_word_is_read_or_counted_as_left_out(read, kind):
    """Each word is unique. A stray line may also make the file be refused, but never vanish."""
    chance, (exchange, write) = random.Random(0), WRITERS[kind]
    shapes = ["{} {}.", "{}: {}", "{} at 8:30 {}", "({}) {}?", "{} & <3 {}", "{} - {}", "好{}。{}"]
    for _ in range(5 if kind == "word" else 20):
        words = [f"w{number}x" for number in range(4 * chance.randint(3, 6))]
        said = [chance.choice(shapes).format(*words[i : i + 2]) for i in range(0, len(words), 2)]
        exchanges = (exchange.format(n=i, a=said[i], b=said[i + 1]) for i in range(0, len(said), 2))
        lines = "\n".join(exchanges).split("\n")
        whole = read(write(lines))
        assert [word for word in words if word not in str(whole.conversations)] == []
        lines.insert(chance.randrange(len(lines) + 1), "Stray")
        try:
            strayed = read(write(lines))
        except InputError:
            continue
        lost = [word for word in [*words, "Stray"] if word not in str(strayed.conversations)]
        assert not lost or left_out(strayed) > left_out(whole), lines
