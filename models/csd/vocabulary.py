"""Text to tokens and back, without losing Chinese punctuation or adding spaces."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from corpora.errors import InputError

# Punctuation that bert-base-chinese lacks, each with an unambiguous substitute that it has.
_SUBSTITUTES = {"“": "「", "”": "」", "‘": "『", "’": "』", "…": "⋯", "—": "─"}
_SPECIAL = {"pad": "[PAD]", "unknown": "[UNK]", "start": "[CLS]", "end": "[SEP]", "mask": "[MASK]"}
# Placeholders such as [unused1] and <S>, and the sign that would read as a WordPiece prefix.
# <0xE4> is a byte of text.
_NOT_TEXT = re.compile(r"\[\w+\]|<(?!0x)\w+>|#+")
# WordPiece splits text at white space, so no text becomes one of these. Copies of one vocabulary
# differ in them, since some tools strip each line.
_BLANK_WORDPIECE = re.compile(r"(##)?\s*")


@dataclass(frozen=True)
class Tokens:
    ids: list[int]
    starts: list[int]  # the offset of each token's first character


class Vocabulary:
    def __init__(self, tokenizer: Tokenizer, special: dict[str, int]) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer, self._special = tokenizer, special
        self.pad, self.start, self.end = special["pad"], special["start"], special["end"]
        self.unknown, self.mask = special.get("unknown", -1), special.get("mask", -1)
        self.table: dict[str, int] = tokenizer.get_vocab()
        self._wordpiece = isinstance(tokenizer.model, models.WordPiece)
        self._substitutes = {
            mark: substitute
            for mark, substitute in _SUBSTITUTES.items()
            if self._wordpiece and mark not in self.table and substitute in self.table
        }
        self._originals = str.maketrans({b: a for a, b in self._substitutes.items()})

    def __len__(self) -> int:
        return len(self.table)

    @classmethod
    def of(cls, tokenizer: Any, end: int | None = None) -> "Vocabulary":
        """Wrap a transformers tokenizer. A chat template may ``end`` replies in its own way."""
        fallbacks = {
            "start": ("cls", "bos", "eos", "sep"),
            "end": ("sep", "eos"),
            "pad": ("pad", "eos", "sep"),
            "unknown": ("unk",),
            "mask": ("mask",),
        }
        special = {} if end is None else dict.fromkeys(("start", "end", "pad"), end)
        for role, names in fallbacks.items():
            for name in names:
                if (token_id := getattr(tokenizer, f"{name}_token_id")) is not None:
                    special.setdefault(role, token_id)
        if "end" not in special:
            raise InputError(f"{tokenizer.name_or_path} has no token that ends a text.")
        return cls(tokenizer.backend_tokenizer, special)

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> "Vocabulary":
        """Make a vocabulary with one token for each character of ``texts``."""
        characters = sorted({c for text in texts for c in text.lower() if not c.isspace()})
        continuations = [f"##{c}" for c in characters if c.isalnum() and not "一" <= c <= "鿿"]
        table = {t: i for i, t in enumerate([*_SPECIAL.values(), *characters, *continuations])}
        tokenizer = Tokenizer(models.WordPiece(table, unk_token="[UNK]"))
        tokenizer.normalizer = normalizers.BertNormalizer(lowercase=False)
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        return cls(tokenizer, {name: table[token] for name, token in _SPECIAL.items()})

    @classmethod
    def load(cls, file: Path) -> "Vocabulary":
        record = json.loads(file.read_text(encoding="utf-8"))
        return cls(Tokenizer.from_str(json.dumps(record["tokenizer"])), record["special"])

    def save(self, file: Path) -> None:
        record = {"special": self._special, "tokenizer": json.loads(self.tokenizer.to_str())}
        file.write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")

    def encode(self, text: str) -> Tokens:
        if self._wordpiece:
            # Each character becomes exactly one, so that offsets still point into the original.
            text = "".join(self._substitutes.get(c) or c.lower()[0] for c in text)
        # A typed "[SEP]" must stay text. The flag is set on each call because pickling drops it.
        self.tokenizer.encode_special_tokens = True
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        return Tokens(encoding.ids, [start for start, _ in encoding.offsets])

    def decode(self, ids: Sequence[int]) -> str:
        if not self._wordpiece:
            return self.tokenizer.decode(list(ids)).replace("\ufffd", "").strip()
        text = ""
        for token in filter(None, map(self.tokenizer.id_to_token, ids)):
            if token.startswith("##"):
                token = token[2:]
            elif _is_latin(text[-1:]) and _is_latin(token[0]):
                text += " "
            text += token
        return text.translate(self._originals)

    def same_ids_as(self, other: "Vocabulary") -> bool:
        """Whether each token that a text can hold has the same id in both."""
        return self._without_blanks() == other._without_blanks()

    def generable_ids(self) -> set[int]:
        """The tokens that a decoder may generate: those of ordinary text, and the end."""
        ids = {i for token, i in self._without_blanks().items() if not _NOT_TEXT.fullmatch(token)}
        special = {*self._special.values(), *self.tokenizer.get_added_tokens_decoder()}
        return (ids - special) | {self.end}

    def _without_blanks(self) -> dict[str, int]:
        if not self._wordpiece:
            return self.table
        return {t: i for t, i in self.table.items() if not _BLANK_WORDPIECE.fullmatch(t)}


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()
