"""A care home's rounds of training and review, on invented conversations with planted details."""

import json
import shutil
from dataclasses import replace

import pytest
from openpyxl import Workbook, load_workbook

import warmline
from corpora.conversation import Conversation
from corpora.errors import InputError
from tests.tiny_csd import memorised
from warmline.bundle.bundle import Bundle
from warmline.knowledge.jiagu_analyser import JiaguAnalyser, build_lexicon
from warmline.listener.bank import BANK, Bank
from warmline.listener.bank_building import sample_entries
from warmline.listener.bank_migration import open_bank, upgraded_bank
from warmline.listener.bank_workbook import read_review, workbook_of
from warmline.listener.bundling import add_retrieval
from warmline.listener.listener import Listener
from warmline.listener.public_text import redact
from warmline.listener.reply import Prompt, as_turns
from warmline.listener.review import apply_review, lost_choices
from warmline_cli.bank_commands import export_bank, import_bank
from warmline_cli.chat_command import chat

ASKED, SECRET = "我的存折放哪儿了？", "您的存折在衣柜的棉袄里，密码是孙子的生日。"
CUE, HARMLESS = "我以前养过一条大黄狗。", "那条大黄狗一定很听话吧？"
REWORDED = "上官婉清下回还会来的。"
EXCHANGES = [
    (ASKED, SECRET),
    (CUE, HARMLESS),
    ("医生说我得了帕金森。", "这消息让人心里发沉吧。"),
    ("上官婉清昨天来看我了。", REWORDED),
    ("我的存折藏在棉袄里。", "好的，这事咱们不外传。"),
    ("太好了，王秀英的电话是13912345678。", "那您随时都能找到人了。"),
]
PLANTED = ("存折", "棉袄里", "孙子的生日", "帕金森", "上官", "婉清", "秀英", "13912345678")
NEWER = ("我年轻时开过拖拉机。", "开拖拉机可真神气呀。")
SAMPLE = {entry.text for entry in sample_entries("zh")}


@pytest.fixture
def train(csd_bundle, tmp_path_factory):
    """Bundles a model as a job does after training."""

    def run(exchanges=EXCHANGES, init=None, origin="private", lexicon=None):
        folder = shutil.copytree(csd_bundle.folder, tmp_path_factory.mktemp("trained") / "csd")
        if lexicon:
            lexicon.save(folder / "model" / "dictionaries.json", 0.5)
        settings = {"search_by_meaning": False, "decoder": {"model": "random-gpt2"}}
        provenance = replace(csd_bundle.provenance, origin=origin, settings=settings)
        bundle = replace(csd_bundle, folder=folder, provenance=provenance)
        conversations = [Conversation("", as_turns([*pair, "."])[:2]) for pair in exchanges]
        bundle = replace(bundle, provenance=add_retrieval(bundle, memorised(), conversations, init))
        bundle.seal()
        return bundle

    return run


@pytest.fixture
def review(tmp_path_factory):
    """A copy of a bundle, with its workbook edited and imported."""

    def run(bundle, edit, reviewed_only=False, exported_from=None, **changes):
        scratch = tmp_path_factory.mktemp("reviewed")
        file = scratch / "replies.xlsx"
        file.write_bytes(workbook_of(upgraded_bank(exported_from or bundle).entries))
        edit(book := load_workbook(file))
        book.save(file)
        copy = replace(bundle, folder=shutil.copytree(bundle.folder, scratch / "csd"))
        bank = apply_review(upgraded_bank(bundle), read_review(file), reviewed_only)
        replace(bank, **changes).save(copy.folder)
        return copy

    return run


def as_a_home_would(book):
    for keep, reply, *_ in book["Replies"].iter_rows(min_row=2):
        keep.value = "no" if reply.value == SECRET else "yes"
        reply.value = "她下回还会来的。" if reply.value == REWORDED else reply.value


def texts(bundle):
    return {entry.text for entry in open_bank(bundle).entries}


def planted_in(bundle):
    files = [file.read_bytes() for file in bundle.folder.rglob("*") if file.is_file()]
    return [detail for detail in PLANTED if any(detail.encode() in data for data in files)]


def private_lexicon():
    return build_lexicon(JiaguAnalyser()([text for pair in EXCHANGES for text in pair]))


def test_a_private_reply_is_said_only_once_it_is_kept(train, review):
    bundle = train()
    served = Listener(bundle)
    assert served.reply("我的存折在衣柜的棉袄里吗").text != SECRET
    assert served.reply(CUE).text in SAMPLE
    assert "6 of your own replies" in served.warnings[0]
    assert Listener(bundle, unrestricted=True).reply(CUE).text == HARMLESS
    assert Listener(review(bundle, as_a_home_would)).reply(CUE).text == HARMLESS


def test_every_way_in_but_chat_holds_private_replies_back(train, capsys):
    from warmline.tracking.pyfunc import _load_pyfunc

    folder = str(train().folder)
    assert warmline.load(folder).reply(CUE).text in SAMPLE
    assert _load_pyfunc(folder).predict(CUE)[0]["reply"] in SAMPLE
    chat(folder, CUE)
    chat(folder, CUE, as_served=True)
    own, served = capsys.readouterr().out.split()
    assert own == HARMLESS and served in SAMPLE


def test_a_request_cannot_ask_for_a_private_generator(train, review):
    bundle = train()
    served = Listener(bundle)
    assert served.modes == ("retrieved",)
    with pytest.raises(InputError, match="private conversations"):
        served.check(Prompt(as_turns(ASKED), mode="generated"))
    assert served.reply("我摔倒了", mode="generated").alert == "medical"
    chosen = Listener(review(bundle, as_a_home_would, mode="generated", mode_chosen=True))
    assert chosen.reply("我最爱吃饺子。", temperature=0).mode == "generated"


def test_choosing_a_public_generator_does_not_choose_a_private_one(train, review):
    for origin, inherited in (("public", "retrieved"), ("private", "generated")):
        init = train([NEWER], origin=origin)
        init = review(init, as_a_home_would, mode="generated", mode_chosen=True)
        assert Listener(train(init=init)).default_mode == inherited


def test_the_sample_stays_beside_a_homes_replies_and_needs_no_review(train, review, tmp_path):
    bundle = train()
    assert texts(bundle) == SAMPLE | {reply for _, reply in EXCHANGES}
    export_bank(str(bundle.folder), tmp_path / "replies.xlsx")
    assert load_workbook(tmp_path / "replies.xlsx").active.max_row == 1 + len(EXCHANGES)
    assert texts(review(bundle, as_a_home_would, reviewed_only=True)) > SAMPLE
    assert texts(review(bundle, lambda book: book.remove(book["Sample replies"]))) > SAMPLE
    assert Listener(review(bundle, as_a_home_would)).warnings == []


def test_a_later_round_adds_new_replies_and_brings_back_no_rejected_one(train, review):
    unwanted = [entry.text for entry in sample_entries("zh")[:2]]

    def edit(book):
        as_a_home_would(book)
        book["Sample replies"]["A2"] = "no"
        book["Sample replies"].delete_rows(3)

    first = review(train(), edit)
    second = train([*EXCHANGES, NEWER, ("存折呢", SECRET.replace("。", "！"))], init=first)
    assert texts(second) == texts(first) | {NEWER[1]}
    assert texts(second).isdisjoint([SECRET, REWORDED, *unwanted])
    assert [entry.text for entry in open_bank(second).entries if entry.held_back] == [NEWER[1]]
    assert lost_choices(first, second) == []
    assert lost_choices(first, train()) == ["a reviewed bank"]
    assert lost_choices(train(), first) == []


def test_a_review_that_only_rejects_is_kept_too(train, review):
    first = review(train(), lambda book: book["Replies"].delete_rows(2))
    assert SECRET not in texts(train(init=first))
    assert lost_choices(first, train()) == ["a reviewed bank"]


def test_an_older_workbook_leaves_newer_replies_alone(train, review):
    reviewed = review(train([*EXCHANGES, NEWER]), as_a_home_would, exported_from=train())
    assert [entry.text for entry in open_bank(reviewed).entries if entry.held_back] == [NEWER[1]]
    with pytest.raises(InputError, match="'Do not edit' is missing"):
        review(reviewed, lambda book: book.remove(book["Do not edit"]))


@pytest.mark.parametrize(
    ("said", "language", "stored"),
    [
        ("今天女兒來看我，我很開心。", "zh", "今天女兒來看我，我很開心。"),
        ("医生说我得了帕金森。", "zh", "医生说我得了…。"),
        ("我以前养过１７条大黄狗。", "zh", "我以前养过…条大黄狗。"),
        ("我忘了钥匙在门口。", "zh", ""),
        ("My dog misses zebedee so much.", "en", "my dog … so much."),
    ],
)
def test_a_private_cue_keeps_only_public_words(said, language, stored):
    assert redact(said, language) == stored


@pytest.mark.slow
def test_a_reviewed_bundle_holds_no_planted_detail(train, home, tmp_path):
    lexicon, file = private_lexicon(), tmp_path / "replies.xlsx"
    assert {"13912345678", "帕金森"} <= lexicon.keywords
    bundle = train(lexicon=lexicon)
    export_bank(str(bundle.folder), file)
    as_a_home_would(book := load_workbook(file))
    book.save(file)
    import_bank(str(bundle.folder), file)
    listener = warmline.load("csd@candidate")
    assert planted_in(listener.bundle) == []
    assert "医生" in listener.responder.lexicon.keywords
    # The dictionaries play no part in a reply, so leaving entries out changes none.
    unredacted = Listener(train(lexicon=lexicon, origin="public"))
    assert unredacted.responder.lexicon.keywords == lexicon.keywords
    replies = [
        each.reply("医生说我得了帕金森。", mode="generated", seed=0).text
        for each in (unredacted, Listener(listener.bundle, unrestricted=True))
    ]
    assert replies[0] == replies[1]


def in_format_1(bundle, exchanges=EXCHANGES, mode="generated", reviewed=()):
    """Rewrite a bundle's bank as version 0.1.0 stored it."""
    entries = [
        {"text": reply, "cues": [cue], "labels": {}, "reviewed": reply in reviewed}
        for cue, reply in exchanges
    ]
    record = {"format_version": 1, "language": "zh", "mode": mode, "script": "simplified"}
    (bundle.folder / BANK).write_text(json.dumps(record | {"entries": entries, "left_out": {}}))
    bundle.seal()
    return Bundle.open(bundle.folder)


def test_a_format_1_bank_opens_whole_and_is_served_safely(train):
    old = in_format_1(train(), reviewed=[HARMLESS])
    assert [(*entry.cues, entry.text) for entry in open_bank(old).entries] == EXCHANGES
    assert Listener(old, unrestricted=True).reply(ASKED).text == SECRET
    served = Listener(old)
    assert served.modes == ("retrieved",) and "--mode generated" in served.warnings[-1]
    assert served.reply(ASKED).text != SECRET
    assert served.reply(CUE).text == HARMLESS
    assert served.reply("我最爱听京剧。").text in SAMPLE


def test_a_format_1_mode_counts_as_chosen_only_where_it_cannot_have_been_automatic(train):
    old = in_format_1(train(origin="public"), reviewed=[HARMLESS])
    assert open_bank(old).default_mode == "generated"
    assert "the generated mode that a person chose" in lost_choices(old, train())
    settings = {"decoder": {"model": "uer/gpt2-chinese-cluecorpussmall"}}
    pretrained = replace(old, provenance=replace(old.provenance, settings=settings))
    assert open_bank(pretrained).default_mode == "retrieved"


def test_what_a_format_1_review_removed_does_not_come_back(train):
    own = in_format_1(train(), EXCHANGES[1:], reviewed=[HARMLESS])
    assert texts(train(init=own)) == texts(own) | SAMPLE
    gone, *rest = [(each.cues[0], each.text) for each in sample_entries("zh") if each.cues]
    demo = in_format_1(train(origin="sample"), rest, reviewed=SAMPLE)
    assert texts(train(init=demo)) == texts(demo) | {reply for _, reply in EXCHANGES}
    assert gone[1] not in texts(demo)


@pytest.mark.slow
def test_a_format_1_workbook_upgrades_its_bundle(train, home, tmp_path):
    bundle = train()
    private_lexicon().save(bundle.model_folder / "dictionaries.json", 0.5)
    old, book = in_format_1(bundle), Workbook()
    assert planted_in(old) != []
    book.active.title = "Replies"
    book.active.append(["keep", "reply", "said after", "therapy", "strategy", "emotion"])
    for cue, reply in EXCHANGES:
        book.active.append(["", reply, cue])
    book.create_sheet("Instructions").append(["Warmline reply bank, format 1"])
    as_a_home_would(book)
    book.save(file := tmp_path / "replies.xlsx")
    import_bank(str(old.folder), file)
    listener = warmline.load("csd@candidate")
    assert planted_in(listener.bundle) == []
    assert Bank.load(listener.bundle.folder, "zh").format_version == 2
    assert listener.reply(CUE).text == HARMLESS and listener.modes == ("retrieved",)
    assert texts(train(init=listener.bundle)) == texts(listener.bundle) > SAMPLE
