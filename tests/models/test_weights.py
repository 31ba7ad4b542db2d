import json

import pytest
import torch
from safetensors.torch import load_file, save_file

from models.fp16 import Fp16Linear
from models.linear_layers import has_fbgemm
from models.responder import Request
from models.weights import weights_of
from tests.tiny_csd import CONVERSATIONS, scrambled, tiny_recipe
from warmline.bundle.bundle import MANIFEST, Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.precision import load_responder
from warmline.bundle.provenance import Provenance

REQUESTS = [Request(c.turns[:1], seed=0, max_tokens=6, candidates=("好",)) for c in CONVERSATIONS]


@pytest.fixture
def model(monkeypatch):
    """Its encoders have the same frozen word embeddings, as a pre-trained base gives them."""
    monkeypatch.setattr("models.weights._MIN_WIDTH", 48)
    model = tiny_recipe(freeze_embeddings=True).assemble({})
    scrambled(model.decoder)
    for table in word_tables(model):
        table.copy_(word_tables(model)[0])
    return model


def word_tables(model):
    encoders = [*(each.encoder for each in model.classifiers.values()), model.decoder.extra.bert]
    return [encoder.get_input_embeddings().weight for encoder in encoders]


def bundled(fill, folder):
    return Bundle.write(folder, FAMILIES["csd"], Provenance(), lambda at: fill(at / "model"))


def losses(responses):
    return [response.likelihoods[0].nll for response in responses]


def test_equal_frozen_weights_are_stored_and_loaded_once_and_wide_ones_in_fp16(model, tmp_path):
    bundle = bundled(model.save, tmp_path / "bundle")
    stored = [item for f in bundle.folder.rglob("*.safetensors") for item in load_file(f).items()]
    assert [t.dtype for name, t in stored if "word_embeddings" in name] == [torch.float16]
    loaded = bundle.load_model()
    assert len({table.data_ptr() for table in word_tables(loaded)}) == 1
    for ours, theirs in zip(loaded.networks, model.networks, strict=True):
        torch.testing.assert_close(weights_of(ours), weights_of(theirs), rtol=2**-11, atol=1e-7)


@pytest.mark.skipif(not has_fbgemm(), reason="packing needs an x86 CPU")
def test_packed_layers_compute_what_the_scored_model_does(model, tmp_path):
    bundle = bundled(model.save, tmp_path / "bundle")
    scored, served = bundle.load_model(), load_responder(bundle, "cpu", "fp32")
    packed, plain = (each.decoder.blocks[0].mlp.c_fc for each in (served, scored))
    assert isinstance(packed, Fp16Linear) and torch.equal(packed.weight, plain.weight.T)
    assert torch.equal(packed.bias, plain.bias)
    ours, expected = served.respond(REQUESTS), scored.respond(REQUESTS)
    assert [(r.text, r.heard, r.plan) for r in ours] == [
        (r.text, r.heard, r.plan) for r in expected
    ]
    assert losses(ours) == pytest.approx(losses(expected), abs=1e-5)


def test_a_bundle_of_format_2_is_served_with_every_bit_of_its_weights(model, tmp_path):
    def save_as_format_2(folder):
        model.save(folder)
        for name, module in {**model.classifiers, "decoder": model.decoder}.items():
            save_file(weights_of(module), folder / f"{name}.safetensors")

    manifest = bundled(save_as_format_2, tmp_path / "bundle").folder / MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"format_version": 2}))
    served = load_responder(Bundle.open(manifest.parent), "cpu", "fp32")
    for ours, theirs in zip(served.networks, model.networks, strict=True):
        torch.testing.assert_close(weights_of(ours), weights_of(theirs), rtol=0, atol=0)
    assert served.respond(REQUESTS) == model.respond(REQUESTS)
