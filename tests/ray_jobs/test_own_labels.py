"""A lab's own label values, and English talk, from the options to a served reply."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch
from openpyxl import load_workbook

import warmline
from corpora.conversation import LabelScheme
from corpora.errors import InputError
from corpora.options import ReadOptions
from corpora.reading import read_conversations
from corpora.samples import sample_path
from ray_jobs.data.corpus import read_corpus
from ray_jobs.evaluate.plan import plan_evaluation
from ray_jobs.label import label
from ray_jobs.options import CsdOptions, EvaluationOptions, LabelOptions
from ray_jobs.train.register import write_bundle
from ray_jobs.train_csd import plan_csd, train_csd
from tests.tiny_csd import CONVERSATIONS, memorised, tiny_recipe, trained, without
from warmline.evaluation.metrics import summarise
from warmline.evaluation.scoring import score_conversations
from warmline.evaluation.settings import EvaluationSettings
from warmline_cli.bank_commands import export_bank, import_bank

OWN = {"strategy": ["Ask", "Tell", "Unused, so far"]}
SCHEME = LabelScheme(**OWN)
RELABELLED = [
    replace(
        c, turns=tuple(replace(t, strategy="Ask" if "？" in t.text else "Tell") for t in c.turns)
    )
    for c in CONVERSATIONS
]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    for split in ("train", "test"):
        lines = [json.dumps(each.to_dict() | {"id": split + each.id}) for each in RELABELLED]
        (folder / f"{split}.jsonl").write_text("\n".join(lines))
    return str(folder)


@pytest.fixture(scope="module")
def bundle(data):
    options = CsdOptions(data, ReadOptions(labels=OWN), preset="tiny")
    plan = plan_csd(options, read_corpus("csd", options))
    steps = {"classifier__schedule__min_steps": 30, "decoder__schedule__min_steps": 60}
    model = trained(tiny_recipe(RELABELLED, labels=plan.settings.model.labels, **steps))
    with write_bundle(plan, model, RELABELLED) as written:
        yield written


def test_a_reply_is_planned_and_steered_by_them(bundle):
    listener = warmline.load(bundle.folder)
    assert listener.reply("我最爱吃饺子。").plan["strategy"] in OWN["strategy"]
    with pytest.raises(InputError, match="choose from Ask, Tell"):
        listener.reply("我最爱吃饺子。", strategy="Question")


def test_the_plan_is_scored_against_the_reply_that_it_did_not_see(bundle):
    settings = EvaluationSettings(generate=False)
    scored = score_conversations(bundle.load_model(), RELABELLED, settings, seed=0)
    golds = [gold for each in scored for name, gold, _ in each.labels if name == "next_strategy"]
    assert golds == [c.turns[at].strategy for c in RELABELLED for at in c.reply_positions]
    assert summarise(scored, "zh")["next_strategy_accuracy"] == 100


def test_a_reviewer_relabels_a_reply_with_them_and_steering_follows(bundle, home, tmp_path):
    export_bank(str(bundle.folder), file := tmp_path / "bank.xlsx")
    book = load_workbook(file)
    assert {cell.value for cell in book["Sample replies"]["E"][1:]} == {None}
    keep, reply, *_, strategy, _ = book["Replies"][2]
    keep.value, strategy.value = "yes", "unused, so far"
    book.save(file)
    import_bank(str(bundle.folder), file)
    steered = warmline.load("csd@candidate").reply("我小时候住在海边。", strategy="Unused, so far")
    assert steered.text == reply.value


def test_the_models_own_values_need_no_option(bundle, data, tmp_path):
    model = str(bundle.folder)
    assert plan_evaluation(EvaluationOptions(data, models=[model])).corpus.labels == SCHEME
    plan = train_csd(CsdOptions(data, init=model, preset="tiny", dry_run=True))
    assert plan["settings"]["labels"]["strategy"] == OWN["strategy"]
    (talk := tmp_path / "talk.txt").write_text(
        "老人：我最爱吃饺子。\n护理员：什么馅的最香？", "utf-8"
    )
    label(LabelOptions(model=model, file=str(talk), out=tmp_path / "review.xlsx"))
    reviewed = read_conversations(tmp_path / "review.xlsx")
    assert [turn.strategy for turn in reviewed.conversations[0].turns] == ["Tell", "Ask"]


def test_a_model_is_not_scored_on_or_taught_by_other_values(csd_bundle, bundle, data):
    models = [str(bundle.folder), str(csd_bundle.folder)]
    with pytest.raises(InputError, match="strategy values are not those of csd"):
        plan_evaluation(EvaluationOptions(data, models=models))
    other = ReadOptions(labels={"strategy": ["Ask", "Tell"]})
    with pytest.raises(InputError, match=r"labels\.strategy cannot change with --teacher"):
        train_csd(CsdOptions(data, other, teacher=models[0], dry_run=True))
    with pytest.raises(InputError, match="Give them in --labels"):
        train_csd(CsdOptions(assignments=["labels.strategy=[a, b]"], preset="tiny", dry_run=True))


def test_a_bundle_that_records_no_values_has_csconvs(csd_bundle, data):
    options = CsdOptions(data, ReadOptions(labels=OWN), teacher=str(csd_bundle.folder))
    with pytest.raises(InputError, match=r"labels\.strategy cannot change"):
        train_csd(replace(options, dry_run=True))


def test_the_values_of_a_file_outrank_the_models_and_the_sample_has_neither(bundle, tmp_path):
    turns = [
        {"speaker": "usr", "text": "Hi."},
        {"speaker": "sys", "text": "Well?", "strategy": "Question"},
    ]
    record = {"problem_type": "", "situation": "", "dialog": turns}
    (file := tmp_path / "train.jsonl").write_text(json.dumps(record))
    options = CsdOptions(str(file), init=str(bundle.folder))
    assert len(read_corpus("csd", options).labels["strategy"]) == 8
    with pytest.raises(InputError, match="Give --data"):
        read_corpus("csd", replace(options, data=None))


def test_an_english_model_is_scored_on_the_english_sample(csd_bundle):
    english = replace(csd_bundle.provenance, settings={"language": "en"})
    corpus = read_corpus("csd", CsdOptions(), replace(csd_bundle, provenance=english))
    assert corpus.name.startswith("the bundled dcks sample")


def test_continuing_with_new_values_keeps_what_the_other_labels_learnt():
    init = memorised()
    recipe = tiny_recipe(RELABELLED, init, labels=SCHEME)
    assert recipe.phase_names == ["therapy", "emotion", "strategy", "decoder"]
    alone = SimpleNamespace(device=torch.device("cpu"), map=lambda work, items: work(items))
    decoder = recipe.phase("decoder", {}, alone).module
    assert decoder.planners["strategy"].out_features == 3
    token = ("label", "emotion", 2)
    old, new = (d.marks.weight[d.layout.controls.index(token)] for d in (init.decoder, decoder))
    assert torch.equal(old, new)
    unlabelled = tiny_recipe(without(RELABELLED, "strategy"), init, labels=SCHEME)
    assert unlabelled.labels == ["therapy", "emotion"]


def test_english_talk_gets_english_base_models_unless_one_is_named():
    options = CsdOptions(str(sample_path("dcks")), preset="cpu", dry_run=True)
    settings = train_csd(options)["settings"]
    assert (settings["language"], settings["decoder"]["model"]) == ("en", "distilbert/distilgpt2")
    named = train_csd(options.with_settings({"decoder.model": "random-gpt2"}))["settings"]
    assert named["decoder"]["model"] == "random-gpt2"
    assert named["encoder"]["model"] == "google-bert/bert-base-uncased"
