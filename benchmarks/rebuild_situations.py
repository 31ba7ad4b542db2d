"""Train the network that tells situations, and write its weights into the package.

python -m benchmarks.rebuild_situations

It prints how often the likeliest situation is one that fits, on talk that it did not learn from.
"""

import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from corpora.sequences import batched
from warmline.listener.mandarin import as_mandarin
from warmline.listener.sentence_encoder import SITUATION_MODEL, Vectors, add_encoder, open_encoder
from warmline.listener.situation_network import SituationNetwork, earlier_rows
from warmline.listener.situations import example_lines, situation_columns, situation_names

DATA = Path(__file__).parent / "data"
_EPOCHS, _CONVERSATIONS_PER_STEP, _RATE, _WEIGHT_DECAY = 7, 128, 3e-3, 0.05
# This share of first turns is put after another speaker's, so that a subject can change outright.
_UNRELATED = 0.03


class LabelledTurn(NamedTuple):
    text: str
    situations: Sequence[str]  # those whose replies fit, the best first


Talk = list[LabelledTurn]


def read_talk(name: str) -> list[Talk]:
    """A line is a turn, a tab and its situations. A blank line parts conversations."""
    blocks = (DATA / name).read_text("utf-8").strip("\n").split("\n\n")
    rows = ([line.split("\t") for line in block.splitlines()] for block in blocks)
    return [[LabelledTurn(as_mandarin(text), fit.split()) for text, fit in each] for each in rows]


def single_lines() -> Iterator[Talk]:
    """The package's example lines, and further ones that stand under their situation's name."""
    examples = list(example_lines().items())
    for block in (DATA / "situation_examples.txt").read_text("utf-8").strip().split("\n\n"):
        heading, *lines = block.splitlines()
        examples += [(line, heading.removeprefix("# ")) for line in lines]
    return ([LabelledTurn(as_mandarin(text), [name])] for text, name in examples)


def targets(turns: Sequence[LabelledTurn]) -> Tensor:
    """[turns, situations]: the best situation has twice the share of each other that fits."""
    shares = torch.zeros(len(turns), len(situation_names()))
    for row, turn in zip(shares, turns, strict=True):
        columns = [situation_columns()[name] for name in turn.situations]
        row[columns], row[columns[:1]] = 1, 2
    return F.normalize(shares, p=1)


def train(conversations: Sequence[Talk], states: Mapping[str, Vectors]) -> SituationNetwork:
    torch.manual_seed(0)
    random, network = Random(0), SituationNetwork(situation_names())
    some = np.concatenate([states[talk[0].text] for talk in conversations[::50]], dtype=np.float32)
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
        logits = network([states[turn.text] for turn in turns], earlier)
        F.cross_entropy(logits, targets(turns)).backward()
        adamw.step()
        adamw.zero_grad()
        schedule.step()
    return network.eval()


@torch.no_grad()
def percent_fitting(
    network: SituationNetwork, conversations: Sequence[Talk], states: Mapping[str, Vectors]
) -> dict[str, float]:
    turns, earlier = [*chain(*conversations)], earlier_rows([*map(len, conversations)])
    best = network([states[turn.text] for turn in turns], earlier).argmax(1, keepdim=True)
    fits, is_first = 100.0 * (targets(turns).gather(1, best) > 0), earlier[:, 0] < 0
    parts = {"all_turns": fits, "first_turns": fits[is_first], "later_turns": fits[~is_first]}
    return {name: round(part.mean().item(), 1) for name, part in parts.items()}


def encode(texts: Sequence[str]) -> dict[str, Vectors]:
    """Use the int8 encoder that a bundle has, so that the network learns from what it will read."""
    with tempfile.TemporaryDirectory() as folder:
        add_encoder(Path(folder), SITUATION_MODEL)
        if not (encoder := open_encoder(Path(folder))):
            raise SystemExit(1)
        return {text: states.astype(np.float16) for text, states in encoder.token_states(texts)}


def main() -> None:
    # Talk counts twice, since it shows how common each situation is.
    training = [*single_lines(), *read_talk("situation_talk.txt") * 2]
    valid = read_talk("situation_talk_valid.txt")
    states = encode([turn.text for turn in chain(*training, *valid)])
    network = train(training, states)
    network.save()
    print(json.dumps(percent_fitting(network, valid, states)))


if __name__ == "__main__":
    main()
