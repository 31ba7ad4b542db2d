"""The sentence encoder that a bundle carries, converted to CTranslate2's int8."""

import logging
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from corpora.sequences import batched
from models.hub import ModelUnavailable, locate, quiet_loading
from warmline.language import Span, in_script, is_cantonese

log = logging.getLogger("warmline")
# It is Apache-2.0, and reads both Chinese and English. The ranking's weights suit its scale.
MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Its cosines mean little. The network that tells situations was trained on its token states.
SITUATION_MODEL = "google-bert/bert-base-chinese"
# A bundle's provenance names its encoder under this setting.
ENCODER_SETTING = "search_by_meaning"
ENCODER_FOLDER = "sentence-encoder"
_MAX_TOKENS = 128
_MAX_CHARACTERS = 16 * _MAX_TOKENS
_BATCH_SIZE = 64

Vectors = NDArray[np.float32]


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        import ctranslate2
        import torch

        self._model = ctranslate2.Encoder(str(folder), intra_threads=torch.get_num_threads())
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS, direction="left")

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return [texts, d] unit vectors."""
        means = {text: states.mean(0) for text, states in self.token_states(texts)}
        vectors = np.stack([means[text] for text in texts])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def token_states(self, texts: Sequence[str]) -> Iterator[tuple[str, Vectors]]:
        """Yield each distinct text with its [tokens, d] states.

        No batch is padded, so no text's states depend on its batch.
        """
        ids = {text: self._tokenize(text).ids for text in texts}
        by_length = defaultdict(list)
        for text in ids:
            by_length[len(ids[text])].append(text)
        for group in by_length.values():
            for batch in batched(group, _BATCH_SIZE):
                states = self._model.forward_batch([ids[text] for text in batch]).last_hidden_state
                yield from zip(batch, np.array(states), strict=True)

    def token_spans(self, text: str) -> list[Span]:
        """Return where each token between [CLS] and [SEP] starts and ends in the text."""
        cut = max(0, len(text) - _MAX_CHARACTERS)
        return [(cut + start, cut + end) for start, end in self._tokenize(text).offsets[1:-1]]

    def _tokenize(self, text: str) -> Encoding:
        text = text[-_MAX_CHARACTERS:]
        # Cantonese comes in both scripts, whichever the model was trained in.
        return self._tokenizer.encode(in_script(text, "simplified") if is_cantonese(text) else text)


def open_encoder(bundle_folder: Path) -> SentenceEncoder | None:
    folder = bundle_folder / ENCODER_FOLDER
    return SentenceEncoder(folder) if folder.exists() else None


def add_encoder(bundle_folder: Path, model: str, earlier: Path | None = None) -> bool:
    """Copy an ``earlier`` bundle's encoder, or else download it. Return False if neither works."""
    from ctranslate2.converters import TransformersConverter

    if earlier and (earlier / ENCODER_FOLDER).exists():
        shutil.copytree(
            earlier / ENCODER_FOLDER, bundle_folder / ENCODER_FOLDER, copy_function=shutil.copyfile
        )
        return True
    try:
        source = locate(model)
    except ModelUnavailable as error:
        log.warning("%s The bank will be searched by its words alone.", error)
        return False
    with quiet_loading():
        converter = TransformersConverter(str(source), copy_files=["tokenizer.json"])
        converter.convert(str(bundle_folder / ENCODER_FOLDER), quantization="int8")
    return True
