"""A trained decoder's attention beside its targets η, for the report's figure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import torch

from corpora.conversation import Turn
from models.csd.attention_loss import forward_with_attention
from models.csd.base_models import exposes_attention
from models.csd.classifier import classifier_inputs, classify
from models.csd.layout import Utterance
from models.csd.lexicon import Analysis
from models.csd.responder import CsdResponder


@dataclass(frozen=True)
class AttendedUtterance:
    """A value for each token. Each series has a mean of 1 over the utterance, or is all 0."""

    tokens: list[str]
    attention: list[float]
    etas: dict[str, list[float]]


@torch.no_grad()
def attention_map(
    model: CsdResponder, turns: Sequence[Turn], analyse: Callable[[str], Analysis]
) -> list[AttendedUtterance]:
    """The a_j and η of equations 7 and 8 for the newest turns that fit, by a model on the CPU.

    The result is empty for a decoder whose attention cannot be read.
    """
    if not exposes_attention(model.decoder.lm.config):
        return []
    limit = model.config.max_utterance_tokens
    predictions = classify(model.classifiers, classifier_inputs(turns))
    utterances, token_texts = [], []
    for turn, predicted in zip(turns, predictions, strict=True):
        tokens = model.vocabulary.encode(turn.text)
        etas = analyse(turn.text).token_etas(tokens.starts[:limit])
        utterances.append(Utterance(turn.role, tokens.ids[:limit], predicted, etas=etas))
        token_texts.append([turn.text[a:b] for a, b in pairwise([*tokens.starts, None])][:limit])
    window = model.layout.newest(utterances, model.config.decoder.max_tokens)
    batch = model.layout.collate([window])
    _, attention = forward_with_attention(model.decoder, batch)
    is_text = batch["eta_keyword"] >= 0
    return [
        AttendedUtterance(
            texts,
            _scale_to_mean_one(attention[is_text & (batch["utterance"] == index + 1)].tolist()),
            {name: _scale_to_mean_one(values) for name, values in window[index].etas.items()},
        )
        for index, texts in enumerate(token_texts[-len(window) :])
    ]


def _scale_to_mean_one(values: Sequence[float]) -> list[float]:
    """Series that summed to one would correlate merely because short utterances make both large."""
    total = sum(values)
    return [len(values) * value / total if total else 0.0 for value in values]
