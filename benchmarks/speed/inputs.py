"""The conversations that the benchmarks run on."""

from functools import cache
from pathlib import Path

from benchmarks.speed.harness import WARM_UP
from corpora.conversation import Conversation, Turn
from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.options import ReadOptions
from corpora.samples import sample_path
from models.dcks.exchanges import exchanges

History = tuple[Turn, ...]
_VALIDATION = {"csd": "xdailydialog_zh/zh_dev_human.txt", "dcks": "empatheticdialogues/valid.csv"}


@cache
def conversations(family: str, data: Path | None) -> list[Conversation]:
    """A public corpus's validation split, or without ``data`` the bundled sample."""
    if data is None:
        return list(load_corpus(sample_path(family)).train)
    if not (file := data / _VALIDATION[family]).is_file():
        raise InputError(f"--data must hold {_VALIDATION[family]}, and {data} does not.")
    # Naming the encoding avoids chardet, which a bare GPU machine lacks.
    return list(load_corpus(file, ReadOptions(encoding="utf-8")).valid)


def texts(family: str, data: Path | None) -> list[str]:
    return [
        turn.text for conversation in conversations(family, data) for turn in conversation.turns
    ]


def client_histories(
    family: str, data: Path | None, clients: int, round_number: int
) -> list[list[History]]:
    """The histories that each client sends in a round. It continues from its last, like a chat."""
    histories = [exchange.history for exchange in exchanges(conversations(family, data))]
    histories = [history for history in histories if history[-1].role == "speaker"]
    per_round = 1 if clients > 1 else 3
    first = 1 + (round_number - 1) * per_round
    turns = [0] if round_number == WARM_UP else range(first, first + per_round)
    stride = len(histories) // clients
    return [
        [histories[(client * stride + turn) % len(histories)] for turn in turns]
        for client in range(clients)
    ]
