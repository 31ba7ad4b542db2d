"""Encoding Warmline's own lines once on each machine. Nobody's private text is cached."""

from collections.abc import Sequence

import numpy as np

from corpora.files import atomic_file
from warmline.home import cache_dir
from warmline.listener.bank_building import sample_entries
from warmline.listener.remarks import remark_examples
from warmline.listener.sentence_encoder import SentenceEncoder, Vectors


def encode_cached(encoder: SentenceEncoder, texts: Sequence[str], language: str) -> Vectors:
    """Vectors are rounded as a bundle stores them, so the cache changes no result."""
    file, vectors = cache_dir() / "vectors" / f"{encoder.digest}-{language}.npz", {}
    if file.exists():
        with np.load(file) as arrays:
            vectors = dict(zip(arrays["texts"].tolist(), arrays["vectors"], strict=True))
    if new := [text for text in dict.fromkeys(texts) if text not in vectors]:
        vectors.update(zip(new, encoder.encode(new).astype(np.float16), strict=True))
        ours = {text for entry in sample_entries(language) for text in (entry.text, *entry.cues)}
        ours.update(remark_examples())
        if not ours.isdisjoint(new):
            kept = [text for text in vectors if text in ours]
            with atomic_file(file) as partial, partial.open("wb") as stream:
                np.savez(stream, texts=kept, vectors=[vectors[text] for text in kept])
    return np.array([vectors[text] for text in texts], np.float32)
