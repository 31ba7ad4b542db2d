"""A trained CSD, which labels a history, plans a reply and generates it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from random import Random

import torch
from transformers.initialization import no_init_weights

from corpora.conversation import Turn
from models.batching import in_sorted_batches, padding_limit
from models.config import config_from
from models.csd.base_models import CsdBaseModel
from models.csd.classifier import (
    Classifier,
    ClassifierInput,
    Predictions,
    classifier_inputs,
    classify,
)
from models.csd.config import CsdConfig
from models.csd.decoder import Decoder
from models.csd.decoding import DecodingState, prefill
from models.csd.layout import Utterance, Window
from models.csd.lexicon import Lexicon
from models.csd.prefix_cache import PrefixCache
from models.csd.vocabulary import Vocabulary
from models.responder import LabelPrediction, Likelihood, Request, Responder, Response
from models.sampling import sample
from models.weights import load_modules, save_modules

# With the longest history that a config allows, this fills BERT's 512 positions.
_MAX_SCORED_TOKENS = 124
_SCORING_BATCH_SIZE = 32
_CACHED_TURNS = 1024
# Their keys and values take about half as much memory as the weights do in fp32, or less.
_CACHED_TOKENS = 4096


def encode_history(
    turns: Sequence[Turn],
    predictions: Sequence[Predictions],
    vocabulary: Vocabulary,
    config: CsdConfig,
) -> list[Utterance]:
    """Encode turns without gold labels. A long turn keeps its end, which the reply answers."""
    limit = config.max_utterance_tokens
    return [
        Utterance(turn.role, vocabulary.encode(turn.text).ids[-limit:], predicted)
        for turn, predicted in zip(turns, predictions, strict=True)
    ]


def encode_reply(text: str, vocabulary: Vocabulary) -> tuple[list[int], int]:
    """The tokens to score, and how many characters they cover."""
    tokens = vocabulary.encode(text)
    if len(tokens.ids) < _MAX_SCORED_TOKENS:
        return [*tokens.ids, vocabulary.end], len(text)
    return tokens.ids[: _MAX_SCORED_TOKENS - 1], tokens.starts[_MAX_SCORED_TOKENS - 1]


class CsdResponder(Responder):
    label_scope = "turn"

    def __init__(
        self,
        config: CsdConfig,
        bases: tuple[CsdBaseModel, CsdBaseModel],
        classifiers: Mapping[str, Classifier],
        decoder: Decoder,
        lexicon: Lexicon,
    ) -> None:
        """``bases`` are the encoder's base model and the decoder's."""
        self.config, self.bases, self.lexicon = config, bases, lexicon
        self.classifiers = {label: module.eval() for label, module in classifiers.items()}
        self.decoder, self.layout = decoder.eval(), decoder.layout
        self.vocabulary = self.layout.vocabulary
        self.labels = {label: config.labels[label] for label in classifiers}
        self.plans = self.layout.plans
        self._cache: dict[ClassifierInput, Predictions] = {}
        self.prefixes: PrefixCache | None = None
        # A model's embedding table may have rows that no token uses, or lack special tokens' rows.
        allowed = self.vocabulary.generable_ids()
        suppressed = [row for row in range(self.layout.first_control_id) if row not in allowed]
        self._suppressed = torch.tensor(suppressed, dtype=torch.long)

    @classmethod
    def load(cls, folder: Path, device: str = "cpu") -> "CsdResponder":
        record = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        config, labels = config_from(CsdConfig, record["config"]), list(record["labels"])
        bases = CsdBaseModel.load(folder, "encoder"), CsdBaseModel.load(folder, "decoder")
        with no_init_weights():
            classifiers = {label: Classifier(label, config, bases[0]) for label in labels}
            decoder = Decoder(config, *bases, labels)
        decoder.lm.tie_weights()
        load_modules({**classifiers, "decoder": decoder}, folder, device)
        return cls(config, bases, classifiers, decoder, Lexicon.load(folder / "dictionaries.json"))

    @property
    def networks(self) -> Sequence[torch.nn.Module]:
        return [*self.classifiers.values(), self.decoder]

    def keep_prefixes(self) -> None:
        self.prefixes = PrefixCache(_CACHED_TOKENS)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        record = {"labels": self.labels, "config": asdict(self.config)}
        (folder / "model.json").write_text(json.dumps(record, indent=1), encoding="utf-8")
        self.bases[0].save(folder, "encoder")
        self.bases[1].save(folder, "decoder")
        self.lexicon.save(folder / "dictionaries.json", self.config.mask.emotion_threshold)
        save_modules({**self.classifiers, "decoder": self.decoder}, folder)

    def label(
        self, conversations: Sequence[Sequence[Turn]]
    ) -> list[list[dict[str, LabelPrediction]]]:
        predictions = self._classify([classifier_inputs(turns) for turns in conversations])
        return [[self._label_predictions(turn) for turn in turns] for turns in predictions]

    @torch.inference_mode()
    def respond(self, requests: Sequence[Request]) -> list[Response]:
        if not requests:
            return []
        requested = [{n: self.labels[n].index(v) for n, v in r.plan.items()} for r in requests]
        histories = self.encode(requests)
        state = prefill(self.decoder, histories, self.prefixes)
        plans = state.plan(requested)
        responses = [
            Response(
                heard=self._last_speaker_labels(history),
                plan={name: self.labels[name][value] for name, value in plan.items()},
                prompt_tokens=length,
            )
            for history, plan, length in zip(histories, plans, state.lengths.tolist(), strict=True)
        ]
        self._score(state, requests, responses)
        self._generate(state, requests, responses)
        return responses

    def encode(self, requests: Sequence[Request]) -> list[Window]:
        """Tokenize and classify the newest turns of each request, as many as fit the decoder."""
        histories, inputs = [], []
        for request in requests:
            count = len(history := self.newest_turns(request.turns))
            histories.append(history)
            # One turn more is taken, since it is the context of the first that is kept.
            with_context = classifier_inputs(request.turns[-count - 1 :])
            inputs.append(with_context[len(with_context) - count :])
        return [
            encode_history(turns, predictions, self.vocabulary, self.config)
            for turns, predictions in zip(histories, self._classify(inputs), strict=True)
        ]

    def newest_turns(self, turns: Sequence[Turn]) -> Sequence[Turn]:
        """The end of a history that fits the decoder and leaves room for a reply."""
        turns = turns[-self.config.decoder.max_tokens // 2 :]  # a turn takes two tokens at least
        utterances = encode_history(turns, [{}] * len(turns), self.vocabulary, self.config)
        return turns[-len(self.layout.newest(utterances, self.config.max_history_tokens)) :]

    def _classify(self, histories: Sequence[Sequence[ClassifierInput]]) -> list[list[Predictions]]:
        """A chat resends its whole history with every turn, so recent results are cached (LRU)."""
        distinct = dict.fromkeys(item for history in histories for item in history)
        results = {item: self._cache.pop(item) for item in distinct if item in self._cache}
        new = [item for item in distinct if item not in results]
        results.update(zip(new, classify(self.classifiers, new), strict=True))
        self._cache.update(results)
        for oldest in list(islice(self._cache, max(0, len(self._cache) - _CACHED_TURNS))):
            del self._cache[oldest]
        return [[results[item] for item in history] for history in histories]

    def _score(
        self, state: DecodingState, requests: Sequence[Request], responses: list[Response]
    ) -> None:
        """Add each candidate's likelihood to its response."""
        candidates = [
            (row, *encode_reply(text, self.vocabulary))
            for row, request in enumerate(requests)
            for text in request.candidates
        ]
        losses = in_sorted_batches(
            lambda batch: state.score([row for row, _, _ in batch], [ids for _, ids, _ in batch]),
            candidates,
            length=lambda candidate: len(candidate[1]),
            size=_SCORING_BATCH_SIZE,
            padding=padding_limit(state.hidden.device),
        )
        for (row, ids, characters), nll in zip(candidates, losses, strict=True):
            # GPT-2's byte-level vocabulary uses one token as both "unknown" and the end.
            unknown = ids[:-1].count(self.vocabulary.unknown)
            responses[row].likelihoods.append(Likelihood(nll, len(ids), characters, unknown))

    def _generate(
        self, state: DecodingState, requests: Sequence[Request], responses: list[Response]
    ) -> None:
        """Sample each response's text, token by token. A finished reply leaves the batch."""
        settings = [self.config.sampling.for_request(request) for request in requests]
        rngs = [Random(request.seed) for request in requests]
        generated: list[list[int]] = [[] for _ in requests]
        active = [row for row, request in enumerate(requests) if request.generate]
        if active and len(active) < len(requests):
            state.select(active)
        while active:
            logits = self.decoder.logits(state.hidden).float()
            logits[:, self._suppressed] = -torch.inf
            if not generated[active[0]]:  # a reply may not be empty
                logits[:, self.vocabulary.end] = -torch.inf
            tokens = sample(logits, [settings[r] for r in active], [rngs[r] for r in active])
            unfinished = []
            for index, (row, token) in enumerate(zip(active, tokens.tolist(), strict=True)):
                if token == self.vocabulary.end:
                    continue
                generated[row].append(token)
                cancelled = requests[row].cancelled
                if len(generated[row]) >= settings[row].max_tokens or (cancelled and cancelled()):
                    responses[row].finish_reason = "length"
                else:
                    unfinished.append(index)
            if unfinished:
                if len(unfinished) < len(active):
                    state.select(unfinished)
                state.append(tokens[unfinished, None])
            active = [active[index] for index in unfinished]
        for response, ids in zip(responses, generated, strict=True):
            response.text, response.completion_tokens = self.vocabulary.decode(ids), len(ids)

    def _label_predictions(self, predictions: Predictions) -> dict[str, LabelPrediction]:
        return {
            name: LabelPrediction(self.labels[name][output.value], output.confidence)
            for name, output in predictions.items()
        }

    def _last_speaker_labels(self, history: Window) -> dict[str, str]:
        last = next((turn.predictions for turn in reversed(history) if turn.role == "speaker"), {})
        return {name: self.labels[name][output.value] for name, output in last.items()}
