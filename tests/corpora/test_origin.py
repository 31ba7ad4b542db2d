import shutil

import pytest

from corpora.loading import load_corpus
from corpora.samples import sample_path

PRIVATE_TALK = "老人：我的存折在枕头下面。\n护理员：我帮您收好。\n"


@pytest.mark.parametrize("family", ["csd", "dcks"])
def test_a_sample_is_known_wherever_it_lies(family, tmp_path):
    """After a sample is edited, this fails until checksums.txt is brought up to date."""
    assert load_corpus(sample_path(family)).origin == "sample"
    copy = shutil.copytree(sample_path(family), tmp_path / "copy")
    assert load_corpus(next(copy.iterdir())).origin == "sample"


@pytest.mark.parametrize("name", ["own.txt", "food.txt"])
def test_a_sample_that_the_user_added_to_is_private(name, tmp_path):
    copy = shutil.copytree(sample_path("csd"), tmp_path / "copy")
    with (copy / name).open("a", encoding="utf-8") as file:
        file.write("\n" + PRIVATE_TALK)
    assert load_corpus(copy).origin == "private"


def test_a_public_corpus_s_folder_and_file_name_prove_nothing(tmp_path):
    (tmp_path / "xdailydialog").mkdir()
    (tmp_path / "xdailydialog/zh_train_human.txt").write_text(PRIVATE_TALK, "utf-8")
    assert load_corpus("xdailydialog", fetched=tmp_path).origin == "private"


def test_a_public_file_is_known_by_its_checksum(shared_data, tmp_path):
    shutil.copy(shared_data / "xdailydialog_zh/zh_test_human.txt", tmp_path / "renamed.txt")
    assert load_corpus(tmp_path).origin == "public"
    (tmp_path / "own.txt").write_text(PRIVATE_TALK, "utf-8")
    assert load_corpus(tmp_path).origin == "private"
