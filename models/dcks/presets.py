"""Each preset's differences from the paper's settings, and the paper's variants."""

from typing import Any

from models.dcks.config import RANDOM_BART

PRESETS: dict[str, dict[str, Any]] = {
    "full": {},
    "cpu": {
        "freeze_embeddings": True,
        "emotion.encoder": "sentence-transformers/all-mpnet-base-v2",
        # A last utterance is often no more than "Thanks!".
        "knowledge.turns": 4,
        "knowledge.max_tokens": 24,
        # These were chosen on validation, and give longer replies than the default penalties do.
        "decoding": {"repetition_penalty": 1.2, "length_penalty": 1.6},
        # These three apply without that encoder. Five relations hold about three times a history's
        # tokens, and BART's first position says little about its text until after long training.
        "knowledge.layers": 2,
        "emotion.pooling": "mean",
        "emotion.rate_multiple": 20.0,
        "schedule": {"epochs": 3, "warmup": 0.05, "decay": "linear", "max_valid": 500},
    },
    "tiny": {
        "model": RANDOM_BART,
        "knowledge": {"model": "random-t5", "query": {"max_tokens": 3}},
        "schedule": {"epochs": 1, "learning_rate": 3e-3, "max_valid": 64},
        "sampling": {"max_tokens": 24},
        "evaluation": {"bertscore": False},
        "search_by_meaning": False,
    },
}

# Overrides for the rows of the paper's tables, as `--set` takes them.
VARIANTS: dict[str, dict[str, Any]] = {
    "paper": {
        "emotion.encoder": "",
        "knowledge.turns": 1,
        "knowledge.max_tokens": 64,
        "knowledge.encoders": 5,
        "knowledge.attend": "winner",
        "knowledge.residual": False,
        "knowledge.gate_bias": -5.0,
        "emotion.knowledge": "winner",
        "emotion.pooling": "first",
        "decoding.repetition_penalty": 1.5,
        "decoding.length_penalty": 1.0,
    },
    "without_selection": {"workspace.selection": False},
    "emotion_without_knowledge": {"emotion.inputs": "context"},
    "emotion_without_context": {"emotion.inputs": "knowledge"},
    "bart_with_emotion": {"knowledge.enabled": False},
    "bart": {"knowledge.enabled": False, "emotion.enabled": False},
    "untrained": {"schedule.epochs": 0},
}
