"""Histories, inferences and replies as token ids. Training and service share this."""

from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

from corpora.conversation import Turn
from models.dcks.base import Base
from models.dcks.config import DcksConfig
from models.knowledge import RELATIONS, Inferences

Ids = tuple[int, ...]
# Text is cut to this many characters a token before it is tokenized, to bound the work.
_CHARACTERS_PER_TOKEN = 16


@dataclass(frozen=True, slots=True)
class Situation:
    """All that the network is told. It has no place for the gold emotion."""

    history: Ids
    # One row for each relation; none when knowledge is off.
    knowledge: tuple[Ids, ...]


class Layout:
    def __init__(self, base: Base, config: DcksConfig) -> None:
        self.config = config
        self.tokenizer = Tokenizer.from_str(base.tokenizer.to_str())
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        # So that a "</s>" which someone types stays text.
        self.tokenizer.encode_special_tokens = True
        table = self.tokenizer.get_vocab()
        self.start, self.end = table["<s>"], table["</s>"]
        # BART was pre-trained to write after these two.
        self.opening: Ids = (self.end, self.start)
        added = self.tokenizer.get_added_tokens_decoder()
        self.unwritable = [at for at, token in added.items() if token.special and at != self.end]
        self.unwritable += range(self.tokenizer.get_vocab_size(), base.config.vocab_size)
        self.unwritable = [at for at in self.unwritable if at < base.config.vocab_size]

    def situation(self, turns: Sequence[Turn], inferences: Inferences | None) -> Situation:
        rows = [self._relation(inferences[name]) for name in RELATIONS] if inferences else []
        return Situation(self._history(turns), tuple(rows))

    def reply(self, text: str, limit: int) -> tuple[Ids, int]:
        """The tokens to predict, and the characters they cover. A reply that is cut has no end."""
        kept = text[: limit * _CHARACTERS_PER_TOKEN]
        tokens = self.tokenizer.encode(kept, add_special_tokens=False)
        if len(tokens.ids) < limit and kept == text:
            return (*tokens.ids, self.end), len(text)
        return tuple(tokens.ids[:limit]), tokens.offsets[:limit][-1][1]

    def text(self, ids: Sequence[int]) -> str:
        # A reply that was cut may stop inside a character's bytes.
        return " ".join(self.tokenizer.decode(list(ids)).replace("\ufffd", "").split())

    def _history(self, turns: Sequence[Turn]) -> Ids:
        """`<s> turn </s> turn </s>`, keeping the newest tokens."""
        room = self.config.max_history_tokens - 1
        ids: list[int] = []
        for turn in reversed(turns):
            if len(ids) >= room:
                break
            ids[:0] = [*self._ids(turn.text[-room * _CHARACTERS_PER_TOKEN :]), self.end]
        return (self.start, *(ids[-room:] or [self.end]))

    def _relation(self, inferences: Sequence[str]) -> Ids:
        ids = self._ids("; ".join(inferences))[: self.config.knowledge.max_tokens - 2]
        return (self.start, *ids, self.end)

    def _ids(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)
