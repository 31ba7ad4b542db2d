import pytest

from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.reading import read_conversations
from corpora.samples import sample_path


def save(path, numbers):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(f"user: {number}\nbot: ok\n" for number in numbers))
    return path


def numbers(split):
    return {int(conversation.turns[0].text) for conversation in split}


def test_splits_are_8_1_1_and_adding_data_moves_nothing(tmp_path):
    small = load_corpus(save(tmp_path / "a.txt", range(500)))
    large = load_corpus(save(tmp_path / "b.txt", reversed(range(1000))))
    assert [len(split) for split in large.splits.values()] == pytest.approx([800, 100, 100], abs=30)
    for name, split in small.splits.items():
        assert numbers(split) <= numbers(large.splits[name])


def test_limit_and_fraction_are_nested_and_spread_out(tmp_path):
    path = save(tmp_path / "a.txt", range(500))
    whole, half, few = (load_corpus(path, **how) for how in ({}, {"fraction": 0.5}, {"limit": 20}))
    assert numbers(few.train) < numbers(half.train) < numbers(whole.train)
    assert (len(half.train), half.test) == (round(len(whole.train) / 2), whole.test)
    assert [len(split) for split in few.splits.values()] == [20, 20, 20]
    assert max(numbers(few.train)) > 250


@pytest.mark.parametrize("how", [{"limit": 0}, {"fraction": 1.5}, {"fraction": float("nan")}])
def test_impossible_shares_are_refused(how):
    with pytest.raises(InputError, match="must be"):
        load_corpus(sample_path("csd"), **how)


def test_files_and_folders_name_splits(tmp_path):
    for number, name in enumerate(["my_train.txt", "Dev/a.txt", "test-1.txt", "latest.txt"]):
        save(tmp_path / name, [number])
    assert read_conversations(tmp_path).splits == {
        "my_train:1": "train",
        "Dev/a:1": "valid",
        "test-1:1": "test",
    }


def test_a_folder_is_read_in_order_and_says_what_it_skips(tmp_path):
    for number in range(300):
        save(tmp_path / f"visit {number}.txt", [number])
    for name in ("photo.jpg", ".DS_Store", "~$open.xlsx"):
        (tmp_path / name).write_bytes(b"\0")
    (tmp_path / "loop").symlink_to(tmp_path)
    parsed = read_conversations(tmp_path)
    assert [int(talk.turns[0].text) for talk in parsed.conversations] == list(range(300))
    assert len(parsed.notes) == 2
    assert "photo.jpg" in parsed.notes[1]


def test_problems_of_several_files_come_together(tmp_path):
    (tmp_path / "a.txt").write_text("hi<CS>Wrong")
    (tmp_path / "b.csv").write_text("role,mood\nuser,x")
    with pytest.raises(InputError, match=r"a.txt, line 1.*\n.*b.csv"):
        load_corpus(tmp_path)


def test_ids_are_unique(read):
    lines = [f'{{"id": "{name}", "turns": ["a", "b"]}}' for name in ("x", "x", "x~2", "x")]
    assert len({talk.id for talk in read("\n".join(lines)).conversations}) == 4


def test_the_fingerprint_follows_content_and_split_not_place(tmp_path):
    def fingerprint(name, content):
        return load_corpus(save(tmp_path / name, content)).fingerprint

    assert fingerprint("train.txt", [1]) == fingerprint("other/train.txt", [1])
    assert fingerprint("train.txt", [1]) != fingerprint("test.txt", [1])
    assert fingerprint("train.txt", [1]) != fingerprint("train.txt", [2])


def test_a_fetched_corpus_is_found_by_name(tmp_path):
    with pytest.raises(InputError, match="warmline fetch cped"):
        load_corpus("cped", fetched=tmp_path)
    save(tmp_path / "cped/train.txt", [1])
    assert numbers(load_corpus("cped", fetched=tmp_path).train) == {1}
    with pytest.raises(InputError, match=r"Did you mean 'train\.txt'"):
        load_corpus(tmp_path / "cped/trian.txt")


@pytest.mark.parametrize("family", ["csd", "dcks"])
def test_the_samples_fill_every_split_with_nothing_guessed(family):
    corpus = load_corpus(sample_path(family))
    assert all(corpus.splits.values())
    assert not corpus.notes
