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
from benchmarks.speed.serving import CLIENTS, BatchWorkload, DirectResponder, write_bundle
from models.comet.network import Seq2Seq
from models.responder import Request
from warmline.bundle.bundle import Bundle


def _network(model: Any, family: str) -> Any:
    return model.decoder.lm if family == "csd" else model.network.bart


def _token_names(network: Any) -> list[str]:
    """The engine takes tokens by name, and any names will do."""
    return [*BART_SPECIAL_TOKENS, *map(str, range(4, network.config.vocab_size))]


def write_both_forms(family: str, options: BenchmarkOptions) -> None:
    from warmline.knowledge.conversion import convert

    write_bundle(family, options, decoder_only=True)
    network = _network(Bundle.open(options.scratch / family).load_model(), family)
    tokenizer = random_models.as_pretrained(random_models.word_tokenizer(_token_names(network)))
    folder = options.scratch / f"{family}-engine"
    network.config.save_pretrained(folder)
    convert(Seq2Seq(network, tokenizer), folder, folder / "converted")


class PlainResponder(DirectResponder):
    def __init__(self, family: str, clients: int, options: BenchmarkOptions) -> None:
        super().__init__(family, clients, options)
        self.model.prefixes = None  # the engine keeps none, and the two must do the same work

    def facts(self) -> dict[str, Any]:
        return {"batch": self.clients, "precision": self.options.reply_precision}


class CTranslate2Decoder(BatchWorkload):
    def __init__(self, family: str, clients: int, options: BenchmarkOptions) -> None:
        super().__init__(family, clients, options)
        import ctranslate2

        self.model = Bundle.open(options.scratch / family).load_model()  # this only tokenizes
        self.names = _token_names(_network(self.model, family))
        engine_class = ctranslate2.Generator if family == "csd" else ctranslate2.Translator
        self.engine = engine_class(
            str(options.scratch / f"{family}-engine" / "converted"),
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
        Benchmark.against(
            {"CTranslate2": partial(CTranslate2Decoder, family, clients, options)},
            family,
            unit,
            ours=partial(PlainResponder, family, clients, options),
            # Both batch sizes load what the first has written.
            prepare=partial(write_both_forms, family, options) if clients == CLIENTS else None,
        )
        for family in ("csd", "dcks")
        for clients, unit in ((CLIENTS, "replies/s"), (1, "ms"))
    ]
