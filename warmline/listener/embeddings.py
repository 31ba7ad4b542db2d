"""A bank's replies and cues as sentence vectors, stored in the bundle beside their encoder."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corpora.errors import InputError
from warmline.listener.bank import BankEntry
from warmline.listener.search import CueMaxPool, cues_of
from warmline.listener.sentence_encoder import SentenceEncoder, Vectors, open_encoder
from warmline.tfidf import Scores

log = logging.getLogger("warmline")
# It has a row for each reply and then for each cue. The format version of bank.json covers it.
VECTORS_FILE = "bank-vectors.npy"
# Cosines are centred on this, so that one threshold serves a bank with vectors or without.
_NEUTRAL_COSINE = 0.5


def write_embeddings(bundle_folder: Path, entries: Sequence[BankEntry]) -> None:
    """Encode a bank's entries, if the bundle has an encoder."""
    if not entries or not (encoder := open_encoder(bundle_folder)):
        return
    log.info("Indexing the bank's %s replies by meaning", f"{len(entries):,}")
    np.save(bundle_folder / VECTORS_FILE, encoder.encode(_texts(entries)).astype(np.float16))


def _texts(entries: Sequence[BankEntry]) -> list[str]:
    return [entry.text for entry in entries] + [cue for entry in entries for cue in entry.cues]


def similarity(vectors: Vectors, query: Vectors) -> Scores:
    return np.asarray(vectors @ query - _NEUTRAL_COSINE, np.float64)


class BankEmbeddings:
    def __init__(
        self, encoder: SentenceEncoder, vectors: dict[str, Vectors], entries: Sequence[BankEntry]
    ) -> None:
        self.encoder, self._best_cue = encoder, CueMaxPool(entries)
        cues = [cue for entry in entries for cue in cues_of(entry)]
        self._replies = np.array([vectors[entry.text] for entry in entries], np.float32)
        self._cues = np.array([vectors[cue] for cue in cues], np.float32)

    @classmethod
    def load(
        cls, bundle_folder: Path, stored: Sequence[BankEntry], searched: Sequence[BankEntry]
    ) -> "BankEmbeddings | None":
        """Load the vectors of the ``searched`` entries, and encode any that were not ``stored``."""
        if not searched or not (encoder := open_encoder(bundle_folder)):
            return None
        rows = np.load(bundle_folder / VECTORS_FILE) if stored else []
        if len(rows) != len(_texts(stored)):
            raise InputError(f"{bundle_folder / VECTORS_FILE} was made for another bank.")
        vectors = dict(zip(_texts(stored), rows, strict=True))
        if missing := [text for text in _texts(searched) if text not in vectors]:
            vectors.update(zip(missing, encoder.encode(missing), strict=True))
        return cls(encoder, vectors, searched)

    def features(self, text: str) -> dict[str, Scores]:
        """Find, for each entry, how near ``text`` is to its nearest cue and to its reply."""
        [vector] = self.encoder.encode([text])
        return {
            "cue_meaning": self._best_cue(similarity(self._cues, vector)),
            "meaning": similarity(self._replies, vector),
        }
