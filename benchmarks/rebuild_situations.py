"""Train the network that tells situations, stances and gists, and write it into the package.

python -m benchmarks.rebuild_situations

It prints how often its likeliest answer is a labelled one, on talk that it did not learn from.
"""

import json
from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from benchmarks.labelled_talk import CachingEncoder, LabelledTurn, Talk, read_talk, single_lines
from corpora.sequences import batched
from warmline.listener.mandarin import as_mandarin, unglossed
from warmline.listener.sentence_encoder import Vectors
from warmline.listener.situation_network import (
    MAX_SPAN,
    WEIGHTS,
    Logits,
    SituationNetwork,
    earlier_rows,
    save_weights,
)
from warmline.listener.situations import columns, situation_names

_EPOCHS, _CONVERSATIONS_PER_STEP, _RATE, _WEIGHT_DECAY, _SPAN_WEIGHT = 4, 128, 3e-3, 0.12, 0.3
# This share of first turns is put after another speaker's, so that a subject can change outright.
_UNRELATED = 0.03
_UNLABELLED = -100


class Example(NamedTuple):
    states: Vectors
    shares: Tensor  # [columns]: the best situation or stance has twice the share of each other
    span: int  # its index in the network's flattened spans

    @classmethod
    def of(cls, turn: LabelledTurn, encoder: CachingEncoder) -> "Example":
        shares = torch.zeros(len(columns()))
        for names in turn.situations, turn.stances:
            if fitting := [columns()[name] for name in names if name != "?"]:
                shares[fitting] = 1 / (len(fitting) + 1)
                shares[fitting[0]] *= 2
        return cls(encoder.states[as_mandarin(turn.text)], shares, _span_index(turn, encoder))


def _span_index(turn: LabelledTurn, encoder: CachingEncoder) -> int:
    if not turn.gist:
        return 0 if turn.stances else _UNLABELLED
    tokens = unglossed(encoder.token_spans(as_mandarin(turn.text)), turn.text)
    start, end = turn.gist
    inside = [i for i, token in enumerate(tokens, 1) if token[0] < end and token[1] > start]
    return inside[0] * MAX_SPAN + len(inside) - 1 if 0 < len(inside) <= MAX_SPAN else _UNLABELLED


def targets(turns: Sequence[Example]) -> Logits:
    shares, split = torch.stack([turn.shares for turn in turns]), len(situation_names())
    return Logits(shares[:, :split], shares[:, split:], torch.tensor([t.span for t in turns]))


def loss(logits: Logits, wanted: Logits) -> Tensor:
    spans = F.cross_entropy(logits.spans.flatten(1), wanted.spans, reduction="none").mean()
    situations = F.cross_entropy(logits.situations, wanted.situations)
    return situations + F.cross_entropy(logits.stances, wanted.stances) + _SPAN_WEIGHT * spans


def train(conversations: Sequence[Sequence[Example]]) -> SituationNetwork:
    torch.manual_seed(0)
    random, network = Random(0), SituationNetwork()
    some = np.concatenate([talk[0].states for talk in conversations[::50]], dtype=np.float32)
    network.centre.copy_(torch.from_numpy(some.mean(0)))
    epochs = (random.sample(conversations, len(conversations)) for _ in range(_EPOCHS))
    steps = list(batched(chain.from_iterable(epochs), _CONVERSATIONS_PER_STEP))
    adamw = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        adamw, _RATE, len(steps), pct_start=0.1, anneal_strategy="linear"
    )
    for batch in steps:
        turns, earlier = [*chain(*batch)], earlier_rows([*map(len, batch)])
        unrelated = (earlier[:, 0] < 0) & (torch.rand(len(turns)) < _UNRELATED)
        earlier[:, 0] = torch.randperm(len(turns)).where(unrelated, earlier[:, 0])
        loss(network([turn.states for turn in turns], earlier), targets(turns)).backward()
        adamw.step()
        adamw.zero_grad()
        schedule.step()
    return network.eval()


@torch.no_grad()
def percent_right(
    network: SituationNetwork, conversations: Sequence[Sequence[Example]]
) -> dict[str, float]:
    turns = [*chain(*conversations)]
    logits = network([turn.states for turn in turns], earlier_rows([*map(len, conversations)]))
    wanted = targets(turns)
    hits = {
        name: (shares.gather(1, scores.argmax(1, keepdim=True)) > 0)[shares.any(1)]
        for name, scores, shares in zip(("situation", "stance"), logits, wanted, strict=False)
    }
    hits["exact_gist"] = (logits.spans.flatten(1).argmax(1) == wanted.spans)[wanted.spans >= 0]
    return {name: round(100 * each.float().mean().item(), 1) for name, each in hits.items()}


def main() -> None:
    singles, talk, valid = single_lines(), read_talk("train-*.txt"), read_talk("valid.txt")
    encoder = CachingEncoder([as_mandarin(turn.text) for turn in chain(*singles, *talk, *valid)])

    def examples(conversations: Sequence[Talk]) -> list[list[Example]]:
        return [[Example.of(turn, encoder) for turn in each] for each in conversations]

    # Talk counts twice, since it shows how common each situation is.
    network = train(examples(singles) + examples(talk) * 2)
    save_weights(network, WEIGHTS)
    print(json.dumps(percent_right(network, examples(valid))))


if __name__ == "__main__":
    main()
