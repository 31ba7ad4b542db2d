"""`ceiling`: a plain GPT-2 and BART in our responders, against the same in CTranslate2.

Neither side has classifiers or knowledge, so a ratio below 1 is what a C++ engine could still gain.
"""

from functools import partial
from typing import Any

import torch

from benchmarks.speed import random_models
from benchmarks.speed.harness import Benchmark, BenchmarkOptions
from benchmarks.speed.inputs import History
from benchmarks.speed.random_models import BART_SPECIAL_TOKENS, REPLY_TOKENS
from benchmarks.speed.serving import CLIENTS, BatchWorkload
from models.comet.network import Seq2Seq
from models.int8 import quantise
from models.responder import Request


class PlainResponder(BatchWorkload):
    def __init__(self, family: str, clients: int, options: BenchmarkOptions) -> None:
        super().__init__(family, clients, options)
        self.model = getattr(random_models, family)(options, decoder_only=True)
        for network in self.model.networks:
            network.to(options.device)
        if options.reply_precision == "int8":
            quantise(self.model, [Request(self.histories(0)[0][0], max_tokens=4)])

    def facts(self) -> dict[str, Any]:
        return {"batch": self.clients}


class CTranslate2Decoder(BatchWorkload):
    def __init__(self, family: str, clients: int, options: BenchmarkOptions) -> None:
        super().__init__(family, clients, options)
        import ctranslate2

        from warmline.knowledge.conversion import convert

        self.model = getattr(random_models, family)(options, decoder_only=True)
        module = self.model.decoder.lm if family == "csd" else self.model.network.bart
        # The engine takes tokens by name, and any names will do.
        self.names = [*BART_SPECIAL_TOKENS, *map(str, range(4, module.config.vocab_size))]
        tokenizer = random_models.as_pretrained(random_models.word_tokenizer(self.names))
        folder = options.scratch / f"{family}-{clients}"
        module.config.save_pretrained(folder)
        convert(Seq2Seq(module, tokenizer), folder, folder / "converted")
        engine_class = ctranslate2.Generator if family == "csd" else ctranslate2.Translator
        self.engine = engine_class(
            str(folder / "converted"),
            options.device,
            compute_type="int8" if options.reply_precision == "int8" else "float32",
            intra_threads=torch.get_num_threads(),
        )

    def respond(self, histories: tuple[History, ...]) -> None:
        config = self.model.config
        rows = [[self.names[token] for token in self._ids(turns)] for turns in histories]
        if self.family == "csd":
            # The engine prefills a batch only as far as its shortest prompt, so all are made equal.
            mean = sum(map(len, rows)) // len(rows)
            self.engine.generate_batch(
                [(row * mean)[:mean] for row in rows],
                min_length=REPLY_TOKENS,
                max_length=REPLY_TOKENS,
                sampling_topk=config.sampling.top_k,
                include_prompt_in_result=False,
            )
        else:
            self.engine.translate_batch(
                rows,
                beam_size=config.decoding.beams,
                repetition_penalty=config.decoding.repetition_penalty,
                min_decoding_length=REPLY_TOKENS,
                max_decoding_length=REPLY_TOKENS,
            )

    def _ids(self, turns: History) -> list[int]:
        if self.family == "dcks":
            return list(self.model.tokenizer.encode_input(turns, None).history)
        (history,) = self.model.encode([Request(turns)])
        return [token for utterance in history for token in (0, *utterance.ids, 0)]


def benchmarks(options: BenchmarkOptions) -> list[Benchmark]:
    return [
        Benchmark(
            family,
            unit,
            ours=partial(PlainResponder, family, clients, options),
            baseline=partial(CTranslate2Decoder, family, clients, options),
        )
        for family in ("csd", "dcks")
        for clients, unit in ((CLIENTS, "replies/s"), (1, "ms"))
    ]
