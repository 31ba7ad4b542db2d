import shutil
from copy import copy
from dataclasses import replace

import pytest

from corpora.conversation import LabelScheme
from tests.tiny_csd import CONVERSATIONS
from warmline.language import is_cantonese
from warmline.listener import situation_classifier
from warmline.listener.bank import Bank, BankEntry
from warmline.listener.bank_building import build_bank
from warmline.listener.bank_workbook import read_review, review_workbook
from warmline.listener.bundling import add_retrieval, copy_with_bank
from warmline.listener.listener import Listener
from warmline.listener.mandarin import as_mandarin
from warmline.listener.ranking import Ranker
from warmline.listener.situation_classifier import open_classifier
from warmline.listener.situations import example_lines, situation_entries, situations

ENTRIES = situation_entries()
OWN = BankEntry("豆腐脑您爱甜的还是咸的？", ["今天早上喝了豆腐脑。"], reviewed=True)


def replies_of(*names):
    return {reply.split("|")[0] for name in names for reply in situations()[name].replies}


@pytest.fixture(scope="module")
def listener(public_bundle, tmp_path_factory):
    """It has no encoder, so it goes by words alone."""
    folder = shutil.copytree(public_bundle.folder, tmp_path_factory.mktemp("situations") / "csd")
    Bank("zh", entries=[OWN, *ENTRIES]).save(folder)
    return Listener(replace(public_bundle, folder=folder))


def test_every_reply_passes_a_workbooks_checks_and_keeps_its_cues(tmp_path):
    (file := tmp_path / "bank.xlsx").write_bytes(review_workbook(ENTRIES, LabelScheme()))
    read = read_review(file, LabelScheme()).entries
    assert [replace(entry, origin="sample") for entry in read] == ENTRIES


def test_a_situation_is_answered_in_both_varieties_and_shares_no_line():
    for name in situations():
        assert set(map(is_cantonese, replies_of(name))) in ({True, False}, set()), name
    assert len(example_lines()) == sum(len(each.examples) for each in situations().values())


def test_the_samples_bank_has_them_and_a_public_corpus_does_not():
    assert ENTRIES[0] in build_bank(CONVERSATIONS, "zh", "sample").entries
    assert ENTRIES[0] not in build_bank(CONVERSATIONS, "zh", "public").entries


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("我老伴去哪儿了？", ["hard-where-spouse", "hard-where-someone"]),
        ("你是我女儿吗？", ["hard-are-you-my-relative", "hard-who-are-you"]),
        ("你是谁？", ["hard-who-are-you", "any-about-me"]),
        ("你帮我给他打个电话。", ["hard-ask-phone"]),
        ("昨天晚上没睡好。", ["heart-slept-badly"]),
        ("我好驚呀。", ["heart-afraid"]),
    ],
)
def test_hard_talk(listener, said, names):
    reply = listener.reply(said)
    assert reply.mode == "retrieved" and reply.text in replies_of(*names)
    assert is_cantonese(reply.text) == is_cantonese(said)


def test_only_a_repeated_question_gets_a_repeated_reply(listener):
    for said, repeats in ("我老伴去哪儿了？", True), ("我的膝盖疼得很。", False):
        first = listener.reply(said).text
        assert (listener.reply([said, first, said]).text == first) == repeats


def test_a_teams_own_reply_comes_first_where_its_cue_is_near(listener):
    assert listener.reply("早上喝了碗豆腐脑。").text == OWN.text
    assert listener.reply("我年轻时卖过豆腐。").text != OWN.text


def test_they_are_steered_by_their_labels(listener):
    for strategy in "Question", "Reflection of feelings":
        reply = listener.reply("我小时候常去河里摸鱼。", strategy=strategy)
        assert (reply.mode, reply.plan["strategy"]) == ("retrieved", strategy)


def test_a_reworded_reply_is_found_and_a_rejected_situation_gets_a_broader_one(listener):
    said, old = "你帮我给他打个电话。", replies_of("hard-ask-phone")
    kept = [entry for entry in ENTRIES if entry.text not in old]
    cues = next(entry.cues for entry in ENTRIES if entry.text in old)
    classifier = open_classifier(listener.bundle.folder, kept)
    reworded = BankEntry("电话在前台，请人陪您去吧。", cues, reviewed=True)
    for entries, expected in (
        (kept, replies_of("any-request")),
        ([*kept, reworded], {reworded.text}),
    ):
        edited = copy(listener)
        edited.ranker = Ranker(listener.responder, entries, classifier=classifier)
        assert edited.reply(said).text in expected


def test_cantonese_is_glossed_and_mandarin_is_left_alone():
    assert as_mandarin("佢哋尋晚冇返屋企") == "他们昨晚没有回家"
    assert as_mandarin("食堂的姑娘系着围裙") == "食堂的姑娘系着围裙"


@pytest.mark.slow
def test_a_bundle_with_an_encoder_stores_what_it_learnt(public_bundle, home, tmp_path, monkeypatch):
    # All the examples would take minutes to encode.
    names = ("heart-slept-badly", "past-taught", "today-birds")
    few = {line: name for line, name in example_lines().items() if name in names}
    monkeypatch.setattr(situation_classifier, "example_lines", lambda: few)
    settings = {"search_by_meaning": True}
    bundle = replace(
        public_bundle,
        folder=shutil.copytree(public_bundle.folder, tmp_path / "csd"),
        provenance=replace(public_bundle.provenance, origin="sample", settings=settings),
    )
    if add_retrieval(bundle, CONVERSATIONS, None).substitutes.get("search_by_meaning"):
        pytest.skip("The encoder did not download")
    assert len(list(home.glob("cache/vectors/*"))) == 1

    monkeypatch.delattr(situation_classifier, "encode_cached")
    imported = copy_with_bank(bundle, Bank("zh", entries=ENTRIES[:3]), tmp_path / "copy", "csd/1")
    classifier = open_classifier(imported.folder, [])
    best = classifier.probabilities(["失眠", "任教", "鹦鹉"]).argmax(1)
    assert tuple(classifier.names[each] for each in best) == names
