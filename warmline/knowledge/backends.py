"""Beam search over queries of one length, with CTranslate2 or with transformers' `generate`."""

import ctypes
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from models.knowledge import QuerySettings

log = logging.getLogger("warmline")

Ids = Sequence[int]


def ctranslate2_has_cuda() -> bool:
    """CTranslate2's wheels need CUDA 12's cuBLAS, which a torch built for CUDA 13 lacks."""
    import torch  # noqa: F401  (This loads the CUDA libraries that came with torch.)

    try:
        ctypes.CDLL("libcublas.so.12")
    except OSError:
        return False
    return True


def ctranslate2_runs_on(device: str) -> bool:
    return not device.startswith("cuda") or ctranslate2_has_cuda()


class CTranslate2Backend:
    def __init__(
        self, folder: Path, tokenizer: Tokenizer, device: str, gpu_precision: str, threads: int
    ) -> None:
        import ctranslate2

        if not ctranslate2_runs_on(device):
            log.warning("CTranslate2 finds no libcublas.so.12, so it runs on the CPU.")
            device = "cpu"
        kind, _, index = device.partition(":")
        on_gpu = kind == "cuda"
        self.tokenizer, self.batch_size = tokenizer, 256 if on_gpu else 32
        self.translator = ctranslate2.Translator(
            str(folder),
            "cuda" if on_gpu else "cpu",
            device_index=int(index or 0) if on_gpu else 0,
            compute_type=gpu_precision if on_gpu else "int8",
            intra_threads=threads,
        )

    def __call__(self, queries: Sequence[Ids], settings: QuerySettings) -> list[list[Ids]]:
        results = self.translator.translate_batch(
            [[self.tokenizer.id_to_token(i) for i in ids] for ids in queries],
            beam_size=settings.beams,
            num_hypotheses=settings.beams,
            max_decoding_length=settings.max_tokens,
            length_penalty=1.0,
        )
        return [[self._ids(tokens) for tokens in result.hypotheses] for result in results]

    def _ids(self, tokens: Sequence[str]) -> Ids:
        """A model's embedding table may have spare rows, whose tokens the tokenizer lacks."""
        return [i for token in tokens if (i := self.tokenizer.token_to_id(token)) is not None]


class GenerateBackend:
    def __init__(self, folder: Path, device: str) -> None:
        from models.comet.network import Seq2Seq

        self.module: Any = Seq2Seq.from_name(str(folder)).module.to(device)
        self.batch_size = 16 if device == "cpu" else 128

    def __call__(self, queries: Sequence[Ids], settings: QuerySettings) -> list[list[Ids]]:
        import torch

        beams, input_ids = settings.beams, torch.tensor(queries, device=self.module.device)
        beam_options = {"num_beams": beams, "length_penalty": 1.0, "early_stopping": True}
        sequences = self.module.generate(
            input_ids=input_ids,
            attention_mask=torch.ones_like(input_ids),
            do_sample=False,
            num_return_sequences=beams,
            min_new_tokens=1,
            max_new_tokens=settings.max_tokens,
            **(beam_options if beams > 1 else {}),
        ).tolist()
        return [sequences[start : start + beams] for start in range(0, len(sequences), beams)]
