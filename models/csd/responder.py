"""A trained CSD: it labels what it hears, plans a reply and writes it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from random import Random

import torch
from transformers.initialization import no_init_weights

from corpora.conversation import LABELS, Turn
from models.batching import in_sorted_batches, padding_allowed
from models.csd.bases import Base
from models.csd.classifier import Classifier, Passage, Reading, passages, read_passages
from models.csd.config import CsdConfig
from models.csd.continuation import Continuation
from models.csd.decoder import Decoder
from models.csd.layout import Utterance
from models.csd.lexicon import Lexicon
from models.csd.vocabulary import Vocabulary
from models.responder import LabelPrediction, Likelihood, Request, Responder, Response
from models.sampling import sample
from models.stored_config import config_from
from models.weights import load_module, save_module

# With the longest history that a config allows, this fills BERT's 512 positions.
_LONGEST_SCORED = 124
_SCORED_AT_ONCE = 32
_REMEMBERED = 1024


def history_budget(config: CsdConfig) -> int:
    """Tokens of history, leaving an ordinary reply room within the length that was trained."""
    return config.decoder.max_tokens - min(32, config.decoder.max_tokens // 4)


def as_history(
    turns: Sequence[Turn],
    readings: Sequence[Mapping[str, Reading]],
    vocabulary: Vocabulary,
    config: CsdConfig,
) -> list[Utterance]:
    """Turns without their gold labels. Of a long turn the end is kept, which a reply answers."""
    return [
        Utterance(turn.role, vocabulary.encode(turn.text).ids[-config.max_utterance_tokens :], read)
        for turn, read in zip(turns, readings, strict=True)
    ]


def reply_ids(text: str, vocabulary: Vocabulary) -> tuple[list[int], int]:
    """The tokens to score, and how many characters they cover."""
    tokens = vocabulary.encode(text)
    if len(tokens.ids) < _LONGEST_SCORED:
        return [*tokens.ids, vocabulary.end], len(text)
    return tokens.ids[: _LONGEST_SCORED - 1], tokens.starts[_LONGEST_SCORED - 1]


class CsdResponder(Responder):
    label_scope = "turn"

    def __init__(
        self,
        config: CsdConfig,
        bases: tuple[Base, Base],
        classifiers: Mapping[str, Classifier],
        decoder: Decoder,
        lexicon: Lexicon,
    ) -> None:
        self.config, self.bases, self.lexicon = config, bases, lexicon
        self.classifiers = {label: module.eval() for label, module in classifiers.items()}
        self.decoder, self.layout = decoder.eval(), decoder.layout
        self.vocabulary = self.layout.vocabulary
        self.labels = {label: LABELS[label] for label in classifiers}
        self.plans = self.layout.plans
        self._recent: dict[Passage, dict[str, Reading]] = {}
        # A model's table may have rows that no token uses, and lack rows for special tokens.
        writable = set(self.vocabulary.table.values()) - set(self.vocabulary.unwritable())
        unwritable = [at for at in range(self.layout.first_mark) if at not in writable]
        self._unwritable = torch.tensor(unwritable, dtype=torch.long)

    @classmethod
    def load(cls, folder: Path, device: str = "cpu") -> "CsdResponder":
        record = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        config, labels = config_from(CsdConfig, record["config"]), list(record["labels"])
        bases = Base.load(folder, "encoder"), Base.load(folder, "decoder")
        with no_init_weights():
            classifiers = {label: Classifier(label, config, bases[0]) for label in labels}
            decoder = Decoder(config, *bases, labels)
        decoder.lm.tie_weights()
        for name, module in (*classifiers.items(), ("decoder", decoder)):
            load_module(module, folder / f"{name}.safetensors")
            module.to(device)
        return cls(config, bases, classifiers, decoder, Lexicon.load(folder / "dictionaries.json"))

    @property
    def networks(self) -> Sequence[torch.nn.Module]:
        return [*self.classifiers.values(), self.decoder]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        record = {"labels": self.labels, "config": asdict(self.config)}
        (folder / "model.json").write_text(json.dumps(record, indent=1), encoding="utf-8")
        self.bases[0].save(folder, "encoder")
        self.bases[1].save(folder, "decoder")
        self.lexicon.save(folder / "dictionaries.json", self.config.mask.emotion_threshold)
        for name, module in (*self.classifiers.items(), ("decoder", self.decoder)):
            save_module(module, folder / f"{name}.safetensors")

    def label(
        self, conversations: Sequence[Sequence[Turn]]
    ) -> list[list[dict[str, LabelPrediction]]]:
        return [
            [
                {n: LabelPrediction(LABELS[n][r.value], r.confidence) for n, r in turn.items()}
                for turn in each
            ]
            for each in self._read([passages(turns) for turns in conversations])
        ]

    @torch.inference_mode()
    def respond(self, requests: Sequence[Request]) -> list[Response]:
        if not requests:
            return []
        given = [{n: LABELS[n].index(v) for n, v in request.plan.items()} for request in requests]
        histories = self._histories(requests)
        continuation = Continuation(self.decoder, histories)
        plans = continuation.plan(given)
        responses = [
            Response(
                heard=_heard(history),
                plan={name: LABELS[name][value] for name, value in plan.items()},
                prompt_tokens=length,
            )
            for history, plan, length in zip(
                histories, plans, continuation.lengths.tolist(), strict=True
            )
        ]
        self._score(continuation, requests, responses)
        self._write(continuation, requests, responses)
        return responses

    def _read(self, conversations: Sequence[Sequence[Passage]]) -> list[list[dict[str, Reading]]]:
        """A chat sends its whole history with every turn, so recent readings are remembered."""
        wanted = dict.fromkeys(passage for each in conversations for passage in each)
        known = {p: self._recent.pop(p) for p in wanted if p in self._recent}
        new = [passage for passage in wanted if passage not in known]
        known.update(zip(new, read_passages(self.classifiers, new), strict=True))
        self._recent.update(known)
        for passage in list(islice(self._recent, max(0, len(self._recent) - _REMEMBERED))):
            del self._recent[passage]
        return [[known[passage] for passage in each] for each in conversations]

    def _histories(self, requests: Sequence[Request]) -> list[Sequence[Utterance]]:
        """The newest turns that fit. Only those are classified."""
        kept, wanted = [], []
        for request in requests:
            turns = request.turns[-self.config.decoder.max_tokens // 2 :]
            unread = as_history(turns, [{}] * len(turns), self.vocabulary, self.config)
            first = len(turns) - len(self.layout.newest(unread, history_budget(self.config)))
            kept.append(turns[first:])
            wanted.append(passages(turns)[first:])
        return [
            as_history(turns, readings, self.vocabulary, self.config)
            for turns, readings in zip(kept, self._read(wanted), strict=True)
        ]

    def _score(
        self, continuation: Continuation, requests: Sequence[Request], responses: list[Response]
    ) -> None:
        items = [
            (row, *reply_ids(text, self.vocabulary))
            for row, request in enumerate(requests)
            for text in request.candidates
        ]
        losses = in_sorted_batches(
            lambda part: continuation.score([i[0] for i in part], [i[1] for i in part]),
            items,
            lambda item: len(item[1]),
            _SCORED_AT_ONCE,
            padding_allowed(continuation.device),
        )
        for (row, ids, characters), nll in zip(items, losses, strict=True):
            # GPT-2's byte-level vocabulary uses one token as both "unknown" and the end.
            unknown = ids[:-1].count(self.vocabulary.unknown)
            responses[row].likelihoods.append(Likelihood(nll, len(ids), characters, unknown))

    def _write(
        self, continuation: Continuation, requests: Sequence[Request], responses: list[Response]
    ) -> None:
        """Sample token by token. A finished reply leaves the batch."""
        settings = [self.config.sampling.for_request(request) for request in requests]
        randoms = [Random(request.seed) for request in requests]
        written: list[list[int]] = [[] for _ in requests]
        active = [row for row, request in enumerate(requests) if request.generate]
        if active and len(active) < len(requests):
            continuation.keep(active)
        while active:
            logits = self.decoder.logits(continuation.state).float()
            logits[:, self._unwritable] = -torch.inf
            if not written[active[0]]:
                logits[:, self.vocabulary.end] = -torch.inf
            tokens = sample(logits, [settings[r] for r in active], [randoms[r] for r in active])
            going = []
            for at, (row, token) in enumerate(zip(active, tokens.tolist(), strict=True)):
                if token == self.vocabulary.end:
                    continue
                written[row].append(token)
                cancelled = requests[row].cancelled
                if len(written[row]) >= settings[row].max_tokens or (cancelled and cancelled()):
                    responses[row].finish_reason = "length"
                else:
                    going.append(at)
            if going:
                if len(going) < len(active):
                    continuation.keep(going)
                continuation.feed(tokens[going, None])
            active = [active[at] for at in going]
        for response, ids in zip(responses, written, strict=True):
            response.text, response.completion_tokens = self.vocabulary.decode(ids), len(ids)


def _heard(history: Sequence[Utterance]) -> dict[str, str]:
    """The labels of the speaker's last turn."""
    spoken = [utterance for utterance in history if utterance.role == "speaker"]
    return {n: LABELS[n][r.value] for n, r in spoken[-1].readings.items()} if spoken else {}
