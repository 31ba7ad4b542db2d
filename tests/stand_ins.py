"""Stand-ins for the models that users download and the build machines cannot.

Each has the files, config keys, tokenizer kind and weight format of the real model, with random
weights and a small vocabulary. `python -m tests.stand_ins FOLDER` puts full-size Chinese GPT-2s
into a new Hugging Face home, for `HF_HOME=FOLDER make demo`.
"""

import hashlib
import json
import re
import string
import sys
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from tokenizers.implementations import ByteLevelBPETokenizer
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    BertConfig,
    BertForPreTraining,
    GPT2Config,
    GPT2LMHeadModel,
    MPNetConfig,
    MPNetModel,
    MPNetTokenizer,
    OpenAIGPTConfig,
    OpenAIGPTLMHeadModel,
    Qwen3Config,
    Qwen3ForCausalLM,
)

from models.hub import locate
from models.knowledge import RELATIONS
from tests import tiny_csd, tiny_dcks

BERT = "google-bert/bert-base-chinese"
GPT2 = "uer/gpt2-chinese-cluecorpussmall"
DISTIL_GPT2 = "uer/gpt2-distil-chinese-cluecorpussmall"
CDIAL = "thu-coai/CDial-GPT_LCCC-base"
COMET = "mismayil/comet-bart-ai2"
QWEN = "Qwen/Qwen3-0.6B"
# It writes what Qwen3's template does: the empty thought is in the prompt, but not in past replies.
QWEN_TEMPLATE = r"""
{%- for turn in messages %}
{{- '<|im_start|>' + turn.role + '\n' }}
{%- if turn.role == 'assistant' and loop.last %}{{- '<think>\n\n</think>\n\n' }}{%- endif %}
{{- turn.content + '<|im_end|>\n' }}
{%- endfor %}
{%- if add_generation_prompt %}{{- '<|im_start|>assistant\n' }}
{%- if enable_thinking is false %}{{- '<think>\n\n</think>\n\n' }}{%- endif %}
{%- endif %}"""
GPT2_LAYERS = {GPT2: 12, DISTIL_GPT2: 6}

_CHARACTERS = sorted({c for each in tiny_csd.CONVERSATIONS for t in each.turns for c in t.text})
# As in bert-base-chinese, two tokens end in the line separator U+2028.
BERT_TOKENS = [
    *("[PAD]", "[unused1]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "\u2028", "##\u2028"),
    *string.ascii_lowercase,
    *_CHARACTERS,
]
CDIAL_TOKENS = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", *_CHARACTERS, "[speaker1]", "[speaker2]"]
_BERT_SPECIAL = {f"{n}_token": f"[{n.upper()}]" for n in ("unk", "sep", "pad", "cls", "mask")}
_GPT_SETTINGS = {
    "attn_pdrop": 0.1,
    "embd_pdrop": 0.1,
    "resid_pdrop": 0.1,
    "initializer_range": 0.02,
    "layer_norm_epsilon": 1e-5,
}


def cache_entry(cache, name):
    """The empty folder that the hub client, with this cache, takes for the model's main branch."""
    repository = Path(cache) / f"models--{name.replace('/', '--')}"
    commit = hashlib.sha1(name.encode()).hexdigest()
    (repository / "refs").mkdir(parents=True)
    (repository / "refs" / "main").write_text(commit)
    (repository / "snapshots" / commit).mkdir(parents=True)
    return repository / "snapshots" / commit


def chinese_bert(folder):
    """The GPT-2's partner. Like the real one, it has its vocabulary in `tokenizer.json` too."""
    shape = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(BERT_TOKENS), intermediate_size=32, **shape)
    _seeded(BertForPreTraining, config).save_pretrained(folder)
    table = {token: at for at, token in enumerate(BERT_TOKENS)}
    tokenizer = Tokenizer(models.WordPiece(table, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=False)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.save(str(folder / "tokenizer.json"))
    _write_lines(folder / "vocab.txt", BERT_TOKENS)
    _write_json(folder / "tokenizer_config.json", {"do_lower_case": False, "model_max_length": 512})
    return folder


def sentence_encoder(folder, texts):
    """An MPNet, as DCKS's `cpu` preset has, that knows the words of ``texts``."""
    words = sorted(set(re.findall(r"\w+", " ".join(texts).lower())))
    tokens = ["<s>", "<pad>", "</s>", "[UNK]", "<mask>", *words]
    shape = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    config = MPNetConfig(vocab_size=len(tokens), hidden_size=64, initializer_range=0.2, **shape)
    _seeded(MPNetModel, config).save_pretrained(folder)
    MPNetTokenizer(vocab={token: i for i, token in enumerate(tokens)}).save_pretrained(folder)
    return folder


def chinese_gpt2(folder, tokens=BERT_TOKENS, layers=2, width=128, heads=2):
    """UER's GPT-2s: a BERT tokenizer in `vocab.txt` alone, and no start or end id in the config."""
    record = _GPT_SETTINGS | {
        "architectures": ["GPT2LMHeadModel"],
        "model_type": "gpt2",
        "tokenizer_class": "BertTokenizer",
        "activation_function": "gelu_new",
        "gradient_checkpointing": False,
        "output_past": True,
        "n_ctx": 1024,
        "n_positions": 1024,
        "n_embd": width,
        "n_head": heads,
        "n_inner": None,
        "n_layer": layers,
        "vocab_size": len(tokens),
        "task_specific_params": {"text-generation": {"do_sample": True, "max_length": 320}},
    }
    weights = _seeded(GPT2LMHeadModel, GPT2Config.from_dict(dict(record))).state_dict()
    _write_old_model(folder, record, weights | _stored_masks(layers, 1024))
    _write_lines(folder / "vocab.txt", tokens)
    _write_json(folder / "special_tokens_map.json", _BERT_SPECIAL)
    settings = {"do_lower_case": False, "do_basic_tokenize": True, "model_max_length": 1024}
    _write_json(folder / "tokenizer_config.json", settings | _BERT_SPECIAL)
    return folder


def cdial_gpt(folder, **added_settings):
    """The first GPT with a BERT tokenizer. Its authors' config names neither of the two."""
    shape = {"n_ctx": 512, "n_positions": 513, "n_embd": 128, "n_head": 2, "n_layer": 2}
    record = _GPT_SETTINGS | shape | {"afn": "gelu", "n_special": 0}
    record |= {"vocab_size": len(CDIAL_TOKENS)}
    weights = _seeded(OpenAIGPTLMHeadModel, OpenAIGPTConfig.from_dict(dict(record))).state_dict()
    _write_old_model(folder, record | added_settings, weights | _stored_masks(2, 512))
    _write_lines(folder / "vocab.txt", CDIAL_TOKENS)
    return folder


def qwen(folder, template=QWEN_TEMPLATE, **changes):
    """Qwen3: byte-level pieces, thought marks that are not special, and spare embedding rows."""
    bpe = ByteLevelBPETokenizer()
    texts = [turn.text for each in tiny_csd.CONVERSATIONS for turn in each.turns]
    bpe.train_from_iterator(texts, 400, 1, show_progress=False)
    bpe.add_special_tokens(["<|endoftext|>", "<|im_start|>", "<|im_end|>"])
    bpe.add_tokens(["<think>", "</think>"])
    shape = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 2, "head_dim": 16}
    shape |= {"num_attention_heads": 4, "num_key_value_heads": 2, "initializer_range": 0.1}
    config = Qwen3Config(vocab_size=bpe.get_vocab_size() + 9, tie_word_embeddings=True, **shape)
    config.eos_token_id = bpe.token_to_id("<|im_end|>")
    _seeded(Qwen3ForCausalLM, config).bfloat16().save_pretrained(folder)
    _write_json(folder / "config.json", json.loads((folder / "config.json").read_text()) | changes)
    bpe.save(str(folder / "tokenizer.json"))
    bpe.save_model(str(folder))
    settings = {"eos_token": "<|im_end|>", "pad_token": "<|endoftext|>", "unk_token": None}
    settings |= {"tokenizer_class": "Qwen2Tokenizer", "chat_template": template}
    _write_json(folder / "tokenizer_config.json", settings)
    return folder


def comet_bart(folder, added=("AtLocation", "Causes", *RELATIONS)):
    """COMET-ATOMIC-2020 as transformers 3.0.2 saves it: its relations are `added_tokens.json`."""
    bpe = ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>"]
    bpe.train_from_iterator(tiny_dcks.TEXTS, 400, 1, show_progress=False, special_tokens=special)
    folder.mkdir(parents=True, exist_ok=True)
    bpe.save_model(str(folder))
    table = bpe.get_vocab() | {"<mask>": bpe.get_vocab_size()}
    _write_json(folder / "vocab.json", table)
    _write_json(folder / "added_tokens.json", {t: at for at, t in enumerate(added, len(table))})
    names = {"bos": "<s>", "eos": "</s>", "sep": "</s>", "cls": "<s>"}
    names |= {name: f"<{name}>" for name in ("unk", "pad", "mask")}
    _write_json(folder / "special_tokens_map.json", {f"{k}_token": v for k, v in names.items()})
    _write_json(folder / "tokenizer_config.json", {"model_max_length": 1024})
    stack = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    summaries = {"length_penalty": 2.0, "max_length": 24, "no_repeat_ngram_size": 3, "num_beams": 4}
    record = {f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in stack.items()} | {
        "architectures": ["BartForConditionalGeneration"],
        "model_type": "bart",
        "is_encoder_decoder": True,
        "d_model": 32,
        "init_std": 0.3,
        "max_position_embeddings": 1024,
        "extra_pos_embeddings": 2,
        "static_position_embeddings": False,
        "normalize_before": False,
        "normalize_embedding": True,
        "add_final_layer_norm": False,
        "bos_token_id": 0,
        "pad_token_id": 1,
        "eos_token_id": 2,
        "decoder_start_token_id": 2,
        "vocab_size": len(table) + len(added),
        "task_specific_params": {"summarization": summaries},
    }
    weights = _seeded(BartForConditionalGeneration, BartConfig.from_dict(dict(record))).state_dict()
    del weights["lm_head.weight"]  # that version took its logits from the word table
    _write_old_model(folder, record, weights)
    return folder


def full_size_gpt2s(home):
    """Both default decoders at their real size, over the real bert-base-chinese's vocabulary."""
    tokens = (locate(BERT) / "vocab.txt").read_text(encoding="utf-8").rstrip("\n").split("\n")
    for name, layers in GPT2_LAYERS.items():
        print(chinese_gpt2(cache_entry(Path(home) / "hub", name), tokens, layers, 768, 12))


def _seeded(kind, config):
    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        return kind(config)


def _stored_masks(layers, positions):
    """Old GPT checkpoints hold each layer's causal mask among their weights."""
    mask = torch.ones(1, 1, positions, positions, dtype=torch.uint8).tril()
    return {f"transformer.h.{at}.attn.bias": mask for at in range(layers)}


def _write_old_model(folder, record, weights):
    """`pytorch_model.bin`, in the format that torch used before version 1.6."""
    folder.mkdir(parents=True, exist_ok=True)
    _write_json(folder / "config.json", record)
    torch.save(weights, folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)


def _write_json(file, record):
    file.write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")


def _write_lines(file, tokens):
    file.write_text("".join(f"{token}\n" for token in tokens), encoding="utf-8")


if __name__ == "__main__":
    (new_home,) = sys.argv[1:]
    full_size_gpt2s(new_home)
