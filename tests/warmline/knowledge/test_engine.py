"""The knowledge engine, over small models that CTranslate2 really converts."""

import json
import pickle
import shutil

import pytest
from transformers import AutoModelForSeq2SeqLM, BartConfig, PLBartConfig

from corpora.errors import InputError
from models.comet.config import RANDOM_T5, CometConfig
from models.comet.network import Seq2Seq
from models.comet.recipe import CometRecipe
from models.knowledge import PROMPTS, RELATIONS, QuerySettings
from models.responder import Request
from models.schedule import Schedule
from tests.tiny_csd import trained
from tests.tiny_dcks import CONVERSATIONS, TEXTS, dcks_bundle, tiny_engine
from warmline.bundle.bundle import Bundle
from warmline.knowledge.backends import CTranslate2Backend, GenerateBackend
from warmline.knowledge.building import build_random_source, build_source
from warmline.knowledge.engine import RECORD, KnowledgeEngine
from warmline.knowledge.loading import load_comet

FACTS = [
    ("PersonX adopts a puppy", "xReact", "happy"),
    ("PersonX adopts a puppy", "xWant", "to play with it"),
    ("PersonX adopts a puppy", "xIntent", "none"),
    ("PersonX loses PersonX's job", "xReact", "worried"),
]


@pytest.fixture(scope="module")
def comet(tmp_path_factory):
    """The folder of a COMET that knows `FACTS` by heart."""
    schedule = Schedule(min_steps=150, learning_rate=5e-3, patience=0)
    config = CometConfig(RANDOM_T5, learn_none=True, schedule=schedule)
    folder = tmp_path_factory.mktemp("comet")
    trained(CometRecipe(config, FACTS * 2, [])).save(folder)
    return folder


def record_batches(engine):
    """The batches that reach the model from now on."""
    backend, batches = engine.backend, []

    def counting(queries, settings):
        batches.append(queries)
        return backend(queries, settings)

    counting.batch_size, engine.backend = backend.batch_size, counting
    return batches


@pytest.mark.parametrize("name", ["ctranslate2", "generate"])
@pytest.mark.slow
def test_both_engines_give_what_was_learnt_in_either_person(comet, name):
    engine = KnowledgeEngine(build_source(comet, PROMPTS["questions"], QuerySettings(engine=name)))
    puppy, job, third = engine.infer(["I adopt a puppy.", "I lose my job.", FACTS[0][0]])
    firsts = puppy["xReact"][0], puppy["xWant"][0], job["xReact"][0], third["xReact"][0]
    assert firsts == ("happy", "to play with it", "worried", "happy")


@pytest.mark.slow
def test_none_and_repeats_are_dropped_and_a_relation_may_be_left_empty(comet):
    engine = load_comet(comet)
    (beams,) = engine.generate_beams([("I adopt a puppy.", "xIntent")])
    assert beams[0] == "none" and "none" not in engine.infer(["I adopt a puppy."])[0]["xIntent"]
    engine.generate_beams = lambda queries: [
        ["Glad.", " None", "glad", "", "proud"],
        *[["none"]] * 4,
    ]
    assert list(engine.infer(["Hello"])[0].values()) == [["Glad", "proud"], [], [], [], []]


@pytest.mark.parametrize("name", ["ctranslate2", "generate"])
def test_an_utterance_gets_the_same_inferences_alone_and_in_a_batch(tmp_path, name):
    together = tiny_engine(tmp_path, engine=name, max_tokens=4)
    alone = KnowledgeEngine(together.folder)
    assert together.infer(TEXTS) == [alone.infer([text])[0] for text in TEXTS]


def test_repeats_are_asked_once_in_batches_of_one_length(tmp_path):
    engine = tiny_engine(tmp_path)
    batches = record_batches(engine)
    first = engine.infer([*TEXTS, *TEXTS, f"  {TEXTS[0]}</s>\n"])
    first[0]["xWant"].append("changed by the caller")
    assert engine.infer(TEXTS) == first[12:24] and first[-1] == first[12]
    lengths = [len(query) for batch in batches for query in batch]
    assert 1 < len(batches) < len(TEXTS) and len(lengths) == 5 * len(TEXTS)
    assert all(len({len(query) for query in batch}) == 1 for batch in batches)


def test_blank_text_is_not_asked_about_and_long_text_is_cut(tmp_path):
    engine = tiny_engine(tmp_path)
    batches = record_batches(engine)
    assert engine.infer([" \n"]) == [{name: [] for name in RELATIONS}] and not batches
    engine.infer(["a " * 1_000_000, "字" * 1_000_000])
    assert max(map(len, batches[0])) < 80


@pytest.mark.slow
def test_the_fingerprint_follows_the_weights_the_prompts_and_each_setting(comet, tmp_path):
    def fingerprint(model=comet, prompts="questions", **query):
        return KnowledgeEngine(
            build_source(model, PROMPTS[prompts], QuerySettings(**query))
        ).fingerprint

    moved = shutil.copytree(comet, tmp_path / "moved")
    assert fingerprint(moved) == fingerprint()
    model = Seq2Seq.from_name(str(comet))
    model.module.shared.weight.data[3] += 1
    model.save(moved)
    changes = [{}, {"model": moved}, {"prompts": "comet"}, {"beams": 4}, {"max_tokens": 9}]
    changes += [{"max_words": 9}, {"engine": "generate"}]
    assert len({fingerprint(**change) for change in changes}) == len(changes)


@pytest.mark.parametrize(
    ("kind", "used"), [(BartConfig, "ctranslate2"), (PLBartConfig, "generate")]
)
def test_a_bart_is_converted_and_a_model_that_cannot_be_still_works(tmp_path, kind, used):
    tokenizer = Seq2Seq.from_name(RANDOM_T5, TEXTS).tokenizer
    tokenizer.bos_token = "<pad>"
    stack = {"layers": 1, "attention_heads": 2, "ffn_dim": 16}
    shape = {f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in stack.items()}
    marks = {"pad_token_id": 0, "eos_token_id": 1, "decoder_start_token_id": 1}
    config = kind(vocab_size=len(tokenizer), d_model=16, **shape, **marks)
    model = Seq2Seq(AutoModelForSeq2SeqLM.from_config(config), tokenizer)
    engine = KnowledgeEngine(
        build_random_source(model, PROMPTS["comet"], QuerySettings(), tmp_path)
    )
    assert engine.settings.engine == used and engine.infer(TEXTS[:1])[0]["xWant"]
    if used == "generate":
        with pytest.raises(InputError, match="cannot convert"):
            build_random_source(model, PROMPTS["comet"], QuerySettings(engine="ctranslate2"))


def test_a_loaded_engine_can_be_sent_to_a_worker(tmp_path):
    engine = tiny_engine(tmp_path)
    engine.infer(TEXTS[:1])
    assert pickle.loads(pickle.dumps(engine)).infer(TEXTS[:3]) == engine.infer(TEXTS[:3])


@pytest.mark.slow
def test_a_slow_engine_stored_in_format_1_is_converted_by_the_machine_that_loads_it(
    comet, tmp_path, home, monkeypatch
):
    source = build_source(comet, PROMPTS["questions"], QuerySettings(engine="generate"), tmp_path)
    named = KnowledgeEngine(source)
    assert isinstance(named.backend, GenerateBackend)
    (source / RECORD).write_text(json.dumps(named.record | {"format_version": 1}))
    files = sorted(source.rglob("*"))
    old = KnowledgeEngine(source)
    assert isinstance(old.backend, CTranslate2Backend) and sorted(source.rglob("*")) == files
    assert old.infer(["I adopt a puppy."])[0]["xReact"][0] == "happy"
    (unusable_home := tmp_path / "a-file").touch()
    monkeypatch.setenv("WARMLINE_HOME", str(unusable_home))
    assert isinstance(KnowledgeEngine(source).backend, GenerateBackend)


def test_a_newer_format_is_refused(tmp_path):
    engine = tiny_engine(tmp_path)
    (engine.folder / RECORD).write_text(json.dumps(engine.record | {"format_version": 99}))
    with pytest.raises(InputError, match="newer Warmline"):
        KnowledgeEngine(engine.folder)


@pytest.mark.slow
def test_a_moved_bundle_makes_its_own_knowledge_with_no_cache(tmp_path, home):
    folder = dcks_bundle(tmp_path / "first").folder.rename(tmp_path / "second")
    turns = CONVERSATIONS[1].turns
    (response,) = Bundle.open(folder).load_model().respond([Request(turns[:1])])
    assert response.text == turns[1].text and not home.exists()
    assert [response.knowledge["inferences"]] == tiny_engine(tmp_path).infer([turns[0].text])
