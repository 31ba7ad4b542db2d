"""A care home's rounds of training and review, on invented conversations with planted details."""

import json
import shutil
from dataclasses import replace
from functools import cache

import pytest
from openpyxl import Workbook, load_workbook

import warmline
from corpora.conversation import Conversation
from corpora.errors import InputError
from warmline.bundle.bundle import Bundle
from warmline.knowledge.jiagu_analyser import JiaguAnalyser, build_lexicon
from warmline.listener import bank_building, bank_migration
from warmline.listener.bank import BANK_FILE, Bank, reply_hash
from warmline.listener.bank_building import sample_entries
from warmline.listener.bank_migration import open_bank, upgraded_bank
from warmline.listener.bank_workbook import read_review, review_workbook
from warmline.listener.bundling import add_retrieval, copy_with_bank
from warmline.listener.checks import ReplyChecker
from warmline.listener.listener import Listener
from warmline.listener.redaction import redact
from warmline.listener.reply import Prompt, as_turns
from warmline.listener.review import apply_review, lost_review_decisions
from warmline_cli.bank_commands import export_bank
from warmline_cli.chat_command import chat

PASSBOOK_QUESTION, SECRET = "我的存折放哪儿了？", "您的存折在衣柜的棉袄里，密码是孙子的生日。"
CUE, HARMLESS = "我以前养过一条大黄狗。", "那条大黄狗一定很听话吧？"
REWORDED = "拴住下回还会来的。"  # No filter takes this for a name.
EXCHANGES = [
    (PASSBOOK_QUESTION, SECRET),
    (CUE, HARMLESS),
    ("医生说我得了帕金森。", "这消息让人心里发沉吧。"),
    ("拴住昨天来看我了。", REWORDED),
    ("我的存折藏在棉袄里。", "好的，这事咱们不外传。"),
    ("太好了，王秀英的电话是13912345678。", "那您随时都能找到人了。"),
]
PLANTED = ("存折", "棉袄里", "孙子的生日", "帕金森", "拴住", "秀英", "13912345678")
NEWER = ("我年轻时开过拖拉机。", "开拖拉机可真神气呀。")
# Every round writes and reads the sample's sheet, so a part of the sample keeps them quick.
ENTRIES = [
    e for n, e in enumerate(sample_entries("zh")) if n % 50 == 0 or {*"狗剧"} & {*"".join(e.cues)}
]
SAMPLE = {entry.text for entry in ENTRIES}
UNWANTED = {entry.text for entry in ENTRIES[:2]}


@pytest.fixture(scope="module", autouse=True)
def _small_sample():
    hashes = {reply_hash(e.text): reply_hash(" ".join(e.cues)) for e in ENTRIES}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bank_building, "sample_entries", lambda _: ENTRIES)
        patch.setattr(bank_migration, "_format_1_sample", lambda _: hashes)
        yield


@pytest.fixture(scope="module")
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
        bundle = replace(bundle, provenance=add_retrieval(bundle, conversations, init))
        bundle.write_manifest()
        return bundle

    return run


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    """Copies a bundle as `warmline bank import` does, after ``edit`` has changed its workbook."""

    def run(bundle, edit, reviewed_only=False, exported_from=None):
        scratch = tmp_path_factory.mktemp("reviewed")
        file = scratch / "replies.xlsx"
        file.write_bytes(
            review_workbook(upgraded_bank(exported_from or bundle).entries, bundle.labels)
        )
        edit(book := load_workbook(file))
        book.save(file)
        bank = apply_review(upgraded_bank(bundle), read_review(file, bundle.labels), reviewed_only)
        return copy_with_bank(bundle, bank, scratch / "csd", "csd/1")

    return run


@pytest.fixture(scope="module")
def unreviewed(train):
    return train()


@pytest.fixture(scope="module")
def reviewed(train, review):
    """A model with real dictionaries, whose reviewer also rejected two of the sample's replies."""

    def edit(book):
        as_a_home_would(book)
        book["Sample replies"]["A2"] = "no"
        book["Sample replies"].delete_rows(3)

    return review(train(lexicon=private_lexicon()), edit, reviewed_only=True)


def generating(bundle, folder):
    """Copy a bundle as `warmline bank import --mode generated` does."""
    bank = replace(open_bank(bundle), mode="generated", mode_chosen=True, imported=True)
    return copy_with_bank(bundle, bank, folder, "csd/1")


def as_a_home_would(book):
    for keep, reply, *_ in book["Replies"].iter_rows(min_row=2):
        keep.value = "no" if reply.value == SECRET else "yes"
        reply.value = "她下回还会来的。" if reply.value == REWORDED else reply.value


def texts(bundle):
    return {entry.text for entry in open_bank(bundle).entries}


def planted_in(bundle):
    files = [file.read_bytes() for file in bundle.folder.rglob("*") if file.is_file()]
    return [detail for detail in PLANTED if any(detail.encode() in data for data in files)]


@cache
def private_lexicon():
    return build_lexicon(JiaguAnalyser()([text for pair in EXCHANGES for text in pair]))


def held_back(bundle):
    return [entry.text for entry in open_bank(bundle).entries if entry.held_back]


def test_an_unreviewed_private_reply_is_not_served(unreviewed):
    served = Listener(unreviewed)
    assert served.reply("我的存折在衣柜的棉袄里吗").text != SECRET
    assert served.reply(CUE).text in SAMPLE
    assert "6 of your own replies" in served.warnings[0]
    assert Listener(unreviewed, unrestricted=True).reply(CUE).text == HARMLESS


@pytest.mark.slow
def test_a_private_reply_is_served_once_it_is_kept(reviewed):
    served = Listener(reviewed)
    assert (served.reply(CUE).text, served.warnings) == (HARMLESS, [])


@pytest.mark.slow
def test_every_way_in_but_chat_holds_private_replies_back(unreviewed, capsys):
    from warmline.tracking.pyfunc import _load_pyfunc

    folder = str(unreviewed.folder)
    assert warmline.load(folder).reply(CUE).text in SAMPLE
    assert _load_pyfunc(folder).predict(CUE)[0]["reply"] in SAMPLE
    chat(folder, CUE)
    chat(folder, CUE, as_served=True)
    unrestricted, served = capsys.readouterr().out.split()
    assert unrestricted == HARMLESS and served in SAMPLE


@pytest.mark.parametrize(
    ("reply", "language"),
    [
        ("秀英阿姨，今天天气真好。", "zh"),
        ("刚才凤姐来过。", "zh"),
        ("您住208房3床。", "zh"),
        ("您有糖尿病，少吃点甜的。", "zh"),
        ("帕金森让您的手发抖了吧？", "zh"),
        ("刚才某某来过。", "zh"),
        ("Is the arthritis bad today?", "en"),
        ("How is [name] getting on?", "en"),
    ],
)
def test_a_private_bank_holds_no_detail_diagnosis_or_placeholder(reply, language):
    conversations = [Conversation("", as_turns([CUE, reply, "."])[:2])]
    assert bank_building.build_bank(conversations, language, "private").left_out == {"personal": 1}


@pytest.mark.parametrize("reply", ["某某来过了吗？", "某阿姨真好。", "Hello, [ name ] !"])
def test_a_generated_placeholder_is_never_said(reply):
    assert ReplyChecker(as_turns("你好")).failed_check(reply) == "personal"


def test_a_request_cannot_ask_for_a_private_generator(unreviewed, tmp_path):
    served = Listener(unreviewed)
    assert served.modes == ("retrieved",)
    with pytest.raises(InputError, match="private conversations"):
        served.check(Prompt(as_turns(PASSBOOK_QUESTION), mode="generated"))
    assert served.reply("我摔倒了", mode="generated").alert == "medical"
    chosen = Listener(generating(unreviewed, tmp_path / "csd"))
    assert chosen.reply("我最爱吃饺子。", temperature=0).mode == "generated"


@pytest.mark.parametrize(("origin", "mode"), [("public", "retrieved"), ("private", "generated")])
def test_choosing_a_public_generator_does_not_choose_a_private_one(train, tmp_path, origin, mode):
    init = generating(train([NEWER], origin=origin), tmp_path / "csd")
    assert open_bank(train(init=init)).default_mode == mode


@pytest.mark.slow
def test_the_sample_stays_beside_a_homes_replies_and_needs_no_review(
    unreviewed, reviewed, tmp_path
):
    assert texts(unreviewed) == SAMPLE | {reply for _, reply in EXCHANGES}
    export_bank(str(unreviewed.folder), tmp_path / "replies.xlsx")
    sheet = load_workbook(tmp_path / "replies.xlsx", read_only=True).active
    assert sheet.max_row == 1 + len(EXCHANGES)
    assert texts(reviewed) > SAMPLE - UNWANTED


@pytest.mark.slow
def test_a_later_round_adds_new_replies_and_brings_back_no_rejected_one(
    train, unreviewed, reviewed
):
    second = train([*EXCHANGES, NEWER, ("存折呢", SECRET.replace("。", "！"))], init=reviewed)
    assert texts(second) == texts(reviewed) | {NEWER[1]}
    assert texts(second).isdisjoint([SECRET, REWORDED, *UNWANTED])
    assert held_back(second) == [NEWER[1]]
    assert lost_review_decisions(reviewed, second) == []
    assert lost_review_decisions(reviewed, unreviewed) == ["a reviewed bank"]
    assert lost_review_decisions(unreviewed, reviewed) == []


@pytest.mark.slow
def test_deleting_a_row_rejects_its_reply_and_deleting_a_sheet_does_not(train, unreviewed, review):
    def edit(book):
        book["Replies"].delete_rows(2)
        book.remove(book["Sample replies"])

    first = review(unreviewed, edit)
    assert texts(first) == texts(train(init=first)) == texts(unreviewed) - {SECRET}
    assert lost_review_decisions(first, unreviewed) == ["a reviewed bank"]


@pytest.mark.slow
def test_an_older_workbook_leaves_newer_replies_alone(train, unreviewed, review):
    newer = train([*EXCHANGES, NEWER])
    assert held_back(review(newer, as_a_home_would, exported_from=unreviewed)) == [NEWER[1]]


def test_a_workbook_without_its_index_is_refused(train, review):
    with pytest.raises(InputError, match="'Do not edit' is missing"):
        review(train(origin="public"), lambda book: book.remove(book["Do not edit"]))


@pytest.mark.parametrize(
    ("said", "language", "stored"),
    [
        ("今天女兒來看我，我很開心。", "zh", "今天女兒來看我，我很開心。"),
        ("医生说我得了帕金森。", "zh", ""),
        ("医生说我得了痄腮。", "zh", "医生说我得了…。"),
        ("我以前养过１７条大黄狗。", "zh", "我以前养过…条大黄狗。"),
        ("我忘了钥匙在门口。", "zh", ""),
        ("My dog misses zebedee so much.", "en", "my dog … so much."),
    ],
)
def test_a_private_cue_keeps_only_public_words(said, language, stored):
    assert redact(said, language) == stored


@pytest.mark.slow
def test_a_reviewed_bundle_holds_no_planted_detail(train, reviewed):
    lexicon, redacted = private_lexicon(), Listener(reviewed, unrestricted=True)
    assert {"13912345678", "帕金森"} <= lexicon.keywords
    assert planted_in(reviewed) == []
    assert "医生" in redacted.responder.lexicon.keywords
    # The dictionaries play no part in a reply, so leaving entries out changes none.
    unredacted = Listener(train(lexicon=lexicon, origin="public"))
    assert unredacted.responder.lexicon.keywords == lexicon.keywords
    replies = [
        listener.reply("医生说我得了帕金森。", mode="generated", seed=0).text
        for listener in (unredacted, redacted)
    ]
    assert replies[0] == replies[1]


def in_format_1(bundle, exchanges=EXCHANGES, mode="generated", reviewed=()):
    """Rewrite a bundle's bank as version 0.1.0 stored it."""
    entries = [
        {"text": reply, "cues": [cue], "labels": {}, "reviewed": reply in reviewed}
        for cue, reply in exchanges
    ]
    record = {"format_version": 1, "language": "zh", "mode": mode, "script": "simplified"}
    (bundle.folder / BANK_FILE).write_text(
        json.dumps(record | {"entries": entries, "left_out": {}})
    )
    bundle.write_manifest()
    return Bundle.open(bundle.folder)


@pytest.mark.slow
def test_a_format_1_bank_opens_whole_and_is_served_safely(train):
    old = in_format_1(train(), reviewed=[HARMLESS])
    assert [(*entry.cues, entry.text) for entry in open_bank(old).entries] == EXCHANGES
    asked = ["我孙子来了。", "真好。", PASSBOOK_QUESTION]
    assert Listener(old, unrestricted=True).reply(asked).text == SECRET
    served = Listener(old)
    assert served.modes == ("retrieved",) and "--mode generated" in served.warnings[-1]
    assert served.reply(PASSBOOK_QUESTION).text != SECRET
    assert served.reply(CUE).text == HARMLESS
    assert served.reply("我最爱听京剧。").text in SAMPLE


def test_a_format_1_mode_counts_as_chosen_only_where_it_cannot_have_been_automatic(train):
    old = in_format_1(train(origin="public"), reviewed=[HARMLESS])
    assert open_bank(old).default_mode == "generated"
    assert "the generated mode that a person chose" in lost_review_decisions(old, train())
    settings = {"decoder": {"model": "uer/gpt2-chinese-cluecorpussmall"}}
    pretrained = replace(old, provenance=replace(old.provenance, settings=settings))
    assert open_bank(pretrained).default_mode == "retrieved"


def test_what_a_format_1_review_removed_does_not_come_back(train):
    own = in_format_1(train(), EXCHANGES[1:], reviewed=[HARMLESS])
    assert texts(train(init=own)) == texts(own) | SAMPLE
    gone, *rest = [(entry.cues[0], entry.text) for entry in ENTRIES if entry.cues]
    demo = in_format_1(train(origin="sample"), rest, reviewed=SAMPLE)
    assert texts(train(init=demo)) == texts(demo) | {reply for _, reply in EXCHANGES}
    assert gone[1] not in texts(demo)


@pytest.mark.slow
def test_a_format_1_workbook_upgrades_its_bundle(train, tmp_path):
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
    bank = apply_review(upgraded_bank(old), read_review(file, old.labels))
    listener = Listener(copy_with_bank(old, bank, tmp_path / "csd", "csd/1"))
    assert planted_in(listener.bundle) == []
    assert Bank.load(listener.bundle.folder, "zh").format_version == 2
    assert listener.reply(CUE).text == HARMLESS and listener.modes == ("retrieved",)
    assert texts(train(init=listener.bundle)) == texts(listener.bundle) > SAMPLE
