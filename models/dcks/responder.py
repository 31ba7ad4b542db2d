"""A trained DCKS: it infers commonsense, names the emotion, picks a relation and replies."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby, islice
from pathlib import Path
from random import Random
from typing import Any

import torch

from corpora.conversation import Turn
from models.batching import in_sorted_batches
from models.dcks.base import Base
from models.dcks.config import DcksConfig
from models.dcks.exchanges import last_said
from models.dcks.layout import Layout, Situation
from models.dcks.network import Dcks, Memory, Reading
from models.dcks.search import Search, write
from models.knowledge import KNOWLEDGE_FOLDER, RELATIONS, Inferences, KnowledgeSource
from models.responder import LabelPrediction, Likelihood, Request, Responder, Response
from models.stored_config import config_from
from models.weights import load_module, save_module

_LONGEST_SCORED = 256
_AT_ONCE = 32

History = Sequence[Turn]


class DcksResponder(Responder):
    label_scope = "conversation"

    def __init__(
        self, base: Base, network: Dcks, emotions: Sequence[str], source: KnowledgeSource | None
    ) -> None:
        self.base, self.network, self.config = base, network.eval(), network.config
        self.emotions, self.source = list(emotions), source
        self.labels = {"emotion": self.emotions} if emotions else {}
        self.layout = Layout(base, self.config)

    @classmethod
    def load(
        cls, folder: Path, source: KnowledgeSource | None, device: str = "cpu"
    ) -> "DcksResponder":
        record = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        config, base = config_from(DcksConfig, record["config"]), Base.load(folder)
        network = Dcks(config, base.build(config.dropout, blank=True), len(record["emotions"]))
        load_module(network, folder / "dcks.safetensors")
        return cls(base, network.to(device), record["emotions"], source)

    @property
    def networks(self) -> Sequence[torch.nn.Module]:
        """The workspace reads the emotion head's own weights, so that is left out."""
        return [self.network.bart, self.network.knowledge_encoders, self.network.refiners]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        record = {"emotions": self.emotions, "config": asdict(self.config)}
        (folder / "model.json").write_text(json.dumps(record, indent=1), encoding="utf-8")
        self.base.save(folder)
        save_module(self.network, folder / "dcks.safetensors")
        if self.source:
            self.source.save(folder / KNOWLEDGE_FOLDER)

    @torch.no_grad()
    def label(self, conversations: Sequence[History]) -> list[list[dict[str, LabelPrediction]]]:
        if not self.emotions:
            return [[{} for _ in turns] for turns in conversations]
        so_far = [turns[: at + 1] for turns in conversations for at in range(len(turns))]
        guesses = iter(
            in_sorted_batches(
                lambda part: self._guesses(self.network.read(part)),
                self._situations(so_far)[0],
                lambda situation: len(situation.history),
                _AT_ONCE,
            )
        )
        return [[{"emotion": g} for g in islice(guesses, len(turns))] for turns in conversations]

    @torch.inference_mode()
    def respond(self, requests: Sequence[Request]) -> list[Response]:
        if not requests:
            return []
        situations, inferences = self._situations([request.turns for request in requests])
        reading = self.network.read(situations)
        guesses = self._guesses(reading)
        responses = [Response(prompt_tokens=len(each.history)) for each in situations]
        for row, (request, response) in enumerate(zip(requests, responses, strict=True)):
            if not request.turns:
                continue
            if guesses:
                response.heard = {"emotion": guesses[row].value}
            if inferences:
                order = reading.order[row] if reading.order else None
                response.knowledge = _explained(inferences[row], order)
        if any(request.candidates or request.generate for request in requests):
            memory = self.network.remember(reading)
            self._score(memory, requests, responses)
            self._write(memory, requests, responses)
        return responses

    def _situations(self, histories: Sequence[History]) -> tuple[list[Situation], list[Inferences]]:
        found = self.source.infer([last_said(each) for each in histories]) if self.source else []
        situations = [
            self.layout.situation(turns, found[at] if found else None)
            for at, turns in enumerate(histories)
        ]
        return situations, found

    def _guesses(self, reading: Reading) -> list[LabelPrediction]:
        if reading.emotion is None:
            return []
        shares, places = (part.tolist() for part in reading.emotion.float().softmax(-1).max(-1))
        return [
            LabelPrediction(self.emotions[at], share)
            for at, share in zip(places, shares, strict=True)
        ]

    def _score(
        self, memory: Memory, requests: Sequence[Request], responses: list[Response]
    ) -> None:
        items = [
            (row, *self.layout.reply(text, _LONGEST_SCORED))
            for row, request in enumerate(requests)
            for text in request.candidates
        ]
        for start in range(0, len(items), _AT_ONCE):
            part = items[start : start + _AT_ONCE]
            replies = {row: [i[1] for i in own] for row, own in groupby(part, lambda i: i[0])}
            losses = self.network.reply_losses(
                memory.select(list(replies)), self.layout.opening, list(replies.values())
            )
            for (row, ids, characters), nll in zip(part, losses.tolist(), strict=True):
                responses[row].likelihoods.append(Likelihood(nll, len(ids), characters))

    def _write(
        self, memory: Memory, requests: Sequence[Request], responses: list[Response]
    ) -> None:
        searches = {row: self._search(each) for row, each in enumerate(requests) if each.generate}
        if searches:
            write(self.network, self.layout, memory.select(list(searches)), [*searches.values()])
        for row, search in searches.items():
            response, draft = responses[row], search.finished[0]
            response.text = self.layout.text(draft.ids)
            response.completion_tokens = len(draft.ids) - draft.ended
            response.finish_reason = "stop" if draft.ended else "length"

    def _search(self, request: Request) -> Search:
        """Beam search, unless the request asks for chance by its temperature or its top_p."""
        decoding, sampling = self.config.decoding, self.config.sampling.for_request(request)
        asked = request.temperature is not None or request.top_p is not None
        beams = 0 if asked and sampling.temperature > 0 else decoding.beams
        random = Random(request.seed)
        return Search(beams, sampling, random, decoding.length_penalty, request.cancelled)


def _explained(inferences: Inferences, order: Sequence[int] | None) -> dict[str, Any]:
    if order is None:
        return {"inferences": inferences}
    *eliminated, selected = (RELATIONS[at] for at in order)
    return {"inferences": inferences, "eliminated": eliminated, "selected": selected}
