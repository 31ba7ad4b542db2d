"""A bank's replies and cues as sentence vectors, stored in the bundle beside their encoder."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpora.errors import InputError
from warmline.listener.bank import BankEntry
from warmline.listener.remarks import RemarkClassifier, remark_examples
from warmline.listener.search import CueMaxPool, cues_of
from warmline.listener.sentence_encoder import SentenceEncoder, Vectors, open_encoder
from warmline.listener.vector_cache import encode_cached
from warmline.tfidf import Scores

log = logging.getLogger("warmline")
# It has a row for each reply and then for each cue. The format version of bank.json covers it.
_VECTORS_FILE = "bank-vectors.npy"
# Cosines are centred on this, so that one threshold serves a bank with vectors or without.
_NEUTRAL_COSINE = 0.5
# Below this probability, a plain invitation to say more fits as often as the kind's own line.
_SURE_OF_KIND = 0.5


class Meaning(NamedTuple):
    features: dict[str, Scores]
    kind: str | None  # the kind of remark, if the bundle knows the kinds


def write_embeddings(bundle_folder: Path, entries: Sequence[BankEntry], language: str) -> None:
    """Encode a bank's entries, and learn the kinds of remark, if the bundle has an encoder."""
    if not entries or not (encoder := open_encoder(bundle_folder)):
        return
    log.info("Indexing the bank's %s replies by meaning", f"{len(entries):,}")
    vectors = encode_cached(encoder, _texts(entries), language)
    np.save(bundle_folder / _VECTORS_FILE, vectors.astype(np.float16))
    if language == "zh":
        examples = remark_examples()
        vectors = encode_cached(encoder, list(examples), language)
        RemarkClassifier.fit(examples, vectors).save(bundle_folder)


def _texts(entries: Sequence[BankEntry]) -> list[str]:
    return [entry.text for entry in entries] + [cue for entry in entries for cue in entry.cues]


def similarity(vectors: Vectors, query: Vectors) -> Scores:
    return np.asarray(vectors @ query - _NEUTRAL_COSINE, np.float64)


class BankEmbeddings:
    def __init__(
        self,
        encoder: SentenceEncoder,
        vectors: dict[str, Vectors],
        entries: Sequence[BankEntry],
        remarks: RemarkClassifier | None = None,
    ) -> None:
        self.encoder, self.remarks, self._best_cue = encoder, remarks, CueMaxPool(entries)
        cues = [cue for entry in entries for cue in cues_of(entry)]
        self._replies = np.array([vectors[entry.text] for entry in entries], np.float32)
        self._cues = np.array([vectors[cue] for cue in cues], np.float32)
        if remarks:
            self._cue_kinds = np.sqrt(remarks.probabilities(cues, self._cues))

    @classmethod
    def load(
        cls,
        bundle_folder: Path,
        stored: Sequence[BankEntry],
        searched: Sequence[BankEntry],
        language: str,
    ) -> "BankEmbeddings | None":
        """Load the vectors of the ``searched`` entries, and encode any that were not ``stored``."""
        if not searched or not (encoder := open_encoder(bundle_folder)):
            return None
        rows = np.load(bundle_folder / _VECTORS_FILE) if stored else []
        if len(rows) != len(_texts(stored)):
            raise InputError(f"{bundle_folder / _VECTORS_FILE} was made for another bank.")
        vectors = dict(zip(_texts(stored), rows, strict=True))
        if missing := [text for text in _texts(searched) if text not in vectors]:
            vectors.update(zip(missing, encode_cached(encoder, missing, language), strict=True))
        return cls(encoder, vectors, searched, RemarkClassifier.load(bundle_folder))

    def search(self, text: str) -> Meaning:
        """Find, for each entry, how near ``text`` is to its nearest cue and to its reply."""
        vector = self.encoder.encode([text])
        features = {
            "cue_meaning": self._best_cue(similarity(self._cues, vector[0])),
            "meaning": similarity(self._replies, vector[0]),
        }
        if not self.remarks:
            return Meaning(features, None)
        [kinds] = self.remarks.probabilities([text], vector)
        # The Bhattacharyya coefficient of the two distributions.
        features["same_kind"] = self._best_cue(self._cue_kinds @ np.sqrt(kinds))
        kind = self.remarks.kinds[kinds.argmax()] if kinds.max() >= _SURE_OF_KIND else "unclear"
        return Meaning(features, str(kind))
