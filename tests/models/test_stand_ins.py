"""The models that users download and we cannot: each is trained, bundled and served."""

import json

import pytest
import torch
from transformers import AutoModelForCausalLM, BartConfig, BloomConfig, LlamaConfig

from corpora.errors import InputError
from models.csd.presets import PRESETS, VARIANTS
from models.csd.vocabulary import Vocabulary
from models.dcks.base_model import check_base
from models.dcks.config import PUBLISHED_COMET, DcksConfig
from models.hub import locate
from models.knowledge import PROMPTS, RELATIONS, QuerySettings
from models.pretrained import load_config, load_tokenizer
from models.responder import Request
from tests import stand_ins, tiny_csd, tiny_dcks
from tests.tiny_csd import CONVERSATIONS, scrambled, tiny_recipe, trained, without
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance

UNLABELLED = without(CONVERSATIONS, "therapy", "emotion", "strategy")
# The histories differ so much in length that they are prefilled apart.
REQUESTS = [
    Request(turns, seed=0, max_tokens=6, candidates=("您真勇敢。",))
    for turns in (CONVERSATIONS[0].turns * 3, CONVERSATIONS[1].turns[:1])
]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Gives the folder in which to put a model that the hub then serves under that name."""
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    return lambda name: stand_ins.cache_entry(tmp_path / "hub", name)


def plain(model):
    changes = VARIANTS["cdial_base"] | {"decoder.model": str(model)}
    return tiny_recipe(UNLABELLED, **{k.replace(".", "__"): v for k, v in changes.items()})


def bundled(model, family, folder):
    provenance = Provenance(preset="tiny", origin="sample")
    return Bundle.write(folder, FAMILIES[family], provenance, lambda at: model.save(at / "model"))


def assert_same(responses, others):
    for response, other in zip(responses, others, strict=True):
        assert response.text == other.text
        assert response.likelihoods[0].nll == pytest.approx(other.likelihoods[0].nll, rel=1e-4)


def assert_is_served(model, folder):
    from warmline.listener.listener import Listener

    bundle = bundled(model, "csd", folder)
    listener, expected = Listener(bundle), model.respond(REQUESTS)
    assert all(each.text for each in expected)
    assert_same(expected, [listener.responder.respond([request])[0] for request in REQUESTS])
    for mode in ("generated", "retrieved"):
        assert listener.reply(["今天没人来看我。"], mode=mode, seed=0).text
    if torch.backends.quantized.engine in ("x86", "fbgemm"):
        results = Listener(bundle, precision="int8").responder.respond(REQUESTS)
        exact, rounded = (each[0].likelihoods[0].nll for each in (expected, results))
        assert rounded != exact and rounded == pytest.approx(exact, rel=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["full", "cpu"])
def test_the_default_gpt2_trains_with_every_switch_on_and_is_served(hub, tmp_path, preset):
    config = FAMILIES["csd"].config()
    name = PRESETS[preset].get("decoder", {}).get("model", config.decoder.model)
    assert name in stand_ins.GPT2_LAYERS
    stand_ins.chinese_bert(hub(stand_ins.BERT))
    folder = stand_ins.chinese_gpt2(hub(name))
    recipe = tiny_recipe(
        classifier__head="linear",
        encoder__model=config.encoder.model,
        encoder__layers=1,
        decoder__model=name,
        freeze_embeddings=preset == "cpu",
    )
    stored = torch.load(folder / "pytorch_model.bin")
    start = recipe.assemble({}).decoder.lm.state_dict()
    assert all(torch.equal(start[k], v) for k, v in stored.items() if not k.endswith("attn.bias"))
    assert_is_served(trained(recipe), tmp_path / "bundle")


def test_a_vocabulary_file_keeps_its_line_separator_token(tmp_path):
    folder = stand_ins.chinese_gpt2(tmp_path)
    vocabulary = Vocabulary.of(load_tokenizer(folder, load_config(folder)))
    assert vocabulary.table == {token: at for at, token in enumerate(stand_ins.BERT_TOKENS)}
    assert vocabulary.table["\u2028"] not in vocabulary.generable_ids()


def test_vocabularies_may_differ_only_in_tokens_that_no_text_becomes(tmp_path):
    encoder, tokens = stand_ins.chinese_bert(tmp_path / "bert"), stand_ins.BERT_TOKENS

    def recipe(name, tokens):
        decoder = stand_ins.chinese_gpt2(tmp_path / name, tokens)
        return tiny_recipe(encoder__model=str(encoder), decoder__model=str(decoder))

    stripped = recipe("stripped", [token.strip() for token in tokens])
    assert stripped.assemble({}).respond(REQUESTS)[0].text
    with pytest.raises(InputError, match="different vocabularies"):
        recipe("swapped", [*tokens[:-2], tokens[-1], tokens[-2]])


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{}, {"model_type": "openai-gpt"}])
def test_cdial_gpt_trains_and_is_served(hub, tmp_path, settings):
    stand_ins.cdial_gpt(hub(stand_ins.CDIAL), **settings)
    model = trained(plain(VARIANTS["cdial_base"]["decoder.model"]))
    assert (model.vocabulary.start, model.vocabulary.pad, model.vocabulary.end) == (0, 1, 2)
    assert_is_served(model, tmp_path / "bundle")


def test_the_cached_first_gpt_gives_the_states_of_transformers_own(tmp_path):
    decoder = scrambled(plain(stand_ins.cdial_gpt(tmp_path)).assemble({}).decoder)
    ids, positions = torch.arange(4, 16)[None], torch.arange(12)[None]
    cache, parts = None, []
    for new in (slice(0, 8), slice(8, 9), slice(9, 12)):
        real = torch.ones(1, new.stop, dtype=torch.bool)
        batch = {"ids": ids[:, new], "positions": positions[:, new]}
        states, cache = decoder.decode(batch, real, None, cache)
        parts.append(states)
    torch.testing.assert_close(torch.cat(parts, 1), decoder.lm.base_model(ids).last_hidden_state)


@pytest.mark.parametrize("kind", [BloomConfig, LlamaConfig])
def test_other_causal_models_reply_alike_alone_and_in_a_batch(tmp_path, kind):
    folder = stand_ins.chinese_gpt2(tmp_path)
    (folder / "pytorch_model.bin").unlink()
    shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = kind(vocab_size=len(stand_ins.BERT_TOKENS), intermediate_size=16, **shape)
    scrambled(AutoModelForCausalLM.from_config(config)).save_pretrained(folder)
    model = trained(plain(folder))
    assert_same(model.respond(REQUESTS), [model.respond([request])[0] for request in REQUESTS])


def test_weights_of_another_architecture_are_not_left_random(tmp_path):
    folder = stand_ins.cdial_gpt(tmp_path, model_type="gpt2")
    with pytest.raises(InputError, match="are not a gpt2's"):
        plain(folder).assemble({})


def test_damaged_weights_are_refused_by_name(tmp_path):
    weights = stand_ins.comet_bart(tmp_path) / "pytorch_model.bin"
    weights.write_bytes(weights.read_bytes()[:5000])
    with pytest.raises(InputError, match=r"The weights of .* cannot be read"):
        tiny_dcks.tiny_recipe({"model": str(tmp_path)}).phase("dcks", {}, None)


def test_a_bart_with_berts_tokenizer_is_refused_before_training(tmp_path):
    """Chinese BARTs are published so."""
    stand_ins.chinese_gpt2(tmp_path)
    BartConfig(vocab_size=len(stand_ins.BERT_TOKENS)).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="must have BART's tokenizer"):
        check_base(DcksConfig(), {"model": tmp_path})


def comet_engine(folder, cache, **query):
    from warmline.knowledge.building import build_source
    from warmline.knowledge.engine import KnowledgeEngine

    settings = QuerySettings(max_tokens=4, **query)
    return KnowledgeEngine(build_source(folder, PROMPTS["comet"], settings, cache))


@pytest.mark.parametrize("marker", [(), ("[GEN]",)])
def test_comet_is_asked_with_the_ids_of_its_authors_example(tmp_path, marker):
    """Their transformers 3.0.2 splits a text at added tokens, and strips each piece."""
    from tokenizers.implementations import ByteLevelBPETokenizer

    folder = stand_ins.comet_bart(tmp_path / "comet", (*RELATIONS, *marker))
    added = json.loads((folder / "added_tokens.json").read_text())
    pieces = ByteLevelBPETokenizer(str(folder / "vocab.json"), str(folder / "merges.txt"))
    ending = [added["[GEN]"]] if marker else pieces.encode("[GEN]").ids
    expected = [0, *pieces.encode("I won a race.").ids, added["xWant"], *ending, 2]

    engine, requests = comet_engine(folder, tmp_path), []
    backend = engine.backend
    engine.backend = lambda queries, settings: (
        requests.extend(queries) or backend(queries, settings)
    )
    engine.backend.batch_size = 1
    engine.generate_beams([("I won a race.", "xWant")])
    assert requests == [expected]


def test_dcks_trains_on_the_published_comet_and_is_served(hub, tmp_path):
    from warmline.listener.listener import Listener

    stand_ins.comet_bart(hub(stand_ins.COMET))
    engine = comet_engine(locate(PUBLISHED_COMET), tmp_path)
    assert engine.settings.engine == "ctranslate2"
    model = tiny_csd.trained(tiny_dcks.tiny_recipe(source=engine))
    listener, text = Listener(bundled(model, "dcks", tmp_path / "bundle")), tiny_dcks.TEXTS[0]
    reply = listener.reply([text], mode="generated")
    assert reply.text and [reply.knowledge["inferences"]] == engine.infer([text])
    assert any(reply.knowledge["inferences"].values())
