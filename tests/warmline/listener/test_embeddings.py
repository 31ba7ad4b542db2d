import logging
import shutil
from dataclasses import replace

import numpy as np
import pytest

import warmline
from corpora.conversation import Turn
from corpora.errors import InputError
from tests.tiny_csd import CONVERSATIONS, memorised
from warmline.listener import embeddings as meanings
from warmline.listener.bank import Bank, Entry
from warmline.listener.bank_workbook import workbook_of
from warmline.listener.bundling import add_retrieval
from warmline.listener.embeddings import BankEmbeddings, add_encoder, open_encoder, write_embeddings
from warmline.listener.listener import Listener
from warmline.listener.presumptions import Presumptions
from warmline_cli.bank_commands import import_bank

ENTRIES = [
    Entry("这些年里，什么事最让您欣慰？", ["我教了一辈子书。"], origin="public"),
    Entry("一定很不好受吧。", ["整夜合不上眼。", "膝盖疼得厉害。"], origin="public"),
    Entry("您喜欢什么花？", origin="public"),
]


@pytest.fixture(scope="module")
def indexed(banked, tmp_path_factory):
    folder = shutil.copytree(banked.folder, tmp_path_factory.mktemp("indexed") / "csd")
    Bank("zh", "retrieved", entries=ENTRIES).save(folder)
    add_encoder(folder)
    if open_encoder(folder) is None:
        pytest.skip(f"{meanings.MODEL} did not download")
    write_embeddings(folder, ENTRIES)
    bundle = replace(banked, folder=folder)
    bundle.seal()
    return bundle


@pytest.mark.slow
@pytest.mark.parametrize(
    ("said", "nearest"), [("我以前是老师。", 0), ("昨晚失眠了。", 1), ("玫瑰开了。", 2)]
)
def test_a_wording_that_shares_no_word_is_found(indexed, said, nearest):
    found = Listener(indexed).ranker.search([Turn("speaker", said)])
    assert not found["cue"].any() and not found["overlap"].any()
    assert found["cue_meaning"].argmax() == nearest


@pytest.mark.slow
def test_a_vector_does_not_depend_on_its_batch(indexed):
    encoder, texts = open_encoder(indexed.folder), ["你好", "再见", "I miss her. " * 500, "你好"]
    alone = [encoder.encode([text])[0] for text in texts]
    np.testing.assert_allclose(encoder.encode(texts), alone, atol=1e-5)


@pytest.mark.slow
def test_vectors_of_another_bank_are_refused(indexed):
    with pytest.raises(InputError, match="another bank"):
        BankEmbeddings.load(indexed.folder, ENTRIES[:2], ENTRIES[:2])


@pytest.mark.slow
def test_replies_may_be_held_back_from_the_stored_vectors_or_added_to_them(indexed):
    searched = [Entry("好香啊。", ["我在包饺子。"]), ENTRIES[1]]
    found = BankEmbeddings.load(indexed.folder, ENTRIES, searched)
    nearest = [found.match(said)["cue_meaning"].argmax() for said in ("在做馄饨。", "昨晚失眠了。")]
    assert nearest == [0, 1]


@pytest.mark.slow
def test_an_imported_bank_is_indexed_again(indexed, home, tmp_path):
    (file := tmp_path / "bank.xlsx").write_bytes(workbook_of(ENTRIES[::-1]))
    import_bank(str(indexed.folder), file)
    found = warmline.load("csd@candidate").ranker.search([Turn("speaker", "我以前是老师。")])
    assert found["cue_meaning"].argmax() == 2


@pytest.mark.slow
@pytest.mark.parametrize("reviewed", [True, False])
def test_a_continued_model_keeps_its_encoder_and_a_reviewed_bank(
    indexed, tmp_path, monkeypatch, reviewed
):
    monkeypatch.setattr(meanings, "MODEL", str(tmp_path))
    init = replace(indexed, folder=shutil.copytree(indexed.folder, tmp_path / "init"))
    kept = [replace(entry, reviewed=reviewed) for entry in ENTRIES]
    Bank("zh", entries=kept, imported=reviewed).save(init.folder)
    origin = add_retrieval(new_bundle(indexed, tmp_path), memorised(), CONVERSATIONS, init)
    bank = Bank.load(tmp_path, "zh")
    assert (bank.entries[-3:] == kept) == reviewed
    assert BankEmbeddings.load(tmp_path, bank.entries, bank.entries)
    assert "MiniLM" in origin.base_models["search_by_meaning"]


def new_bundle(like, folder):
    origin = replace(like.provenance, settings={"search_by_meaning": True})
    return replace(like, folder=folder, provenance=origin)


def test_without_the_encoder_a_bank_is_searched_by_words(banked, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(meanings, "MODEL", str(tmp_path))
    monkeypatch.setattr(logging.getLogger("warmline"), "propagate", True)
    origin = add_retrieval(new_bundle(banked, tmp_path), memorised(), CONVERSATIONS, None)
    assert "words alone" in caplog.text
    assert "words alone" in origin.substitutes["search_by_meaning"]
    assert BankEmbeddings.load(tmp_path, ENTRIES, ENTRIES) is None


@pytest.mark.parametrize(
    ("reply", "cue", "said", "unmet"),
    [
        ("她怎么说的？", "女儿来了。", "我老了。", True),
        ("她怎么说的？", "女儿来了。", "我儿子来了。", True),
        ("她怎么说的？", "女儿来了。", "我妈来了。", False),
        ("她是个什么样的人？", "想她了。", "我老伴走了六年了。", False),
        ("是农历八月十五。", "中秋节是哪一天？", "中秋節是哪一天", False),
        ("他们好吗？其他人呢？", "孩子来了。", "今天真热闹。", False),
        ("How is he?", "My dad is ill.", "My sister is ill.", True),
        ("How is he?", "My dad is ill.", "My grandson is ill.", False),
        ("是农历八月十五。", "中秋节是哪一天？", "中秋节快到了。", True),
        ("是农历八月十五。", "中秋节是哪一天？", "中秋节到了吗", False),
    ],
)
def test_a_reply_may_not_presume(reply, cue, said, unmet):
    assert Presumptions([Entry(reply, [cue])]).unmet([Turn("speaker", said)]).tolist() == [unmet]
