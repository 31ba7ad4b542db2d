import shutil
from copy import copy
from dataclasses import replace

import pytest

from corpora.conversation import LabelScheme
from corpora.errors import InputError
from tests.tiny_csd import CONVERSATIONS
from warmline.language import is_cantonese, script_of
from warmline.listener.bank import SLOT, Bank, BankEntry, reply_hash
from warmline.listener.bank_building import build_bank, with_sample
from warmline.listener.bank_workbook import read_review, review_workbook
from warmline.listener.bundling import add_retrieval, copy_with_bank
from warmline.listener.gist import with_words
from warmline.listener.learned_fit import trained_model
from warmline.listener.listener import Listener
from warmline.listener.mandarin import as_mandarin, unglossed
from warmline.listener.ranking import Ranker
from warmline.listener.review import Review, apply_review
from warmline.listener.situation_classifier import open_classifier
from warmline.listener.situation_network import earlier_rows, trained_network
from warmline.listener.situations import (
    cue_columns,
    situation_entries,
    situation_names,
    situations,
    stances,
)

ENTRIES = situation_entries()
OWN = BankEntry("豆腐脑您爱甜的还是咸的？", ["今天早上喝了豆腐脑。"], reviewed=True)


def replies_of(*names):
    """As they are said without the speaker's words."""
    both = situations() | stances()
    return {with_words(reply.split("|")[0], "") for name in names for reply in both[name].replies}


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
    for name in situations() | stances():
        assert set(map(is_cantonese, replies_of(name))) in ({True, False}, set()), name
    traditional = [entry.text for entry in ENTRIES if script_of([entry.text]) == "traditional"]
    assert all(map(is_cantonese, traditional))
    both = [*situations().values(), *stances().values()]
    assert len(cue_columns()) == sum(len(each.examples) for each in both)
    assert len({reply_hash(entry.text) for entry in ENTRIES}) == len(ENTRIES)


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


@pytest.mark.parametrize("cue", ["[滑翔机 风洞]", "【滑翔機、風洞】"])
def test_a_reply_with_keywords_is_said_only_to_someone_who_says_one(listener, cue):
    lines = situations()["past-engineer"].examples[:4]
    keyed, edited = (
        BankEntry("造飞机，那可是大学问。", [*lines, cue], reviewed=True),
        copy(listener),
    )
    edited.ranker = Ranker(
        listener.responder, [keyed, *ENTRIES], classifier=open_classifier(listener.bundle)
    )
    assert edited.reply("我以前是工程师，搞滑翔机的设计。").text == keyed.text
    assert edited.reply("我以前是工程师，搞设计。").text != keyed.text
    assert edited.reply("我以前是工程师，搞设计，不搞风洞。").text != keyed.text


def test_they_are_steered_by_their_labels(listener):
    for strategy in "Question", "Reflection of feelings":
        reply = listener.reply("我小时候常去河里摸鱼。", strategy=strategy)
        assert (reply.mode, reply.plan["strategy"]) == ("retrieved", strategy)


def test_a_reworded_reply_is_found_and_a_rejected_situation_gets_a_broader_one(listener):
    said, old = "你帮我给他打个电话。", replies_of("hard-ask-phone")
    kept = [entry for entry in ENTRIES if entry.text not in old]
    cues = next(entry.cues for entry in ENTRIES if entry.text in old)
    classifier = open_classifier(listener.bundle)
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
    assert unglossed([(2, 4), (5, 7)], "佢哋尋晚冇返屋企") == [(2, 4), (4, 8)]


def test_the_weights_were_trained_on_todays_situations_and_stances():
    assert trained_network().situations.head.out_features == len(situation_names())
    assert len(trained_model().columns) == len(situation_names()) + len(stances())


@pytest.mark.parametrize("slot", ["｛words｝", "{word}", "{Words}", "[words]", "{words"])
def test_a_mistyped_slot_is_refused(slot, tmp_path):
    entry = BankEntry(f"{slot}，真了不起。")
    (file := tmp_path / "bank.xlsx").write_bytes(review_workbook([entry], LabelScheme()))
    with pytest.raises(InputError, match="mistyped"):
        read_review(file, LabelScheme())


def test_a_sample_reply_whose_slot_is_cut_is_served_and_stays_cut():
    entry = next(entry for entry in ENTRIES if entry.text.startswith(f"{SLOT}，"))
    cut = replace(entry, text=with_words(entry.text, ""))
    review = Review([replace(cut, origin="private")], set(), {reply_hash(entry.text)}, set())
    bank = with_sample(apply_review(Bank("zh", entries=[entry]), review))
    assert cut in bank.entries and entry not in bank.entries


def test_without_an_encoder_no_slot_is_said(listener):
    edited, cues = copy(listener), ["我的膝盖疼得很。"]
    entries = [BankEntry(f"您说{SLOT}，真难受。", cues), BankEntry(f"{SLOT}，您受罪了。", cues)]
    edited.ranker = Ranker(listener.responder, entries + ENTRIES[:20])
    assert edited.reply(cues[0]).text == "您受罪了。"


def test_a_turn_is_read_only_with_those_of_its_own_conversation():
    assert earlier_rows([1, 3]).tolist() == [[-1, -1], [-1, -1], [1, -1], [2, 1]]


@pytest.fixture(scope="module")
def with_encoder(public_bundle, tmp_path_factory):
    settings = {"search_by_meaning": True}
    bundle = replace(
        public_bundle,
        folder=shutil.copytree(public_bundle.folder, tmp_path_factory.mktemp("encoder") / "csd"),
        provenance=replace(public_bundle.provenance, origin="sample", settings=settings),
    )
    provenance = add_retrieval(bundle, CONVERSATIONS, None)
    if provenance.substitutes.get("search_by_meaning"):
        pytest.skip("The encoder did not download")
    return replace(bundle, provenance=provenance)


@pytest.mark.slow
def test_meaning_negation_and_earlier_turns_tell_the_situation(with_encoder):
    classifier = open_classifier(with_encoder)
    for *said, name in (
        ("窗外有只鹦鹉在叫。", "today-birds"),
        ("昨晚睡得挺好。", "heart-slept-well"),
        ("降压片我自己停了，感觉挺好。", "hard-skips-pills"),
        ("昨晚睡得不好。", "heart-slept-badly"),
        ("我的钱让人偷了。", "就在枕头底下。", "hard-money-stolen"),
        ("我的钱让人偷了。", "你是谁呀？", "hard-who-are-you"),
    ):
        assert situation_names()[classifier.classify(said).situations.argmax()] == name


@pytest.mark.slow
def test_a_bank_that_loses_every_situation_still_finds_its_own_replies(with_encoder, tmp_path):
    imported = copy_with_bank(with_encoder, Bank("zh", entries=[OWN]), tmp_path / "copy", "csd/1")
    assert Listener(imported).reply("早上喝了碗豆腐脑。").text == OWN.text


@pytest.mark.slow
def test_a_stances_reply_says_the_speakers_words_back_as_they_were_written(with_encoder, tmp_path):
    lines = stances()["skill"].examples
    frames = [f"{SLOT}，这可是真本事！", f"{SLOT}，你真係好叻㗎！"]
    entries = [BankEntry(text, lines, reviewed=True) for text in frames]
    bank = Bank("zh", entries=entries)
    listener = Listener(copy_with_bank(with_encoder, bank, tmp_path / "copy", "csd/1"))
    for said, words, ending in (
        ("闭着眼我都能把钟表装回去。", "您都能把钟表装回去", "，这可是真本事！"),
        ("閉著眼我都能把鐘錶裝回去。", "您都能把鐘錶裝回去", "，這可是真本事！"),
        ("隻隻麻雀牌我一摸就知係乜。", "隻隻麻雀牌你一摸就知係乜", "，你真係好叻㗎！"),
    ):
        reply = listener.reply(said)
        assert reply.mode == "retrieved" and reply.text.endswith(words + ending)
    # Other words do not make it another reply.
    heard = ["我剪窗花从来不用画样子。", "剪窗花从来不用画样子，这可是真本事！"]
    assert listener.reply([*heard, "闭着眼我都能把钟表装回去。"]).mode == "fixed"
    assert listener.reply("闭着眼我都能把药配出来。").mode == "fixed"


@pytest.mark.slow
def test_a_teams_reply_to_a_situation_comes_before_the_samples(with_encoder, tmp_path):
    own = BankEntry(
        "电话在前台，请人陪您去吧。", situations()["hard-ask-phone"].examples[:4], {}, True
    )
    bank = Bank("zh", entries=[own, *ENTRIES])
    listener = Listener(copy_with_bank(with_encoder, bank, tmp_path / "copy", "csd/1"))
    assert listener.reply("你帮我给他打个电话。").text == own.text
    assert listener.reply("我老伴去哪儿了？").text != own.text


@pytest.mark.slow
def test_shame_and_risk_are_neither_said_back_nor_cheered(with_encoder):
    classifier = open_classifier(with_encoder)
    is_glad = [situations()[name].tone == "glad" for name in situation_names()]
    for said in "我当妈当得太差劲了，孩子跟着我净受罪。", "我把安眠的那个攒了一瓶。":
        classified = classifier.classify([said])
        assert classified.gist is None and not classified.situations[is_glad].any()
    assert classifier.classify(["我当木匠当得可好了，徒弟跟着我都出了师。"]).gist
