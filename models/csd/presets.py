"""Each preset's differences from the paper's settings, and the paper's variants."""

from typing import Any

from models.csd.config import RANDOM_BERT, RANDOM_GPT2

_TINY_SCHEDULE = {"epochs": 1, "batch_size": 32, "learning_rate": 3e-3, "max_valid": 64}

_SMALL_CLASSIFIERS = {
    "freeze_embeddings": True,
    "encoder": {
        "layers": 2,
        "schedule": {
            "epochs": 1,
            "max_steps": 120,
            "batch_size": 16,
            "learning_rate": 1e-4,
            "max_valid": 128,
        },
    },
    "classifier": {
        "schedule": {"epochs": 1, "min_steps": 100, "learning_rate": 2e-4, "max_valid": 1000}
    },
}

PRESETS: dict[str, dict[str, Any]] = {
    "full": {},
    "cpu": {
        **_SMALL_CLASSIFIERS,
        "decoder": {
            "model": "uer/gpt2-distil-chinese-cluecorpussmall",
            "substitute_layers": 3,
            "extra_encoder_layers": 1,
            "max_tokens": 192,
            "schedule": {
                "epochs": 1,
                "min_steps": 140,
                "batch_size": 4,
                "learning_rate": 3e-4,
                "decay": "linear",
                "max_valid": 128,
            },
        },
    },
    "chat": {
        **_SMALL_CLASSIFIERS,
        "decoder": {
            "model": "Qwen/Qwen3-0.6B",
            "chat_template": True,
            "lora_rank": 16,
            "cross_attention": False,
            "speaker_loss": False,
            "max_tokens": 384,
            "schedule": {
                "epochs": 1,
                "batch_size": 4,
                "learning_rate": 5e-4,
                "decay": "linear",
                "max_valid": 64,
            },
        },
        # A chat model's vocabulary may spend more than one token on a character.
        "max_utterance_tokens": 96,
        "sampling": {"max_tokens": 96},
    },
    "tiny": {
        "encoder": {"model": RANDOM_BERT, "schedule": _TINY_SCHEDULE},
        "classifier": {"schedule": _TINY_SCHEDULE},
        "decoder": {"model": RANDOM_GPT2, "schedule": _TINY_SCHEDULE | {"batch_size": 8}},
        "sampling": {"max_tokens": 32},
        "evaluation": {"bertscore": False},
        "search_by_meaning": False,
    },
}

_ENGLISH = {
    # These two use Jiagu's keywords and sentiment, which are Chinese.
    "mask.progressive": False,
    "decoder.attention_loss": False,
    # The extra encoder reads the decoder's tokens, and no BERT has the English GPT-2's vocabulary.
    "decoder.cross_attention": False,
}
_ENGLISH_BASES = _ENGLISH | {"encoder.model": "google-bert/bert-base-uncased"}
ENGLISH_PRESETS: dict[str, dict[str, Any]] = {
    "full": _ENGLISH_BASES | {"decoder.model": "openai-community/gpt2"},
    "cpu": _ENGLISH_BASES | {"decoder.model": "distilbert/distilgpt2"},
    "chat": _ENGLISH_BASES,
    "tiny": _ENGLISH,
}

_UNMASKED = {"encoder.schedule.epochs": 0}
_PLAIN = {
    "mask.progressive": False,
    "decoder.input_layer": False,
    "decoder.cross_attention": False,
    "decoder.attention_loss": False,
    "decoder.planning": False,
}

# Overrides for the rows of the paper's tables, as `--set` takes them.
VARIANTS: dict[str, dict[str, Any]] = {
    "paper": {
        "language": "zh",
        "classifier.head": "cnn",
        "classifier.context_tokens": 0,
        "classifier.balance": 0.0,
        "decoder.planning": False,
        "decoder.raw_eta": True,
    },
    "transformer": _UNMASKED | {"encoder.pretrained": False, "classifier.head": "linear"},
    "bert": _UNMASKED | {"classifier.head": "linear"},
    "bert_cnn": _UNMASKED | {"classifier.head": "cnn"},
    "csd_linear": {"classifier.head": "linear"},
    "csd_cnn": {"classifier.head": "cnn"},
    "cdial_base": _PLAIN | {"decoder.model": "thu-coai/CDial-GPT_LCCC-base"},
    "cdial_large": _PLAIN | {"decoder.model": "thu-coai/CDial-GPT_LCCC-large"},
    # The user fills this folder from the GPT2-chitchat project.
    "gpt2_chitchat": _PLAIN | {"decoder.model": "./GPT2-chitchat"},
    "distil_cluecorpus": _PLAIN | {"decoder.model": "uer/gpt2-distil-chinese-cluecorpussmall"},
    # This row uses CSD's own base model, so that the two are comparable under any preset.
    "cluecorpus": _PLAIN,
    "without_progressive_mask": {"mask.progressive": False},
    "without_input_layer": {"decoder.input_layer": False},
    "without_cross_attention": {"decoder.cross_attention": False},
    "without_attention_loss": {"decoder.attention_loss": False},
    "only_input_layer": _PLAIN | {"decoder.input_layer": True},
    "only_cross_attention": _PLAIN | {"decoder.cross_attention": True},
    "only_attention_loss": _PLAIN | {"decoder.attention_loss": True},
}
