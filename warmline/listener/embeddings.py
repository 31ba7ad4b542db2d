"""A bank's replies and cues as sentence vectors, kept in the bundle beside their encoder."""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corpora.errors import InputError
from models.hub import ModelUnavailable, locate
from warmline.listener.bank import Entry
from warmline.listener.search import Cues, Scores
from warmline.listener.sentence_encoder import MODEL, SentenceEncoder, Vectors, convert

log = logging.getLogger("warmline")
_ENCODER = "sentence-encoder"
# The bank's replies and then their cues, in its order. bank.json's format version covers it.
_VECTORS = "bank-vectors.npy"
# A cosine that says nothing either way, so that one floor serves a bank with vectors or without.
_NEUTRAL = 0.5


def add_encoder(bundle_folder: Path, earlier: Path | None = None) -> bool:
    """That of an ``earlier`` bundle, or else the hub's. False if there is none to be had."""
    if earlier and (earlier / _ENCODER).exists():
        shutil.copytree(earlier / _ENCODER, bundle_folder / _ENCODER, copy_function=shutil.copyfile)
        return True
    try:
        convert(locate(MODEL), bundle_folder / _ENCODER)
    except ModelUnavailable as error:
        log.warning("%s The bank will be searched by its words alone.", error)
        return False
    return True


def open_encoder(bundle_folder: Path) -> SentenceEncoder | None:
    folder = bundle_folder / _ENCODER
    return SentenceEncoder(folder) if folder.exists() else None


def write_embeddings(bundle_folder: Path, entries: Sequence[Entry]) -> None:
    """Call this whenever the bank changes. A bundle with no encoder is left as it is."""
    if entries and (encoder := open_encoder(bundle_folder)):
        log.info("Indexing the bank's %s replies by meaning", f"{len(entries):,}")
        np.save(bundle_folder / _VECTORS, encoder.encode(_texts(entries)).astype(np.float16))


def _texts(entries: Sequence[Entry]) -> list[str]:
    return [entry.text for entry in entries] + [cue for entry in entries for cue in entry.cues]


def similarity(vectors: Vectors, query: Vectors) -> Scores:
    return np.asarray(vectors @ query - _NEUTRAL, np.float64)


class BankEmbeddings:
    def __init__(self, encoder: SentenceEncoder, vectors: Vectors, entries: Sequence[Entry]):
        self.encoder, self._vectors, self._size = encoder, vectors, len(entries)
        self._owners = Cues(entries)

    @classmethod
    def load(
        cls, bundle_folder: Path, stored: Sequence[Entry], searched: Sequence[Entry]
    ) -> "BankEmbeddings | None":
        """For the ``searched`` entries. Any that the bundle has not ``stored`` are encoded now."""
        if not searched or not (encoder := open_encoder(bundle_folder)):
            return None
        vectors = np.load(bundle_folder / _VECTORS) if stored else []
        if len(vectors) != len(_texts(stored)):
            raise InputError(f"{bundle_folder / _VECTORS} was made for another bank.")
        known, texts = dict(zip(_texts(stored), vectors, strict=True)), _texts(searched)
        if missing := [text for text in texts if text not in known]:
            known.update(zip(missing, encoder.encode(missing), strict=True))
        return cls(encoder, np.array([known[text] for text in texts], np.float32), searched)

    def match(self, said: str) -> dict[str, Scores]:
        """[entries]: how near ``said`` is to what each reply once answered, and to the reply."""
        found = similarity(self._vectors, self.encoder.encode([said])[0])
        replies, cues = found[: self._size], self._owners.best(found[self._size :], -np.inf)
        # A reply that a team added without cues stands in for them itself.
        return {"cue_meaning": np.where(np.isinf(cues), replies, cues), "meaning": replies}
