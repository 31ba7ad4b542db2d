"""Histories, inferences and replies as token ids, for training and serving alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

from corpora.conversation import Turn
from models.dcks.base_model import DcksBaseModel
from models.dcks.config import DcksConfig
from models.knowledge import RELATIONS, Inferences

Ids = tuple[int, ...]
# Text is cut to this many characters for each allowed token before tokenizing, to bound the work.
_CHARACTERS_PER_TOKEN = 16


@dataclass(frozen=True, slots=True)
class EncoderInput:
    """All that the network is given. It has no place for the gold emotion."""

    history: Ids
    knowledge: tuple[Ids, ...]  # a row for each relation, or none when knowledge is off


class DcksTokenizer:
    def __init__(self, base: DcksBaseModel, config: DcksConfig) -> None:
        self.config = config
        self._tokenizer = tokenizer = Tokenizer.from_str(base.tokenizer.to_str())
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # so that a typed "</s>" stays text
        table = tokenizer.get_vocab()
        self.start, self.end = table["<s>"], table["</s>"]
        # BART's decoder was pre-trained to start from these two tokens.
        self.decoder_prefix: Ids = (self.end, self.start)
        # A reply may hold no special token, and no embedding row that lacks a token.
        rows, added = base.config.vocab_size, tokenizer.get_added_tokens_decoder()
        self.suppressed = [i for i in added if added[i].special and i != self.end and i < rows]
        self.suppressed += range(tokenizer.get_vocab_size(), rows)

    def encode_input(self, turns: Sequence[Turn], inferences: Inferences | None) -> EncoderInput:
        rows = [self._encode_relation(inferences[name]) for name in RELATIONS] if inferences else []
        return EncoderInput(self._encode_history(turns), tuple(rows))

    def encode_reply(self, text: str, limit: int) -> tuple[Ids, int]:
        """The tokens to predict, and the characters they cover. A reply that is cut has no end."""
        kept = text[: limit * _CHARACTERS_PER_TOKEN]
        tokens = self._tokenizer.encode(kept, add_special_tokens=False)
        if len(tokens.ids) < limit and kept == text:
            return (*tokens.ids, self.end), len(text)
        return tuple(tokens.ids[:limit]), tokens.offsets[:limit][-1][1]

    def decode(self, ids: Sequence[int]) -> str:
        # A reply that was cut may stop inside a character's bytes.
        return " ".join(self._tokenizer.decode(list(ids)).replace("\ufffd", "").split())

    def _encode_history(self, turns: Sequence[Turn]) -> Ids:
        """`<s> turn </s> turn </s>`, keeping the newest tokens."""
        limit = self.config.max_history_tokens - 1
        ids: list[int] = []
        for turn in reversed(turns):
            if len(ids) >= limit:
                break
            ids = [*self._encode(turn.text[-limit * _CHARACTERS_PER_TOKEN :]), self.end, *ids]
        return (self.start, *(ids[-limit:] or [self.end]))

    def _encode_relation(self, inferences: Sequence[str]) -> Ids:
        ids = self._encode("; ".join(inferences))[: self.config.knowledge.max_tokens - 2]
        return (self.start, *ids, self.end)

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)
