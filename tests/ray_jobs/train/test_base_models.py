"""Base models that a job could not train are refused by its dry run."""

import json
import shutil

import pytest

from corpora.errors import InputError
from models.comet.config import RANDOM_T5
from models.comet.network import Seq2Seq
from ray_jobs.data.corpus import read_corpus
from ray_jobs.options import CometOptions, CsdOptions, DcksOptions, ReproduceOptions
from ray_jobs.prepare import prepare_dcks
from ray_jobs.reproduce import reproduce
from ray_jobs.train_comet import train_comet
from ray_jobs.train_csd import plan_csd, train_csd
from ray_jobs.train_dcks import train_dcks
from tests import stand_ins
from tests.tiny_dcks import TEXTS

PLACES = {
    "csd encoder": (train_csd, CsdOptions, "encoder.model"),
    "csd decoder": (train_csd, CsdOptions, "decoder.model"),
    "dcks": (train_dcks, DcksOptions, "model"),
    "knowledge": (train_dcks, DcksOptions, "knowledge.model"),
    "prepared knowledge": (prepare_dcks, DcksOptions, "knowledge.model"),
    "comet": (train_comet, CometOptions, "model"),
}


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    root = tmp_path_factory.mktemp("models")
    stand_ins.chinese_bert(root / "bert")
    stand_ins.chinese_gpt2(root / "gpt2")
    stand_ins.comet_bart(root / "bart")
    Seq2Seq.from_name(RANDOM_T5, TEXTS).save(root / "t5")
    return root


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    return tmp_path / "hub"


def dry_run(place, model):
    job, options, setting = PLACES[place]
    assignments = [f"{setting}={model}"]
    if place == "dcks":
        assignments += ["knowledge.layers=1", "decoder_layers=0"]  # the stand-in has one layer
    return job(options(preset="cpu", limit=2, dry_run=True, assignments=assignments))


@pytest.mark.parametrize(
    ("place", "fit", "unfit", "complaint"),
    [
        ("csd encoder", "bert", "gpt2", "must be a BERT"),
        ("csd decoder", "gpt2", "t5", "must be a causal language model"),
        ("dcks", "bart", "t5", "must be a BART"),
        ("knowledge", "t5", "gpt2", "not a sequence-to-sequence model"),
        ("prepared knowledge", "bart", "bert", "not a sequence-to-sequence model"),
        ("comet", "t5", "bert", "not a sequence-to-sequence model"),
    ],
)
def test_another_kind_of_model_or_one_without_a_vocabulary_is_refused(
    folders, tmp_path, place, fit, unfit, complaint
):
    assert dry_run(place, folders / fit)
    with pytest.raises(InputError, match=complaint):
        dry_run(place, folders / unfit)
    vocabularies = shutil.ignore_patterns("vocab.*", "tokenizer.json")
    with pytest.raises(InputError, match="no vocabulary"):
        dry_run(place, shutil.copytree(folders / fit, tmp_path / "bare", ignore=vocabularies))
    with pytest.raises(InputError, match="is not a folder"):
        dry_run(place, tmp_path / "misspelt")


def test_a_hub_model_is_checked_without_its_weights(folders, hub):
    weights = shutil.ignore_patterns("*.safetensors")
    entry = stand_ins.cache_entry(hub, "someone/t5")
    shutil.copytree(folders / "t5", entry, ignore=weights, dirs_exist_ok=True)
    with pytest.raises(InputError, match="someone/t5 is a t5"):
        dry_run("dcks", "someone/t5")
    assert dry_run("dcks", "someone/out-of-reach")


def test_a_vocabulary_of_another_kind_or_size_and_a_damaged_config_are_refused(folders, tmp_path):
    folder = shutil.copytree(folders / "gpt2", tmp_path / "gpt2")
    with (folder / "vocab.txt").open("a", encoding="utf-8") as file:
        file.write("龘\n")
    with pytest.raises(InputError, match="is another model's"):
        dry_run("csd decoder", folder)
    (folder / "vocab.txt").unlink()
    for name in ("vocab.json", "merges.txt"):
        shutil.copy(folders / "bart" / name, folder)
    with pytest.raises(InputError, match="no vocabulary for a BertTokenizer"):
        dry_run("csd decoder", folder)
    (folder / "config.json").write_text(json.dumps({"model_type": "gpt2"})[:-1])
    with pytest.raises(InputError, match="cannot be read"):
        dry_run("csd decoder", folder)


def test_a_tables_dry_run_checks_each_rows_folder(folders, tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(folders / "gpt2", "GPT2-chitchat", ignore=shutil.ignore_patterns("vocab.txt"))
    options = ReproduceOptions(preset="tiny", limit=4, dry_run=True)
    with pytest.raises(InputError, match="no vocabulary"):
        reproduce("csd-decoders", options)


def test_the_default_gpt2_is_taken_where_the_hub_has_it(hub):
    stand_ins.chinese_bert(stand_ins.cache_entry(hub, stand_ins.BERT))
    stand_ins.chinese_gpt2(stand_ins.cache_entry(hub, stand_ins.DISTIL_GPT2))
    options = CsdOptions(preset="cpu", limit=2)
    provenance = plan_csd(options, read_corpus("csd", options)).provenance
    assert (
        provenance.base_models["decoder.model"] == stand_ins.DISTIL_GPT2
        and not provenance.substitutes
    )


def chat_plan(**options):
    options = CsdOptions(preset="chat", limit=2, **options)
    return plan_csd(options, read_corpus("csd", options))


def test_a_base_without_a_chat_template_is_refused(folders):
    with pytest.raises(InputError, match=r"no chat template\. Give --base a chat"):
        chat_plan(base=str(folders / "gpt2"), dry_run=True)


def test_a_base_too_large_for_memory_is_refused_by_its_config(tmp_path):
    base = stand_ins.qwen(tmp_path / "huge", hidden_size=2**19, intermediate_size=2**21)
    with pytest.raises(InputError, match=r"GiB for each worker.*Give --base a smaller model"):
        chat_plan(base=str(base), dry_run=True)


@pytest.mark.parametrize("available", [stand_ins.QWEN, "ibm-granite/granite-4.0-350m"])
def test_the_chat_preset_takes_qwen_or_else_its_substitute(hub, available):
    stand_ins.chinese_bert(stand_ins.cache_entry(hub, stand_ins.BERT))
    stand_ins.qwen(stand_ins.cache_entry(hub, available))
    provenance = chat_plan().provenance
    assert provenance.base_models["decoder.model"] == available
    assert bool(provenance.substitutes) == (available != stand_ins.QWEN)
