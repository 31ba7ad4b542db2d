"""Small studies. Every reply and rating here is made up."""

from types import SimpleNamespace

import pytest
from openpyxl import load_workbook

from corpora.conversation import Conversation, Turn
from warmline.evaluation.rating.blank_sheets import write_study
from warmline.evaluation.rating.study import StudyDesign, draw_study

# A reply's first word tells a test who wrote it, without the key.
WORDS = {"ours": "Kind", "plain": "Curt", "third": "Odd"}


@pytest.fixture
def conversations():
    roles = ("speaker", "listener") * 2
    return [
        Conversation(f"talk{n}", tuple(Turn(r, f"Turn {at} of {n}.") for at, r in enumerate(roles)))
        for n in range(24)
    ]


@pytest.fixture
def systems(conversations):
    return {
        name: {
            (each.id, at): f"{word} {n} {at}"
            for n, each in enumerate(conversations)
            for at in (1, 3)
        }
        for name, word in WORDS.items()
    }


@pytest.fixture
def study(tmp_path, conversations, systems):
    def make(kind="dcks", names=("ours", "plain"), folder="study", **design):
        chosen = {name: systems[name] for name in names}
        design = StudyDesign(kind, **{"items": 6, "raters": 2, "seed": 1} | design)
        key = draw_study(design, conversations, chosen, "made up")
        key_file = tmp_path / f"{folder}.key.json"
        files = write_study(key, tmp_path / folder, key_file)
        return SimpleNamespace(key=key, key_file=key_file, files=files, folder=tmp_path / folder)

    return make


@pytest.fixture
def fill():
    """Answers as a rater would, from the replies alone. ``answer`` takes a row's replies."""

    def run(file, answer):
        book = load_workbook(file)
        sheet = book.worksheets[1]
        columns = sorted(r.min_col for v in sheet.data_validations.dataValidation for r in v.sqref)
        for row in sheet.iter_rows(min_row=2):
            for column in columns:
                row[column - 1].value = answer(*(cell.value for cell in row[2 : columns[0] - 1]))
        book.save(file)

    return run
