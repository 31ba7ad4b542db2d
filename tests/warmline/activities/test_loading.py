import re
from pathlib import Path

import pytest

from corpora.errors import InputError
from warmline.activities.loading import THEMES, load_activities

DOCS = (Path(__file__).parents[3] / "docs/activities.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```yaml\n(.*?)```", DOCS, re.DOTALL)[1]


@pytest.fixture
def folder(chat, tmp_path, monkeypatch):
    monkeypatch.setenv("WARMLINE_ACTIVITIES", str(tmp_path))
    return tmp_path


def test_the_documented_example_is_added_and_can_be_led(chat, folder):
    (folder / "Pets.yml").write_text(EXAMPLE)
    (folder / "._Pets.yml").write_bytes(b"\0\5\26\7")
    assert list(load_activities()) == [*THEMES, "pets"]
    # It has no Mandarin, so it is led in the language that it has.
    resident = chat("pets", "simplified").reach(4)
    turn = resident.say("nope")
    assert turn.text.startswith("Watching") and (turn.step, turn.finished) == (5, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_an_edited_copy_replaces_a_session_however_it_was_saved(folder, encoding):
    original = Path(__file__).parents[3] / "warmline/activities/sessions/food.yaml"
    text = original.read_text(encoding="utf-8").replace("title: 好吃的", "title: 家常\n    菜")
    (folder / "food.yaml").write_text(text, encoding=encoding, newline="\r\n")
    activities = load_activities()
    assert tuple(activities) == THEMES and activities["food"].sessions["zh"].title == "家常菜"


def test_words_that_yaml_would_convert_stay_text(folder):
    text = EXAMPLE.replace("title: Animals", "title: 1:30").replace("Dogs / dog / puppy", "007")
    (folder / "pets.yaml").write_text(text.replace("Cats / cat / kitten", "no"))
    session = load_activities()["pets"].sessions["en"]
    assert session.title == "1:30"
    assert [answer.words for answer in session.steps[2].answers] == [("no",), ("007",)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format_version: 1", "format_version: 2", "line 1: this Warmline reads only"),
        ("en:", "english:", "line 2: the file has the key 'english'"),
        ("  warm_up:", "  warmup:", "Did you mean 'warm_up'"),
        ("  title: Animals", "  title: Animals\n  title: Pets", "line 4: en has 'title' twice"),
        ("title: Animals", "title:", "line 3: title must be a text"),
        ("title: Animals", "title: Pets: ours", "not valid YAML.* at line 3"),
        ("  title:", "\ttitle:", "not valid YAML.*Indent with spaces"),
        ("    other: Every animal has its friends.\n", "", "line 14: a step lacks other"),
        ("has its friends.", "is #1 to someone.", "line 19: other must end .* ' #'"),
        ("has its friends.", "is nice, no?", "other cannot ask a question"),
        ("Does that ginger cat", "Well? Does that cat", "easier must ask exactly one question"),
        ("Does that ginger cat look friendly?", "Cats?", "easier needs 5 words"),
        ("Does that ginger cat look friendly?", "Do you like to hear the birds?", "too like"),
        ("Dogs / dog / puppy", "Dogs / Cat", "'Cat' belongs to two answers"),
        ("Dogs / dog / puppy", "Dogs / ", "needs a word on each side"),
        ("picture: pets.svg", "picture: pet.svg", "must be one of pets.svg"),
        ("    pets.svg:", "    cat.png:", "there is no picture 'cat.png'"),
        ("    pets.svg:", "    ../pets.svg:", "must be a file's name"),
        ("movement: yes", "movement: maybe", "must be one of yes"),
        ("    - ask:", "      ask:", "main must be a list"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(folder, old, new, message):
    assert old in EXAMPLE
    (folder / "pets.yaml").write_text(EXAMPLE.replace(old, new, 1))
    with pytest.raises(InputError, match=f"pets.yaml.*{message}"):
        load_activities()


def test_a_picture_beside_the_file_is_used_unless_it_is_huge(folder):
    (folder / "pets.yaml").write_text(EXAMPLE.replace("pets.svg", "Tom.JPG"))
    (folder / "Tom.JPG").write_bytes(b"\xff\xd8\xff")
    picture = load_activities()["pets"].sessions["en"].steps[2].picture
    assert picture.url == "data:image/jpeg;base64,/9j/"
    (folder / "Tom.JPG").write_bytes(bytes(2**20 + 1))
    with pytest.raises(InputError, match="over 1 MiB"):
        load_activities()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "has no .yaml file"),
        ({"pets.yaml": "# Nothing yet."}, "is empty"),
        ({"pets.yaml.txt": EXAMPLE}, "Rename it pets.yaml"),
        ({"pets.yaml": EXAMPLE, "pets.yml": EXAMPLE}, "second file for the session 'pets'"),
    ],
)
def test_a_folder_that_would_be_misread_is_refused(folder, files, message):
    for name, text in files.items():
        (folder / name).write_text(text)
    with pytest.raises(InputError, match=message):
        load_activities()


def test_a_missing_folder_is_refused(folder):
    folder.rmdir()
    with pytest.raises(InputError, match="cannot be read as a folder"):
        load_activities()
