"""What the DCKS and COMET jobs settle, or refuse, before Ray starts."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from corpora.errors import InputError
from models.comet.config import RANDOM_T5
from models.comet.network import Seq2Seq, TrainedComet
from models.dcks.exchanges import exchanges
from models.knowledge import PROMPTS, QuerySettings
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.data.corpus import read_corpus
from ray_jobs.data.knowledge import cache_key
from ray_jobs.data.triples import read_triples
from ray_jobs.evaluate.comet_scoring import Query, read_published, tail_scores
from ray_jobs.options import CometOptions, DataOptions, DcksOptions
from ray_jobs.train import knowledge_source
from ray_jobs.train.knowledge_source import choose_knowledge_model, with_knowledge_setting
from ray_jobs.train.plan import plan_job
from ray_jobs.train_comet import train_comet
from ray_jobs.train_dcks import plan_dcks, prepare_dcks_data, train_dcks
from tests.tiny_dcks import TEXTS, dcks_bundle
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.knowledge import backends
from warmline.knowledge.engine import KnowledgeEngine
from warmline.tracking.registry import CHAMPION, Registry
from warmline.tracking.run import Run


@pytest.fixture
def small(tmp_path, home, monkeypatch):
    """A small model's folder, on a machine whose hub refuses everything."""
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "empty"))
    Seq2Seq.from_name(RANDOM_T5, TEXTS).save(tmp_path / "small")
    return str(tmp_path / "small")


def chosen(knowledge=None, *assignments, init=None, gpu=False):
    options = DcksOptions(
        preset="cpu", limit=2, assignments=assignments, init=init, knowledge=knowledge, dry_run=True
    )
    corpus = read_corpus("dcks", options)
    plan = plan_job("dcks", with_knowledge_setting(options), corpus)
    plan = choose_knowledge_model(replace(plan, placement=WorkerPlacement(1, 1, gpu)), corpus)
    return plan.provenance, plan.knowledge


def comet_bundle(folder, small):
    model = TrainedComet(Seq2Seq.from_name(small), PROMPTS["comet"], QuerySettings())
    provenance = Provenance(base_models={"model": "small"}, licences=["CC BY"])
    return Bundle.write(folder, FAMILIES["comet"], provenance, lambda at: model.save(at / "model"))


@pytest.mark.slow
def test_the_published_comet_gives_way_to_ours_and_ours_to_the_last_resort(
    small, tmp_path, monkeypatch
):
    monkeypatch.setattr(knowledge_source, "LAST_RESORT", small)
    provenance, _ = chosen()
    assert provenance.substitutes["knowledge.model"].startswith(
        f"{small}, prompted, in place of mis"
    )

    registry = Registry()
    with Run("test", {}) as run:
        registry.set_alias(registry.register(comet_bundle(tmp_path / "ours", small), run), CHAMPION)
    provenance, _ = chosen()
    assert provenance.substitutes["knowledge.model"].startswith("our own comet/1, in place of")
    assert provenance.base_models["knowledge.model"] == provenance.settings["knowledge"]["model"]
    assert not chosen("comet@champion")[0].substitutes


def test_a_named_model_is_never_substituted(small):
    with pytest.raises(InputError, match="did not download"):
        chosen("someone/else")


def test_each_source_is_asked_in_its_own_way(small, tmp_path):
    assert chosen(small)[1].record["prompts"] == PROMPTS["questions"]
    assert chosen(small, "knowledge.prompt=comet")[1].record["prompts"]["xWant"] == "xWant [GEN]"
    provenance, engine = chosen(str(comet_bundle(tmp_path / "ours", small).folder))
    assert engine.record["prompts"] == PROMPTS["comet"] and "CC BY" in provenance.licences
    assert chosen(None, "knowledge.enabled=false")[1] is None


def test_a_changed_knowledge_setting_invalidates_the_cache_and_no_other_does(small):
    def key(*assignments, device="cpu"):
        return cache_key(chosen(small, *assignments)[1], device)

    assert key() == key("emotion.gamma=2", "knowledge.encoders=5")
    changed = key("knowledge.query.beams=3"), key("knowledge.prompt=comet"), key(device="cuda")
    assert key() not in changed


def test_init_keeps_its_knowledge_unless_another_is_named(small, tmp_path):
    first = dcks_bundle(tmp_path / "dcks")
    init = str(first.folder)
    assert chosen(init=init)[1].folder.is_relative_to(first.folder.resolve())
    assert chosen(small, init=init)[0].base_models["knowledge.model"] == small
    with pytest.raises(InputError, match="only together with --knowledge"):
        chosen(None, "knowledge.query.beams=2", init=init)
    with pytest.raises(InputError, match="is a dcks model, and not a comet"):
        chosen(init)


def test_a_bundle_trained_on_a_gpu_leaves_the_engine_to_the_machine_that_loads_it(
    small, tmp_path, monkeypatch
):
    monkeypatch.setattr(backends, "ctranslate2_has_cuda", lambda: False)
    _, engine = chosen(small, gpu=True)
    engine.save(tmp_path / "saved")
    assert isinstance(KnowledgeEngine(tmp_path / "saved").backend, backends.CTranslate2Backend)
    # This machine has no GPU to move the model to.
    monkeypatch.setattr("torch.nn.Module.to", lambda module, *_, **__: module)
    on_gpu = KnowledgeEngine(tmp_path / "saved", "cuda")
    assert isinstance(on_gpu.backend, backends.GenerateBackend) and on_gpu.infer(TEXTS[:1])


def test_a_random_model_learns_no_token_from_private_conversations(tmp_path, home):
    said = [{"role": role, "text": "Ask Zebulon Quixley."} for role in ("speaker", "listener")]
    (tmp_path / "train.jsonl").write_text(json.dumps({"turns": said}) + "\n")
    options = DcksOptions(data=str(tmp_path / "train.jsonl"), preset="tiny")
    corpus = read_corpus("dcks", options)
    plan = plan_dcks(options.with_settings({"knowledge.enabled": False}), corpus)
    with prepare_dcks_data(plan, corpus) as make_recipe:
        recipe = make_recipe(plan.settings.model)
    assert "Quixley" not in recipe.base.tokenizer.to_str()
    plan_dcks(options, corpus)
    (tokenizer,) = home.glob("**/knowledge/*/tokenizer.json")
    assert "Quixley" not in tokenizer.read_text()


def test_dry_runs_need_no_options_and_store_nothing(small, tmp_path, home):
    odd = str(Path(small).rename(tmp_path / "a: b"))
    assert (
        train_dcks(DcksOptions(dry_run=True, knowledge=odd))["settings"]["knowledge"]["model"]
        == odd
    )
    assert all(train_comet(CometOptions(dry_run=True))["sizes"].values())
    assert not home.exists()


def test_triples_are_limited_by_hash_and_refused_when_none_can_be_learnt(tmp_path):
    few, more = (read_triples(DataOptions(limit=n)).splits["train"] for n in (5, 9))
    assert len(few) == 5 and set(few) < set(more)
    file = tmp_path / "train.tsv"
    file.write_text("PersonX eats\txAttr\thungry\nPersonX eats\txWant\tnone\n")
    with pytest.raises(InputError, match="1 train, 0 valid, 0 test"):
        read_triples(DataOptions(data=str(file)))


def test_bleu_takes_the_best_beam_and_its_second_form_ignores_none():
    queries = [Query(("a", "xWant"), ("none", "To go home.")), Query(("b", "xWant"), ("none",))]
    scores = tail_scores(queries, [["none", "to go out"], ["to rest"]])
    assert scores == {"bleu_2": 0, "bleu_2_without_none": pytest.approx(100 * (2 / 3 / 2) ** 0.5)}


def test_a_bad_line_of_published_generations_is_named(tmp_path):
    row = {"head": "a", "relation": "xWant", "tails": ["b"], "generations": ["c"]}
    file = tmp_path / "published.jsonl"
    file.write_text(f"{json.dumps(row)}\n{json.dumps(row | {'tails': 'b'})}\n")
    with pytest.raises(InputError, match="line 2"):
        read_published(file)


@pytest.mark.slow
def test_the_shared_files_give_every_listener_turn_and_query(shared_data):
    corpus = read_corpus("dcks", DataOptions(data=str(shared_data / "empatheticdialogues")))
    assert [len(exchanges(each)) for each in corpus.splits.values()] == [40_254, 5_738, 5_259]
    assert len(read_published(shared_data / "atomic/comet_bart_on_atomic2020_test.jsonl")) == 1816
