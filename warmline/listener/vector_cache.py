"""Encoding Warmline's own lines once on each machine. Give it nobody's private text."""

import logging
from collections.abc import Sequence
from hashlib import sha256

import numpy as np

from corpora.files import atomic_file
from warmline.home import cache_dir
from warmline.listener.sentence_encoder import SentenceEncoder, Vectors

log = logging.getLogger("warmline")


def encode_cached(encoder: SentenceEncoder, lines: Sequence[str]) -> Vectors:
    digest = sha256("\n".join(lines).encode()).hexdigest()[:16]
    file = cache_dir() / "vectors" / f"{encoder.digest}-{digest}.npy"
    if not file.exists():
        log.info("Encoding %s example lines, once on this machine", f"{len(lines):,}")
        vectors = encoder.encode(lines).astype(np.float16)
        with atomic_file(file) as partial, partial.open("wb") as stream:
            np.save(stream, vectors)
    return np.asarray(np.load(file), np.float32)
