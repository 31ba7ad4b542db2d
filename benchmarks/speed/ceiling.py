"""`ceiling`: a plain GPT-2 and BART in our responders, against the same in CTranslate2.

Neither side has classifiers or knowledge, so a ratio below 1 is what a C++ engine could still gain.
"""

from abc import abstractmethod
from functools import partial
from typing import Any

import torch

from benchmarks.speed import blank_models
from benchmarks.speed.crowd import History, scripts
from benchmarks.speed.race import Conditions, Race, Side
from benchmarks.speed.replying import CLIENTS, precision
from models.comet.network import Seq2Seq
from models.csd.responder import as_history, history_budget
from models.int8 import quantise
from models.responder import Request


class _Writer(Side):
    def __init__(self, family: str, clients: int, conditions: Conditions) -> None:
        super().__init__()
        self.family, self.clients = family, clients
        self.model: Any = getattr(blank_models, family)(conditions, bare=True)
        self.talks = partial(scripts, family, conditions, clients)

    def run(self, number: int) -> float:
        batches = list(zip(*self.talks(number), strict=True))
        for histories in batches:
            self.write(histories)
        return len(batches) * self.clients

    @abstractmethod
    def write(self, histories: tuple[History, ...]) -> None:
        """Answer one batch."""

    def facts(self) -> dict[str, Any]:
        return {"batch": self.clients}


class Ours(_Writer):
    def __init__(self, family: str, clients: int, conditions: Conditions) -> None:
        super().__init__(family, clients, conditions)
        for network in self.model.networks:
            network.to(conditions.device)
        if precision(conditions) == "int8":
            quantise(self.model, [Request(self.talks(0)[0][0], max_tokens=4)])

    def write(self, histories: tuple[History, ...]) -> None:
        self.model.respond([Request(turns) for turns in histories])


class CTranslate2(_Writer):
    def __init__(self, family: str, clients: int, conditions: Conditions) -> None:
        super().__init__(family, clients, conditions)
        import ctranslate2

        from warmline.knowledge.conversion import convert

        module = self.model.decoder.lm if family == "csd" else self.model.network.bart
        # The engine takes tokens by name, and any names will do.
        self.names = [
            "<s>",
            "<pad>",
            "</s>",
            "<unk>",
            *map(str, range(4, module.config.vocab_size)),
        ]
        tokenizer = blank_models.as_pretrained(blank_models.word_tokenizer(self.names))
        module.config.save_pretrained(folder := conditions.scratch / f"{family}-{clients}")
        convert(Seq2Seq(module, tokenizer), folder, folder / "converted")
        self.engine = (ctranslate2.Generator if family == "csd" else ctranslate2.Translator)(
            str(folder / "converted"),
            conditions.device,
            compute_type="int8" if precision(conditions) == "int8" else "float32",
            intra_threads=torch.get_num_threads(),
        )

    def write(self, histories: tuple[History, ...]) -> None:
        model, length = self.model, blank_models.REPLY_TOKENS
        rows = [[self.names[at] for at in self._ids(turns)] for turns in histories]
        if self.family == "csd":
            # It reads a batch's prompts in one pass only as far as the shortest goes.
            mean = sum(map(len, rows)) // len(rows)
            self.engine.generate_batch(
                [(row * mean)[:mean] for row in rows],
                min_length=length,
                max_length=length,
                sampling_topk=model.config.sampling.top_k,
                include_prompt_in_result=False,
            )
        else:
            self.engine.translate_batch(
                rows,
                beam_size=model.config.decoding.beams,
                repetition_penalty=model.config.decoding.repetition_penalty,
                min_decoding_length=length,
                max_decoding_length=length,
            )

    def _ids(self, turns: History) -> list[int]:
        model, layout = self.model, self.model.layout
        if self.family == "dcks":
            return list(layout.situation(turns, None).history)
        history = as_history(turns, [{}] * len(turns), model.vocabulary, model.config)
        kept = layout.newest(history, history_budget(model.config))
        return [at for each in kept for at in (0, *each.ids, 0)]


def races(conditions: Conditions) -> list[Race]:
    return [
        Race(family, unit, *(partial(s, family, clients, conditions) for s in (Ours, CTranslate2)))
        for family in ("csd", "dcks")
        for clients, unit in ((CLIENTS, "replies/s"), (1, "ms"))
    ]
