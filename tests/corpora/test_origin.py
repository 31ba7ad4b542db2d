import shutil

import pytest

from corpora.loading import load_corpus
from corpora.samples import sample_path

OWN = "老人：我的存折在枕头下面。\n护理员：我帮您收好。\n"


@pytest.mark.parametrize("family", ["csd", "dcks"])
def test_a_sample_is_known_wherever_it_lies(family, tmp_path):
    """After a sample is edited, this fails until SAMPLE_CHECKSUMS is brought up to date."""
    assert load_corpus(sample_path(family)).origin == "sample"
    copy = shutil.copytree(sample_path(family), tmp_path / "copy")
    assert load_corpus(next(copy.iterdir())).origin == "sample"


@pytest.mark.parametrize("name", ["own.txt", "memories.txt"])
def test_a_sample_that_the_user_added_to_is_private(name, tmp_path):
    copy = shutil.copytree(sample_path("csd"), tmp_path / "copy")
    with (copy / name).open("a", encoding="utf-8") as file:
        file.write("\n" + OWN)
    assert load_corpus(copy).origin == "private"


@pytest.mark.parametrize("added", ["own.txt", "zh_dev_human.txt", "more/zh_train_human.txt"])
def test_a_fetched_folder_is_public_until_other_files_are_put_in_it(added, tmp_path):
    folder = tmp_path / "xdailydialog"
    (folder / "more").mkdir(parents=True)
    (folder / "zh_train_human.txt").write_text("a __eou__ b __eou__")
    assert load_corpus("xdailydialog", fetched=tmp_path).origin == "public"
    assert load_corpus(folder, fetched=tmp_path / "elsewhere").origin == "private"
    (folder / added).write_text(OWN, "utf-8")
    assert load_corpus("xdailydialog", fetched=tmp_path).origin == "private"


def test_a_public_file_is_known_by_its_checksum(public_data, tmp_path):
    shutil.copy(public_data / "xdailydialog_zh/zh_test_human.txt", tmp_path / "renamed.txt")
    assert load_corpus(tmp_path).origin == "public"
    (tmp_path / "own.txt").write_text(OWN, "utf-8")
    assert load_corpus(tmp_path).origin == "private"
