import pickle
import tempfile
from random import Random

import pytest

from corpora import sequences
from corpora.sequences import Flattened, Mapped, Spool

WORDS = [letter * size for size, letter in enumerate("一二三四五六七八九十")]


@pytest.mark.parametrize(
    "make",
    [
        Spool,
        lambda words: Mapped(str.strip, words),
        lambda w: Flattened(list, [[], w[:3], [], w[3:]]),
    ],
)
def test_a_lazy_sequence_reads_as_its_list_does(make, monkeypatch):
    monkeypatch.setattr(sequences, "_BUFFER_BYTES", 64)
    lazy = make(WORDS)
    assert list(lazy) == [lazy[at] for at in range(-10, 0)] == WORDS
    assert list(lazy[7:1:-2][1:]) == WORDS[7:1:-2][1:]
    assert Random(0).sample(lazy, 3) == Random(0).sample(WORDS, 3)
    assert pickle.loads(pickle.dumps(lazy)) == WORDS and lazy != WORDS[:-1]
    with pytest.raises(IndexError):
        lazy[10]


def test_a_large_spool_leaves_memory_and_is_in_no_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(sequences, "_BUFFER_BYTES", 64)
    spool = Spool(WORDS * 100)
    assert len(spool._buffer) <= 64 and spool == WORDS * 100
    assert not list(tmp_path.iterdir())
