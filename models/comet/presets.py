"""Each preset's differences from the defaults."""

from typing import Any

from models.comet.config import RANDOM_T5

PRESETS: dict[str, dict[str, Any]] = {
    "full": {},
    "cpu": {
        "model": "google/flan-t5-small",
        "max_scored": 500,
        "schedule": {
            "epochs": 1,
            "min_steps": 30,
            "batch_size": 32,
            "learning_rate": 5e-4,
            "validations_per_epoch": 4,
            "max_valid": 500,
        },
    },
    "tiny": {
        "model": RANDOM_T5,
        "query": {"max_tokens": 6},
        "max_scored": 64,
        "schedule": {"epochs": 1, "batch_size": 16, "learning_rate": 3e-3, "max_valid": 64},
    },
}
