"""A bank's replies and cues as sentence vectors, stored in the bundle beside their encoder."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corpora.errors import InputError
from warmline.listener.bank import BankEntry
from warmline.listener.search import CueMaxPool
from warmline.listener.sentence_encoder import SentenceEncoder, Vectors, open_encoder
from warmline.tfidf import Scores

log = logging.getLogger("warmline")
# It has a row for each reply and then for each cue. The format version of bank.json covers it.
_VECTORS_FILE = "bank-vectors.npy"
# Cosines are centred on this, so that one threshold serves a bank with vectors or without.
_NEUTRAL_COSINE = 0.5


def write_embeddings(bundle_folder: Path, entries: Sequence[BankEntry]) -> None:
    """Encode a bank's entries, if the bundle has an encoder."""
    if entries and (encoder := open_encoder(bundle_folder)):
        log.info("Indexing the bank's %s replies by meaning", f"{len(entries):,}")
        np.save(bundle_folder / _VECTORS_FILE, encoder.encode(_texts(entries)).astype(np.float16))


def _texts(entries: Sequence[BankEntry]) -> list[str]:
    return [entry.text for entry in entries] + [cue for entry in entries for cue in entry.cues]


def similarity(vectors: Vectors, query: Vectors) -> Scores:
    return np.asarray(vectors @ query - _NEUTRAL_COSINE, np.float64)


class BankEmbeddings:
    def __init__(self, encoder: SentenceEncoder, vectors: Vectors, entries: Sequence[BankEntry]):
        self.encoder, self._vectors, self._size = encoder, vectors, len(entries)
        self._best_cue = CueMaxPool(entries)

    @classmethod
    def load(
        cls, bundle_folder: Path, stored: Sequence[BankEntry], searched: Sequence[BankEntry]
    ) -> "BankEmbeddings | None":
        """Load the vectors of the ``searched`` entries, and encode any that were not ``stored``."""
        if not searched or not (encoder := open_encoder(bundle_folder)):
            return None
        rows = np.load(bundle_folder / _VECTORS_FILE) if stored else []
        if len(rows) != len(_texts(stored)):
            raise InputError(f"{bundle_folder / _VECTORS_FILE} was made for another bank.")
        vectors, texts = dict(zip(_texts(stored), rows, strict=True)), _texts(searched)
        if missing := [text for text in texts if text not in vectors]:
            vectors.update(zip(missing, encoder.encode(missing), strict=True))
        return cls(encoder, np.array([vectors[text] for text in texts], np.float32), searched)

    def features(self, text: str) -> dict[str, Scores]:
        """Return, for each entry, how near ``text`` is to its nearest cue and to its reply."""
        scores = similarity(self._vectors, self.encoder.encode([text])[0])
        replies, cues = scores[: self._size], self._best_cue(scores[self._size :], -np.inf)
        # A reply that a reviewer added without cues serves as its own cue.
        return {"cue_meaning": np.where(np.isinf(cues), replies, cues), "meaning": replies}
