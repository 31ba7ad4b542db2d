from pathlib import Path

import pytest

from benchmarks.names import missed_details
from corpora.conversation import Conversation, Turn
from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from warmline.deidentification.masking import Masker, mask_corpus, read_names


def masked(*texts, role="speaker", names=()):
    conversation = Conversation("", tuple(Turn(role, text) for text in texts))
    return " ".join(turn.text for turn in Masker([conversation], names)(conversation).turns)


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("秀英阿姨和凤姐住２０８房3床。", "某某阿姨和某某姐住某某房某某床。"),
        ("我女兒雅婷的電話是0912-345-678。", "我女兒某某的電話是某某。"),
        ("老赵又赢了。", "老某某又赢了。"),
        ("Arthur Finch's in room 12.", "[name]'s in room [number]."),
    ],
)
def test_details_give_way_to_placeholders(said, left):
    assert masked(said) == left


@pytest.mark.parametrize(
    "said",
    [
        "谢谢阿姨，孙子给我加了一床被子。",
        "1958年我挣36块，6:30就起床。",
        "Will you sit with me on Sunday? The rose is out.",
        "hello there",
    ],
)
def test_ordinary_talk_is_kept(said):
    assert masked(said) == said


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("秀英阿姨，该吃饭了。", "该吃饭了。"),
        ("Edna, your tea is here.", "Your tea is here."),
        ("Good morning, Mrs Marsh.", "Good morning."),
        ("秀英阿姨！", "某某阿姨！"),
    ],
)
def test_a_listener_does_not_learn_to_address_a_placeholder(said, left):
    assert masked(said, role="listener") == left


def test_known_names_are_masked_in_their_short_forms_but_roles_are_not():
    names = ["钱多多", "拴住爷爷", "護理員", "Hope Banks (carer)", "SPEAKER_00", "Daughter"]
    assert masked("多多和拴住找护理员。", names=names) == "某某和某某找护理员。"
    assert masked("Hope so, and I hope my daughter hopes.", names=names).count("[name]") == 1


def test_a_name_that_one_turn_gives_away_is_masked_in_the_others():
    assert masked("我儿子叫拴住。", "拴住多大了？") == "我儿子叫某某。 某某多大了？"


def test_a_list_may_be_a_spreadsheet_s_csv(tmp_path):
    (file := tmp_path / "names.csv").write_bytes("姓名,房间\r\n钱 多 多,12\r\n".encode("utf-16"))
    assert masked("多多的房间。", names=read_names(file)) == "某某的房间。"
    file.write_text("\n")
    with pytest.raises(InputError, match="no names"):
        read_names(file)


def test_only_private_data_is_masked(tmp_path):
    (names := tmp_path / "names.txt").write_text("Sunday\ngarden")
    sample = load_corpus(sample_path("dcks"))
    assert mask_corpus(sample, names) == (sample, {})


def test_the_tuning_names_stay_found():
    file = Path(__file__).parents[3] / "benchmarks/data/names_tuning.txt"
    for details in missed_details(file.read_text("utf-8").splitlines()[1:]).values():
        assert sum(is_missed for _, is_missed in details) < len(details) / 10
