"""What the networks computed for recent histories, so that a conversation's next turn reuses it.

An utterance's states depend only on itself and on those before it in the window. So a prefix
serves until the conversation outgrows the window, which moves every position.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from torch import Tensor

from models.csd.layout import Utterance, Window


@dataclass(frozen=True)
class Prefix:
    # How many tokens the sequence's start takes, and then the start with each further utterance.
    ends: Sequence[int]
    # Each layer's keys and values, and any states of the extra encoder, each [tokens, ...].
    tensors: Sequence[Tensor]

    @property
    def utterances(self) -> int:
        return len(self.ends) - 1

    @property
    def tokens(self) -> int:
        return self.ends[-1]


NO_PREFIX = Prefix([0], [])


class PrefixCache:
    """It holds ``max_tokens`` tokens, in memory only, and drops the oldest history first."""

    def __init__(self, max_tokens: int) -> None:
        self.max_tokens = max_tokens
        self._prefixes: dict[tuple[Hashable, ...], Prefix] = {}

    @property
    def tokens(self) -> int:
        return sum(prefix.tokens for prefix in self._prefixes.values())

    def find(self, history: Window) -> Prefix:
        """The longest start that ``history`` shares with a kept one, if only a system prompt."""
        wanted, longest = tuple(map(_identity, history)), NO_PREFIX
        for key, prefix in self._prefixes.items():
            equal = (ours == theirs for ours, theirs in zip(wanted, key, strict=False))
            ends = prefix.ends[: 1 + sum(takewhile(bool, equal))]
            if ends[-1] > longest.tokens:
                longest = Prefix(ends, prefix.tensors)
        return longest

    def keep(self, history: Window, prefix: Prefix) -> None:
        """Keep the whole of ``history``, in place of its conversation's earlier turns."""
        key = tuple(map(_identity, history))
        for length in range(len(key) + 1):
            self._prefixes.pop(key[:length], None)
        self._prefixes[key] = prefix
        while self.tokens > self.max_tokens:
            del self._prefixes[next(iter(self._prefixes))]


def _identity(utterance: Utterance) -> Hashable:
    """All that the networks read of it. A classifier's state also fixes its label."""
    states = (output.state.numpy().tobytes() for output in utterance.predictions.values())
    return utterance.role, tuple(utterance.ids), *states
