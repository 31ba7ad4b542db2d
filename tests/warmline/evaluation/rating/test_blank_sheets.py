import zipfile
from collections import Counter

import pytest
from openpyxl import load_workbook

from corpora.conversation import Conversation, Turn
from corpora.errors import InputError
from warmline.evaluation.rating.blank_sheets import write_study
from warmline.evaluation.rating.filled_sheets import read_filled_sheets
from warmline.evaluation.rating.key import StudyKey
from warmline.evaluation.rating.study import StudyDesign, blinding_warnings, draw_study

ALL = ("ours", "plain", "third")


def rows_of(file):
    return list(load_workbook(file).worksheets[1].iter_rows(min_row=2, values_only=True))


@pytest.mark.parametrize("kind", ["csd", "dcks", "ab"])
def test_no_part_of_a_workbook_names_a_system_a_turn_or_the_seed(study, kind):
    made = study(kind, ALL, seed=987654321)
    assert sorted(made.folder.iterdir()) == made.files
    with zipfile.ZipFile(made.files[0]) as archive:
        # The theme is openpyxl's own.
        whole = b"".join(archive.read(n) for n in archive.namelist() if "theme" not in n).decode()
    assert "Kind " in whole
    turns = (item.conv_id for item in made.key.items)
    for secret in (*ALL, *turns, "987654321", "made up", "Conversations"):
        assert secret not in whole
    assert StudyKey.load(made.key_file) == made.key
    assert made.key_file.stat().st_mode & 0o077 == 0


def test_raters_get_the_same_replies_in_orders_that_favour_no_system(study):
    first, second = ([row[2] for row in rows_of(file)] for file in study(names=ALL, items=24).files)
    assert sorted(first) == sorted(second) and first != second and len(set(first)) == 72
    for place in range(3):
        assert {reply.split()[0] for reply in first[place::3]} == {"Kind", "Curt", "Odd"}


def test_pairs_are_balanced_and_no_reply_recurs(study):
    rows = rows_of(study("ab", ALL, items=12).files[0])
    sides = Counter((row[2].split()[0], row[3].split()[0]) for row in rows)
    assert list(sides.values()) == [6] * 4
    assert len({reply for row in rows for reply in row[2:4]}) == 48


def test_one_turn_a_conversation_so_that_no_history_shows_the_corpus_reply(study):
    items = study(items=24, context=2).key.items
    assert len({item.conv_id for item in items}) == 24
    late = next(item for item in items if item.utterance_idx == 4)
    n = late.conv_id.removeprefix("talk")
    assert late.conversation == f"…\nListener: Turn 1 of {n}.\nSpeaker: Turn 2 of {n}."


def test_a_seed_repeats_the_draw_but_not_the_study(study):
    first, again, other = study(), study(folder="again"), study(folder="other", seed=None)
    assert first.key.items == again.key.items != other.key.items
    assert first.key.study != again.key.study


@pytest.mark.parametrize(
    ("kind", "language", "criteria", "choices"),
    [
        ("csd", None, ["共情", "支持", "流畅"], '"1,2,3,4,5"'),
        ("csd", "traditional", ["共情", "支持", "流暢"], '"1,2,3,4,5"'),
        ("dcks", None, ["Coherence", "Empathy", "Informativeness", "Continuity"], '"1,2,3,4,5"'),
        ("ab", None, ["Better reply"], '"A,B,Tie"'),
        ("ab", "simplified", ["哪个更好"], '"A,B,差不多"'),
    ],
)
def test_each_question_has_instructions_and_a_drop_down(study, kind, language, criteria, choices):
    made = study(kind, language=language)
    book = load_workbook(made.files[0])
    instructions, sheet = book.worksheets
    assert book.active is instructions and not sheet.sheet_view.tabSelected
    text = " ".join(cell.value or "" for cell in instructions["A"])
    assert "format 1" in text and all(f"{name} — " in text for name in criteria)
    lists = sheet.data_validations.dataValidation
    ranges = [next(iter(each.sqref)) for each in lists]
    assert [sheet.cell(1, cells.min_col).value for cells in ranges] == criteria
    assert {(cells.min_row, cells.max_row) for cells in ranges} == {(2, sheet.max_row)}
    # Excel calls a file damaged when a prompt is longer.
    assert all(each.formula1 == choices and len(each.prompt) <= 255 for each in lists)
    assert read_filled_sheets(made.key, made.files)[0][1].rater == 2


def test_traditional_conversations_get_traditional_instructions():
    talk = Conversation("1", (Turn("speaker", "我們從前住在海邊"), Turn("listener", "真好")))
    key = draw_study(StudyDesign("csd"), [talk], {"ours": {("1", 1): "好"}}, "")
    assert key.items[0].conversation == "傾訴者：我們從前住在海邊"


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("=1+1", "=1+1"),
        ("#N/A", "#N/A"),
        ("007", "007"),
        (" two\n lines ", "two lines"),
        ("bell\x07", "bell\ufffd"),
        ("_x0041_", "_x005F_x0041_"),
        ("", "(no reply)"),
    ],
)
def test_replies_stay_text(study, systems, reply, shown):
    systems["ours"] = dict.fromkeys(systems["ours"], reply)
    made = study(names=["ours"], items=1, raters=1)
    cell = load_workbook(made.files[0]).worksheets[1]["C2"]
    assert (cell.value, cell.data_type, cell.number_format) == (shown, "s", "@")
    assert len(read_filled_sheets(made.key, made.files)[0]) == 1


def test_a_tokenizer_artefact_is_warned_of(study, systems):
    assert blinding_warnings(study().key) == []
    systems["plain"] = dict.fromkeys(systems["plain"], "i am sorry .")
    lower, spaced = blinding_warnings(study(folder="again").key)
    assert "100% of the replies of plain are all in lower case" in lower and "space" in spaced


def test_nothing_is_overwritten_and_the_key_stays_outside(study, tmp_path):
    made = study()
    before = [file.read_bytes() for file in (made.key_file, *made.files)]
    for folder, key_file, cause in (
        (made.folder, tmp_path / "new.json", "never replaced"),
        (tmp_path / "new", made.key_file, "never replaced"),
        (tmp_path / "new", tmp_path / "new" / "key.json", "must be outside"),
        (tmp_path / "new", made.key_file / "key.json", "cannot write"),
    ):
        with pytest.raises(InputError, match=cause):
            write_study(made.key, folder, key_file)
    assert before == [file.read_bytes() for file in (made.key_file, *made.files)]
    assert sorted(tmp_path.iterdir()) == [made.folder, made.key_file]


def test_a_study_that_cannot_be_drawn_says_why(study, systems):
    with pytest.raises(InputError, match="needs two systems"):
        study("ab", ["ours"])
    with pytest.raises(InputError, match="--items 12 or fewer"):
        study("ab", ALL, items=13)
    systems["plain"] = systems["ours"]
    with pytest.raises(InputError, match="same reply at every turn"):
        study("ab")
    systems["plain"] = {}
    with pytest.raises(InputError, match="no turn that every system answered"):
        study()
