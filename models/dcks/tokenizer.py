"""Histories, inferences and replies as token ids, for training and serving alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

from corpora.conversation import Turn
from models.dcks.base_model import DcksBaseModel
from models.dcks.config import DcksConfig
from models.dcks.exchanges import InformedHistory
from models.knowledge import RELATIONS, Inferences

Ids = tuple[int, ...]
# Text is cut to this many characters for each allowed token before tokenizing, to bound the work.
_CHARACTERS_PER_TOKEN = 16
# Words that BART knows, to mark a relation's inferences where they go before the history.
_TAGS = dict(zip(RELATIONS, ("Feels", "Wants", "Needed", "Meant", "Then"), strict=True))


@dataclass(frozen=True, slots=True)
class EncoderInput:
    """All that the network is given. It has no place for the gold emotion."""

    history: Ids
    knowledge: tuple[Ids, ...]  # a row for each relation, if there is a knowledge encoder


class DcksTokenizer:
    def __init__(self, base: DcksBaseModel, config: DcksConfig) -> None:
        self.config, self._positions = config, base.config.max_position_embeddings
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

    def encode_inputs(
        self, examples: Sequence[InformedHistory], orders: Sequence[Sequence[int]] | None
    ) -> list[EncoderInput]:
        pairs = zip(examples, orders or [()] * len(examples), strict=True)
        return [self.encode_input(*example, order) for example, order in pairs]

    def encode_input(
        self, turns: Sequence[Turn], inferences: Inferences | None, order: Sequence[int] = ()
    ) -> EncoderInput:
        """``order`` is a probe's selection, with the winner last. Without one, all are kept."""
        history = self._encode_history(turns)
        if not inferences:
            return EncoderInput(history, ())
        if not self.config.emotion.encoder:
            rows = (self._encode_relation("; ".join(inferences[name])) for name in RELATIONS)
            return EncoderInput(history, tuple(rows))
        only_winner = order and self.config.knowledge.attend == "winner"
        names = [RELATIONS[order[-1]]] if only_winner else RELATIONS
        texts = [f"{_TAGS[n]}: {'; '.join(inferences[n])}" for n in names if inferences[n]]
        tagged = [token for text in texts for token in self._encode_relation(text)[1:]]
        return EncoderInput((self.start, *[*tagged, *history[1:]][1 - self._positions :]), ())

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

    def _encode_relation(self, text: str) -> Ids:
        ids = self._encode(text)[: self.config.knowledge.max_tokens - 2]
        return (self.start, *ids, self.end)

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)
