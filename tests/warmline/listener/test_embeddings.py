import logging
import shutil
from dataclasses import replace

import numpy as np
import pytest

from corpora.conversation import Turn
from corpora.errors import InputError
from tests.tiny_csd import CONVERSATIONS
from warmline.listener import bundling, sentence_encoder
from warmline.listener.bank import Bank, BankEntry
from warmline.listener.bundling import add_retrieval, copy_with_bank
from warmline.listener.embeddings import BankEmbeddings, write_embeddings
from warmline.listener.listener import Listener
from warmline.listener.sentence_encoder import MODEL, add_encoder, open_encoder

ENTRIES = [
    BankEntry("这些年里，什么事最让您欣慰？", ["我教了一辈子书。"], origin="public"),
    BankEntry("一定很不好受吧。", ["整夜合不上眼。", "膝盖疼得厉害。"], origin="public"),
    BankEntry("您喜欢什么花？", origin="public"),
]


@pytest.fixture(scope="module")
def indexed(public_bundle, tmp_path_factory):
    folder = shutil.copytree(public_bundle.folder, tmp_path_factory.mktemp("indexed") / "csd")
    Bank("zh", "retrieved", entries=ENTRIES).save(folder)
    if not add_encoder(folder, MODEL):
        pytest.skip(f"{MODEL} did not download")
    encoder = open_encoder(folder)
    with pytest.MonkeyPatch.context() as patch:
        # Every bundle here has a copy of this encoder, which takes two seconds to load.
        patch.setattr(sentence_encoder, "SentenceEncoder", lambda folder: encoder)
        write_embeddings(folder, ENTRIES)
        bundle = replace(public_bundle, folder=folder)
        bundle.write_manifest()
        yield bundle


@pytest.mark.slow
def test_a_wording_that_shares_no_word_is_found(indexed):
    ranker = Listener(indexed).ranker
    for nearest, text in enumerate(["我以前是老师。", "昨晚失眠了。", "玫瑰开了。"]):
        features, _ = ranker.search([Turn("speaker", text)])
        assert not features["cue_overlap"].any() and not features["overlap"].any()
        assert features["cue_meaning"].argmax() == nearest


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
    searched = [BankEntry("好香啊。", ["我在包饺子。"]), ENTRIES[1]]
    loaded = BankEmbeddings.load(indexed.folder, ENTRIES, searched)
    texts = ["在做馄饨。", "昨晚失眠了。"]
    assert [loaded.features(text)["cue_meaning"].argmax() for text in texts] == [0, 1]


@pytest.mark.slow
def test_an_imported_bank_is_indexed_again(indexed, tmp_path):
    copy = copy_with_bank(indexed, Bank("zh", entries=ENTRIES[::-1]), tmp_path / "copy", "csd/1")
    features, _ = Listener(copy).ranker.search([Turn("speaker", "我以前是老师。")])
    assert features["cue_meaning"].argmax() == 2


@pytest.mark.slow
def test_a_continued_model_keeps_its_encoder_and_a_reviewed_bank(indexed, tmp_path, monkeypatch):
    monkeypatch.delattr(sentence_encoder, "locate")
    init = replace(
        indexed,
        folder=shutil.copytree(indexed.folder, tmp_path / "init"),
        provenance=replace(indexed.provenance, base_models={"search_by_meaning": MODEL}),
    )
    kept = [replace(entry, reviewed=True) for entry in ENTRIES]
    Bank("zh", entries=kept, imported=True).save(init.folder)
    provenance = add_retrieval(new_bundle(indexed, tmp_path), CONVERSATIONS, init)
    bank = Bank.load(tmp_path, "zh")
    assert bank.entries[-3:] == kept
    assert BankEmbeddings.load(tmp_path, bank.entries, bank.entries)
    assert "MiniLM" in provenance.base_models["search_by_meaning"]


def new_bundle(like, folder):
    provenance = replace(like.provenance, settings={"search_by_meaning": True})
    return replace(like, folder=folder, provenance=provenance)


def test_without_the_encoder_a_bank_is_searched_by_words(
    public_bundle, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(bundling, "MODEL", str(tmp_path))
    monkeypatch.setattr(logging.getLogger("warmline"), "propagate", True)
    provenance = add_retrieval(new_bundle(public_bundle, tmp_path), CONVERSATIONS, None)
    assert "words alone" in caplog.text
    assert "words alone" in provenance.substitutes["search_by_meaning"]
    assert BankEmbeddings.load(tmp_path, ENTRIES, ENTRIES) is None
