import json

import pytest
from openpyxl import load_workbook
from typer.testing import CliRunner

import warmline
from corpora.conversation import Conversation, LabelScheme
from corpora.errors import InputError
from tests.tiny_csd import CONVERSATIONS
from warmline.listener.bank import BANK_FILE, Bank, BankEntry
from warmline.listener.bank_building import build_bank
from warmline.listener.bank_workbook import read_review, review_workbook
from warmline.listener.reply import as_turns
from warmline_cli.main import app


def bank_of(folder, language, *exchanges):
    conversations = [Conversation("", as_turns([*pair, "."])[:2]) for pair in exchanges]
    build_bank(conversations, language, "public").save(folder)
    return Bank.load(folder, language)


def run(*arguments, **options):
    done = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False, **options)
    assert done.exit_code == 0, done.output
    return done


def test_details_are_left_out_of_replies_and_cues(tmp_path):
    bank = bank_of(
        tmp_path,
        "zh",
        ("我孙子叫豆豆。", "真可爱。"),
        ("他会走路了。", "真可爱。"),
        ("他来了。", "豆豆长高了吗？"),
        ("我头疼。", "吃两片止痛药。"),
    )
    assert [(entry.text, entry.cues) for entry in bank.entries] == [("真可爱。", ["他会走路了。"])]
    assert (bank.default_mode, bank.left_out) == ("retrieved", {"personal": 1, "dose": 1})


def test_english_names_are_learnt_from_their_capitals(tmp_path):
    bank = bank_of(
        tmp_path,
        "en",
        ("I saw Edith on Monday.", "how is edith?"),
        ("I am tired.", "Margaret, do sit down."),
        ("It rained.", "Well, was Monday better?"),
    )
    assert [entry.text for entry in bank.entries] == ["Well, was Monday better?"]


@pytest.mark.parametrize("imported", [True, False])
def test_an_earlier_bank_is_continued_only_if_it_was_reviewed(imported):
    entry = BankEntry("您慢慢说。", origin="public")
    bank = build_bank(CONVERSATIONS, "zh", "public", Bank("zh", entries=[entry], imported=imported))
    assert (entry in bank.entries) == imported


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"format_version": 9}', "newer")])
def test_an_unreadable_bank(tmp_path, text, cause):
    (tmp_path / BANK_FILE).write_text(text)
    with pytest.raises(InputError, match=cause):
        Bank.load(tmp_path, "zh")


def test_a_workbook_keeps_text_as_text(tmp_path):
    entries = [
        BankEntry("=SUM(A1) is fine", ["one\x07", "_x0041_"], {"emotion": "sad"}, reviewed=True),
        BankEntry("真好。", [], {"therapy": "None", "strategy": "Others", "emotion": "Like"}),
    ]
    (file := tmp_path / "bank.xlsx").write_bytes(review_workbook(entries, LabelScheme()))
    assert load_workbook(file).active["B2"].data_type == "s"
    assert read_review(file, LabelScheme()).entries == entries


def test_every_bad_row_is_named(tmp_path):
    (file := tmp_path / "bank.xlsx").write_bytes(review_workbook([], LabelScheme()))
    book = load_workbook(file)
    for row in (
        ["maybe", "好。"],
        ["yes", "王奶奶好。"],
        ["", "吃10毫克。"],
        ["", "好", "", "Hug"],
    ):
        book.active.append(row)
    book.save(file)
    with pytest.raises(InputError, match=r"(?s)row 2: keep.*row 3.*name.*row 4.*dose.*row 5.*Hug"):
        read_review(file, LabelScheme())
    file.write_text("keep,reply")
    with pytest.raises(InputError, match=r"not \.xlsx"):
        read_review(file, LabelScheme())


@pytest.mark.slow
def test_a_reviewed_bank_becomes_a_new_version(public_bundle, home, tmp_path):
    from warmline.tracking.registry import Registry

    file = tmp_path / "bank.xlsx"
    assert (
        json.loads(run("bank", "export", public_bundle.folder, file, "--json").stdout)["replies"]
        == 7
    )
    with pytest.raises(InputError, match="exists"):
        run("bank", "export", public_bundle.folder, file)
    with pytest.raises(InputError, match="keeps no replies"):
        run("bank", "import", public_bundle.folder, file, "--reviewed-only")
    assert (
        "7 replies from a public corpus" in run("bank", "import", public_bundle.folder, file).stderr
    )
    registry = Registry()
    registry.set_alias(registry.find("csd", number=1), "champion")

    book = load_workbook(file)
    for keep, reply, *_ in book.active.iter_rows(min_row=2):
        keep.value = "no" if "馅" in reply.value else "yes"
    book.active.append(["是", "饺子真好吃。", "我最爱吃饺子。"])
    book.save(file)
    run("bank", "import", "csd", file)
    run("bank", "import", "csd/1", file, "--mode", "generated")

    assert [version.aliases for version in registry.versions("csd")] == [
        (),
        ("champion",),
        ("candidate",),
    ]
    listener = warmline.load("csd")
    assert listener.warnings == []
    assert listener.reply("我最爱吃饺子。").text == "饺子真好吃。"
    assert warmline.load("csd@candidate").default_mode == "generated"
    card = (listener.bundle.folder / "README.md").read_text(encoding="utf-8")
    for words in ("imported into csd/1", "not a medical device", "crisis", "will miss things"):
        assert words in card


def test_chat_opens_on_a_theme_and_shows_alerts(public_bundle):
    done = run(
        "chat", public_bundle.folder, "--theme=food", "--json", input="我爱吃饺子\n\n我摔倒了\n"
    )
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply["mode"] for reply in replies] == ["fixed", "retrieved", "fixed"]
    assert done.stderr.count("warning:") == 1 and "alert: medical" in done.stderr


def test_chat_compares_the_modes(public_bundle):
    done = run(
        "chat", public_bundle.folder, "--compare", "--seed=0", input="我最爱吃饺子。\n[bold]量子\n"
    )
    assert done.stdout.count("什么馅的最香？") >= 2
    assert "[bold]量子" in done.stdout and "(fixed)" in done.stdout
