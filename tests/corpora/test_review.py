import pytest
from openpyxl import load_workbook

from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.review import ReviewSummary, write_review


@pytest.fixture
def path(read, tmp_path):
    parsed = read("user: =1+1<EMO>Fear\nbot: b\nuser: c\nbot: d")
    sure = (0.9, 0.3, 0.8, 0.7)
    predictions = [[{"emotion": ("Like", 0.95), "therapy": ("Inquiry", p)} for p in sure]]
    summary = write_review(parsed, predictions, tmp_path / "train.xlsx")
    assert summary == ReviewSummary(turns=4, labels_kept=1, labels_added=7, rows_marked=1)
    return tmp_path / "train.xlsx"


def columns(sheet):
    return {column[0].value: column[1:] for column in sheet.columns}


def test_the_workbook_has_drop_downs_and_marks_the_least_confident(path):
    sheet = load_workbook(path).active
    cells = columns(sheet)
    assert [cell.value for cell in cells["check"]] == [None, "check", None, None]
    assert [cell.fill.fill_type for cell in cells["text"]] == [None, "solid", None, None]
    assert (cells["text"][0].value, cells["text"][0].data_type) == ("=1+1", "s")
    lists = {str(rule.sqref): rule.formula1 for rule in sheet.data_validations.dataValidation}
    assert "Reminiscence" in lists["E2:E5"]


def test_existing_labels_are_kept_and_new_ones_await_review(path):
    corpus = load_corpus(path)
    assert [turn.emotion for turn in corpus.train[0].turns] == ["Fear", "Like", "Like", "Like"]
    assert corpus.unreviewed == {"train": 7, "valid": 0, "test": 0}
    assert [note.split(" (")[0] for note in corpus.notes] == ["File names chose splits"]


def test_a_sorted_and_corrected_workbook_trains_directly(path):
    book = load_workbook(path)
    cells = columns(book.active)
    cells["therapy"][1].value, cells["reviewed"][1].value = "Comfort", "Yes"
    for column in cells.values():
        column[0].value, column[1].value = column[1].value, column[0].value
    cells["text"][1].data_type = "s"
    book.save(path)
    corpus = load_corpus(path)
    assert [turn.text for turn in corpus.train[0].turns] == ["=1+1", "b", "c", "d"]
    assert corpus.train[0].turns[1].therapy == "Comfort"
    assert corpus.unreviewed["train"] == 5


def test_a_workbook_under_review_is_not_overwritten(read, path):
    with pytest.raises(InputError, match="exists"):
        write_review(read("a\nb"), [[{}, {}]], path)
