import json
import shutil

import pytest
from openpyxl import Workbook, load_workbook

from corpora.errors import InputError
from warmline.evaluation.rating.filled_sheets import read_filled_sheets
from warmline.evaluation.rating.key import StudyKey


@pytest.fixture
def made(study, fill):
    made = study()
    for file in made.files:
        fill(file, lambda reply: 5 if reply.startswith("Kind") else 2)
    return made


def edit(file, sheet=1, **cells):
    book = load_workbook(file)
    for name, value in cells.items():
        book.worksheets[sheet][name] = value
    book.save(file)


def answers(made):
    return read_filled_sheets(made.key, made.files[:1])[0][0].answers


def retype(file, change):
    """A new workbook with only the values of the ratings sheet, changed."""
    rows = [list(row) for row in load_workbook(file).worksheets[1].values]
    book = Workbook()
    for row in change(rows):
        book.active.append(row)
    book.save(file)


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: rows,
        lambda rows: [rows[0], *sorted(rows[1:], key=lambda row: row[2])],
        lambda rows: [["My ratings"], [], rows[0], [], *rows[1:5], rows[0], *rows[4:]],
        lambda rows: [["mine", *row[::-1]] for row in rows],
        lambda rows: [[f" {str(cell).lower()}\u3000" for cell in row] for row in rows],
        lambda rows: [*rows, ["Average", None, None, 3.5, 3.5]],
    ],
    ids=["copied", "sorted", "titles and repeats", "columns moved", "case and spaces", "total"],
)
def test_a_rearranged_sheet_reads_the_same(made, change):
    before = answers(made)
    retype(made.files[0], change)
    assert len(before) == 48 and answers(made) == before


def test_scores_as_people_type_them(made):
    edit(made.files[0], D2="４", E2=" 4 ", F2="4分", G2=4.0, D3="4,0", E3=None, F3="—", G3="N/A")
    first_two = [score for (code, _), score in answers(made).items() if code[-2:] in ("01", "02")]
    assert first_two == ["4"] * 5


def test_choices_as_people_type_them(study):
    made = study("ab")
    edit(made.files[0], E2="ａ", E3="b ", E4="TIE.", E5="一樣", E6="差不多")
    assert list(answers(made).values()) == ["A", "B", "tie", "tie", "tie"]
    edit(made.files[0], E7="AB")
    with pytest.raises(InputError, match="cell E7: 'AB' is not A, B or a tie"):
        answers(made)


def test_every_bad_cell_is_named(made):
    edit(made.files[0], D2=6, E3=3.5, F4=-3, A5=None)
    edit(made.files[1], G9="3/4", D10=True, A11=f"{made.key.study}-2-99")
    with pytest.raises(InputError) as refusal:
        read_filled_sheets(made.key, [made.folder])
    cells = ("D2", "E3", "F4", "A5"), ("G9", "D10", "A11")
    assert [line.split(": ")[0] for line in str(refusal.value).splitlines()] == [
        f"{file}, sheet 'Ratings', cell {cell}"
        for file, bad in zip(made.files, cells, strict=True)
        for cell in bad
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda rows: [rows[0], rows[1][:1] + rows[2][1:], rows[2][:1] + rows[1][1:]],
            "cell C2: .* only some columns were sorted",
        ),
        (lambda rows: [*rows, [*rows[1][:3], 1]], "cell D14: .* has 1 here and . above"),
        (lambda rows: [row[:4] + row[5:] for row in rows], "It lacks: Empathy"),
        (lambda rows: [[*row, row[4]] for row in rows], "two columns are headed Empathy"),
        (lambda rows: rows[:1], "no row has a code"),
        (lambda rows: [*rows, [rows[1][0].replace("-1-", "-2-")]], "this row is rater 2's"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(made, change, cause):
    retype(made.files[0], change)
    with pytest.raises(InputError, match=cause):
        answers(made)


def test_another_studys_sheet_is_refused_even_with_the_same_draw(made, study):
    other = study(folder="other")
    retype(other.files[1], lambda rows: rows)  # This one has lost its instructions.
    for file in other.files:
        with pytest.raises(InputError, match=f"from study {other.key.study}"):
            read_filled_sheets(made.key, [file])


def test_a_rater_counts_once_whatever_the_file_is_called(made):
    (made.folder / "~$rater-1.xlsx").write_bytes(b"Excel's lock")
    made.files[0].rename(made.folder / "王.xlsx")
    assert [sheet.rater for sheet in read_filled_sheets(made.key, [made.folder])[0]] == [1, 2]
    shutil.copy(made.files[1], made.folder / "copy.xlsx")
    with pytest.raises(InputError, match=r"rater 2's sheet, and so is .*copy\.xlsx"):
        read_filled_sheets(made.key, [made.folder])


def test_a_sheet_saved_as_csv_is_not_passed_over(made):
    made.files[0].unlink()
    (made.folder / "rater-1.csv").write_text("Code,Reply\n")
    with pytest.raises(InputError, match=r"rater-1\.csv: .* is not \.xlsx"):
        read_filled_sheets(made.key, [made.folder])


def test_a_newer_sheet_is_refused(made):
    edit(made.files[0], 0, A1="Warmline rating sheet, format 2")
    with pytest.raises(InputError, match="has format 2"):
        answers(made)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format": 2}, "key of format 2"), ({"items": []}, "damaged"), ({"kind": 1}, "at kind")],
)
def test_a_newer_or_damaged_key_is_refused(made, change, cause):
    made.key_file.write_text(json.dumps(made.key.model_dump() | change))
    with pytest.raises(InputError, match=cause):
        StudyKey.load(made.key_file)
