import json
import math
from dataclasses import replace
from random import Random

import pytest
import torch
from transformers import (
    AutoTokenizer,
    GraniteConfig,
    GraniteForCausalLM,
    GraniteMoeHybridConfig,
    GraniteMoeHybridForCausalLM,
    pipeline,
)

from corpora.conversation import LABELS, Turn
from corpora.errors import InputError
from models.batching import IGNORED
from models.csd.attention_loss import forward_with_attention
from models.csd.export import save_pretrained
from models.csd.responder import CsdResponder
from models.responder import Request
from models.weights import weights_of
from tests import stand_ins
from tests.tiny_csd import CONVERSATIONS, fp32_loop, scrambled, tiny_recipe, trained
from warmline.training.distributed import DistributedContext
from warmline.training.loop import Loop
from warmline.training.settings import LoopSettings

TURNS = CONVERSATIONS[0].turns


def chat_recipe(base, **changes):
    chat = {"chat_template": True, "lora_rank": 16, "cross_attention": False, "speaker_loss": False}
    settings = {f"decoder__{k}": v for k, v in (chat | {"model": str(base)}).items()}
    settings |= {"decoder__system_prompt": '听 "老人" 说', "decoder__max_tokens": 384}
    return tiny_recipe(**settings | {"encoder__schedule__epochs": 0} | changes)


def decoder_phase(base, **changes):
    return chat_recipe(base, **changes).phase("decoder", {}, DistributedContext())


def bare(window):
    return [replace(utterance, is_bare=True) for utterance in window]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return stand_ins.qwen(tmp_path_factory.mktemp("qwen"))


@pytest.fixture(scope="module")
def bundle(base, tmp_path_factory):
    """A saved model that knows the conversations by heart."""
    folder = tmp_path_factory.mktemp("model")
    schedule = {"decoder__schedule__min_steps": 150, "decoder__schedule__learning_rate": 6e-3}
    trained(chat_recipe(base, **schedule)).save(folder)
    return folder


def test_a_prompt_is_the_templates_own_with_thinking_off(base):
    phase, tokenizer = decoder_phase(base), AutoTokenizer.from_pretrained(base)
    ids = phase.layout.collate([bare(phase.train_examples[0][:1])], for_reply=True)["ids"][0]
    messages = [
        {"role": "system", "content": '听 "老人" 说'},
        {"role": "user", "content": TURNS[0].text},
    ]
    expected = tokenizer.apply_chat_template(
        messages, add_generation_prompt=True, enable_thinking=False, tokenize=False
    )
    assert tokenizer.decode(ids) == expected
    assert expected.endswith("</think>\n\n")


def test_only_the_listeners_words_and_their_end_are_learnt(base):
    phase = decoder_phase(base)
    targets = phase.layout.collate(phase.train_examples[:1])["next"]
    learnt = AutoTokenizer.from_pretrained(base).decode(targets[targets != IGNORED])
    assert learnt == f"{TURNS[1].text}<|im_end|>{TURNS[3].text}<|im_end|>"


def test_a_typed_template_token_stays_text(base):
    vocabulary = decoder_phase(base).layout.vocabulary
    assert vocabulary.end not in vocabulary.encode("好<|im_end|>").ids


def test_received_attention_matches_the_models_own_weights(base):
    phase = decoder_phase(base)
    decoder, batch = scrambled(phase.module), phase.layout.collate([bare(phase.train_examples[0])])
    _, received = forward_with_attention(decoder, batch)
    decoder.lm.set_attn_implementation("eager")
    own = decoder.lm(batch["ids"], output_attentions=True).attentions[-1][0]
    expected = [own[:, key:, key].mean() for key in range(own.shape[-1])]
    torch.testing.assert_close(received[0], torch.stack(expected))


def test_granites_scaled_logits_are_its_own(tmp_path):
    stand_ins.qwen(tmp_path)
    shape = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "vocab_size": 512}
    scales = {"logits_scaling": 4.0, "embedding_multiplier": 12.0, "num_attention_heads": 2}
    GraniteForCausalLM(GraniteConfig(**shape, **scales)).save_pretrained(tmp_path)
    phase = decoder_phase(tmp_path)
    decoder, batch = phase.module.eval(), phase.layout.collate([bare(phase.train_examples[0])])
    torch.testing.assert_close(decoder.logits(decoder(batch)), decoder.lm(batch["ids"]).logits)


def test_an_exported_granite_names_its_layers_as_llama_cpp_expects(tmp_path):
    stand_ins.qwen(tmp_path)
    shape = {"hidden_size": 32, "shared_intermediate_size": 32, "num_hidden_layers": 1}
    heads = {"num_attention_heads": 2, "mamba_n_heads": 2, "num_local_experts": 0}
    config = GraniteMoeHybridConfig(**shape, **heads, vocab_size=512, layer_types=["attention"])
    GraniteMoeHybridForCausalLM(config).save_pretrained(tmp_path)
    save_pretrained(chat_recipe(tmp_path).assemble({}), folder := tmp_path / "export")
    assert json.loads((folder / "config.json").read_text())["layer_types"] == ["attention"]


def test_a_checkpoint_holds_no_frozen_weight_and_merging_changes_no_output(base):
    recipe = chat_recipe(base)
    phase = recipe.phase("decoder", {}, DistributedContext())
    with torch.no_grad():
        for parameter in filter(lambda p: p.requires_grad, phase.module.parameters()):
            parameter.add_(0.05 * torch.randn_like(parameter))
    weights = weights_of(phase.module)
    assert all("lora_" in name or name.startswith(("marks", "planners")) for name in weights)
    merged = recipe.assemble({"decoder": weights}).decoder
    assert not any("lora_" in name for name in weights_of(merged))
    batch = phase.layout.collate(phase.train_examples)
    torch.testing.assert_close(merged(batch), phase.module.eval()(batch), atol=1e-4, rtol=1e-4)


def test_every_trainable_weight_gets_a_gradient_even_from_bare_windows(base):
    phase = decoder_phase(base)
    sum(phase.loss_sums(phase.layout.collate([bare(phase.train_examples[0])])).values()).backward()
    assert all(p.grad is not None for p in phase.module.parameters() if p.requires_grad)


def test_the_attention_losses_reach_the_adapters(base):
    phase = decoder_phase(base)
    phase.loss_sums(phase.collate(phase.train_examples, [Random(0)] * 4, 0))[
        "eta_keyword"
    ].backward()
    assert phase.module.lm.model.layers[-1].self_attn.k_proj.lora_B.default.weight.grad.any()


def test_in_a_v100s_precision_the_adapters_stay_in_fp32_and_learn(base):
    recipe = chat_recipe(base, decoder__schedule__min_steps=12)
    before = fp32_loop().validate(recipe.phase("decoder", {}, DistributedContext()))
    state = Loop(LoopSettings(precision="fp16"), seed=0).run(recipe, only=["decoder"])
    assert {weight.dtype for weight in state.finished["decoder"].values()} == {torch.float32}
    assert math.isfinite(loss := state.metrics["decoder"]["reply_loss"])
    assert loss < before["reply_loss"]


def test_a_saved_model_hears_plans_and_replies_alone_or_in_a_batch(bundle):
    model, known = CsdResponder.load(bundle), CONVERSATIONS[:3]
    requests = [Request(c.turns[:-1], temperature=0) for c in known]
    responses = model.respond(requests)
    assert [r.text for r in responses] == [c.turns[-1].text for c in known]
    assert [r.plan["therapy"] for r in responses] == [c.turns[-1].therapy for c in known]
    assert responses[0].heard.keys() == {"therapy", "emotion", "strategy"}
    assert model.respond(requests[1:2])[0].text == responses[1].text


def test_a_plan_changes_a_replys_likelihood(bundle):
    request = Request(TURNS[:1], candidates=(TURNS[1].text,), generate=False)
    plans = [replace(request, plan={"strategy": value}) for value in ("Question", "Others")]
    asked, other = CsdResponder.load(bundle).respond(plans)
    assert asked.likelihoods[0].nll < other.likelihoods[0].nll


@pytest.mark.parametrize("roles", ["", "l", "ls", "ss", "slls"])
def test_turns_need_not_alternate(bundle, roles):
    turns = tuple(Turn("speaker" if role == "s" else "listener", "好") for role in roles)
    assert CsdResponder.load(bundle).respond([Request(turns, max_tokens=2)])[0].completion_tokens


def test_a_continued_model_starts_where_the_first_ended(base, bundle):
    init = CsdResponder.load(bundle)
    again = trained(chat_recipe(base, init=init, decoder__schedule__epochs=0))
    torch.testing.assert_close(
        weights_of(again.decoder), weights_of(init.decoder), atol=1e-3, rtol=1e-3
    )


def test_a_continued_models_new_labels_are_words_too(base, bundle):
    values = {"labels__emotion": [*LABELS["emotion"], "Calm"]}
    continued = decoder_phase(base, init=CsdResponder.load(bundle), **values).module
    fresh = decoder_phase(base, **values).module
    torch.testing.assert_close(continued.marks.weight, fresh.marks.weight, atol=1e-3, rtol=1e-3)


def test_a_student_has_fewer_layers(base, bundle):
    recipe = chat_recipe(base, init=CsdResponder.load(bundle), distil=True, decoder__layers=1)
    assert len(trained(recipe).decoder.lm.model.layers) == 1


def test_the_export_replies_in_a_pipeline_without_thinking(bundle, tmp_path):
    save_pretrained(CsdResponder.load(bundle), tmp_path)
    chat = pipeline("text-generation", str(tmp_path))
    messages = [{"role": "user", "content": TURNS[0].text}]
    assert chat(messages, do_sample=False)[0]["generated_text"][-1]["content"] == TURNS[1].text
    prompt = chat.tokenizer.apply_chat_template(
        messages, add_generation_prompt=True, tokenize=False
    )
    assert '听 "老人" 说' in prompt and prompt.endswith("</think>\n\n")


@pytest.mark.parametrize(
    ("template", "message"),
    [
        (None, "has no chat template"),
        ("{{ raise_exception('No system role') }}", "decoder.system_prompt"),
        ("{% for m in messages %}{{ m.role }}: {{ m.content }} {% endfor %}", "special token"),
    ],
)
def test_a_base_without_a_usable_template_is_refused(tmp_path, template, message):
    with pytest.raises(InputError, match=message):
        chat_recipe(stand_ins.qwen(tmp_path, template))


def test_training_leaves_the_label_tokens_as_the_words_of_their_names(base, bundle):
    fresh, tuned = decoder_phase(base).module, CsdResponder.load(bundle).decoder
    torch.testing.assert_close(tuned.marks.weight, fresh.marks.weight, atol=1e-3, rtol=1e-3)
    plans = [
        row for row, token in enumerate(fresh.layout.controls) if token[:2] == ("plan", "strategy")
    ]
    assert len(fresh.marks.weight[plans].unique(dim=0)) == len(plans)
