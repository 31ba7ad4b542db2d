"""A trained DCKS, which infers commonsense, names the emotion, selects a relation and replies."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor

from corpora.conversation import Turn
from models.batching import in_sorted_batches
from models.config import config_from
from models.dcks.base_model import DcksBaseModel
from models.dcks.config import DcksConfig
from models.dcks.exchanges import InformedHistory, asked_about, merged
from models.dcks.generation import generate
from models.dcks.network import CrossAttentionCache, Dcks, EncoderOutput
from models.dcks.probe import EmotionProbe, FrozenEncoder, ProbeOutput, probe_inputs
from models.dcks.tokenizer import DcksTokenizer, EncoderInput, Ids
from models.knowledge import KNOWLEDGE_FOLDER, RELATIONS, Inferences, KnowledgeSource
from models.responder import LabelPrediction, Likelihood, Request, Responder, Response
from models.weights import load_modules, save_modules

_MAX_SCORED_TOKENS = 256
_BATCH_SIZE = 32
_ENCODER_FOLDER = "emotion-encoder"

History = Sequence[Turn]


class DcksResponder(Responder):
    label_scope = "conversation"

    def __init__(
        self,
        base: DcksBaseModel,
        network: Dcks,
        emotions: Sequence[str],
        source: KnowledgeSource | None,
        sentence_encoder: FrozenEncoder | None = None,
    ) -> None:
        self.sentence_encoder = sentence_encoder
        self.base, self.network, self.config = base, network.eval(), network.config
        self.emotions, self.source = list(emotions), source
        self.labels = {"emotion": self.emotions} if emotions else {}
        self.tokenizer = DcksTokenizer(base, self.config)

    @classmethod
    def load(
        cls, folder: Path, source: KnowledgeSource | None, device: str = "cpu"
    ) -> "DcksResponder":
        record = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        config, base = config_from(DcksConfig, record["config"]), DcksBaseModel.load(folder)
        bart = base.build(config.dropout, init_weights=False)
        emotions, encoder, probe = record["emotions"], None, None
        if config.emotion.encoder and emotions:
            encoder = FrozenEncoder(str(folder / _ENCODER_FOLDER)).to(device)
            probe = EmotionProbe(config, encoder.width, len(emotions))
        network = Dcks(config, bart, len(emotions), probe)
        load_modules({"dcks": network}, folder, device)
        return cls(base, network, emotions, source, encoder)

    @property
    def networks(self) -> Sequence[torch.nn.Module]:
        """The emotion head is left out, because the workspace needs its exact weights."""
        return [self.network.bart, self.network.knowledge_encoders, self.network.refiners]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        record = {"emotions": self.emotions, "config": asdict(self.config)}
        (folder / "model.json").write_text(json.dumps(record, indent=1), encoding="utf-8")
        self.base.save(folder)
        save_modules({"dcks": self.network}, folder)
        if self.sentence_encoder:
            self.sentence_encoder.save(folder / _ENCODER_FOLDER)
        if self.source:
            self.source.save(folder / KNOWLEDGE_FOLDER)

    @torch.no_grad()
    def label(self, conversations: Sequence[History]) -> list[list[dict[str, LabelPrediction]]]:
        if not self.emotions:
            return [[{} for _ in turns] for turns in conversations]
        prefixes = [turns[: end + 1] for turns in conversations for end in range(len(turns))]
        examples = list(zip(prefixes, self._infer(prefixes), strict=True))
        emotions = in_sorted_batches(
            lambda batch: self._predict_emotions(self._emotion_logits(batch)),
            examples,
            length=lambda example: sum(len(turn.text) for turn in example[0]),
            size=_BATCH_SIZE,
        )
        labels = ({"emotion": emotion} for emotion in emotions)
        return [list(islice(labels, len(turns))) for turns in conversations]

    @torch.inference_mode()
    def respond(self, requests: Sequence[Request]) -> list[Response]:
        if not requests:
            return []
        histories = [request.turns for request in requests]
        inferences = self._infer(histories)
        inputs, encoded = self._encode(list(zip(histories, inferences, strict=True)))
        emotions = self._predict_emotions(encoded.emotion_logits)
        responses = [Response(prompt_tokens=len(item.history)) for item in inputs]
        for row, response in enumerate(responses):
            if not requests[row].turns:
                continue
            if emotions:
                response.heard = {"emotion": emotions[row].value}
            if inferences[row]:
                response.knowledge = {"inferences": inferences[row]}
                if encoded.order:
                    *eliminated, selected = (RELATIONS[index] for index in encoded.order[row])
                    response.knowledge |= {"eliminated": eliminated, "selected": selected}
        if any(request.candidates or request.generate for request in requests):
            cross = self.network.prefill(encoded)
            self._score(cross, requests, responses)
            self._generate(cross, requests, responses)
        return responses

    def _infer(self, histories: Sequence[History]) -> list[Inferences | None]:
        if not self.source:
            return [None] * len(histories)
        asked = [asked_about(turns, self.config.knowledge.turns) for turns in histories]
        inferences = iter(self.source.infer([text for texts in asked for text in texts]))
        return [merged(list(islice(inferences, len(texts)))) for texts in asked]

    def _probe(self, examples: Sequence[InformedHistory]) -> ProbeOutput | None:
        if not (self.network.probe and self.sentence_encoder):
            return None
        return self.network.probe(probe_inputs(self.sentence_encoder, examples))

    def _encode(
        self, examples: Sequence[InformedHistory]
    ) -> tuple[list[EncoderInput], EncoderOutput]:
        probed = self._probe(examples)
        inputs = self.tokenizer.encode_inputs(examples, probed.order if probed else None)
        encoded = self.network.encode(inputs)
        if probed:
            encoded = replace(encoded, emotion_logits=probed.logits, order=probed.order)
        return inputs, encoded

    def _emotion_logits(self, examples: Sequence[InformedHistory]) -> Tensor | None:
        """A probe needs no pass through BART."""
        probed = self._probe(examples)
        return probed.logits if probed else self._encode(examples)[1].emotion_logits

    def _predict_emotions(self, logits: Tensor | None) -> list[LabelPrediction]:
        """Equation 4. The result is empty for a model without an emotion head."""
        if logits is None:
            return []
        confidences, indices = logits.float().softmax(-1).max(-1)
        names = [self.emotions[index] for index in indices.tolist()]
        return list(map(LabelPrediction, names, confidences.tolist()))

    def _score(
        self, cross: CrossAttentionCache, requests: Sequence[Request], responses: list[Response]
    ) -> None:
        """Add each candidate's likelihood to its response."""
        candidates = [
            (row, *self.tokenizer.encode_reply(text, _MAX_SCORED_TOKENS))
            for row, request in enumerate(requests)
            for text in request.candidates
        ]
        for start in range(0, len(candidates), _BATCH_SIZE):
            batch = candidates[start : start + _BATCH_SIZE]
            replies: dict[int, list[Ids]] = {}
            for row, ids, _ in batch:
                replies.setdefault(row, []).append(ids)
            logits, targets, reply_index = self.network.reply_logits(
                cross.select(list(replies)), self.tokenizer.decoder_prefix, list(replies.values())
            )
            token_losses = F.cross_entropy(logits, targets, reduction="none")
            losses = token_losses.new_zeros(len(batch)).index_add(0, reply_index, token_losses)
            for (row, ids, characters), nll in zip(batch, losses.tolist(), strict=True):
                responses[row].likelihoods.append(Likelihood(nll, len(ids), characters))

    def _generate(
        self, cross: CrossAttentionCache, requests: Sequence[Request], responses: list[Response]
    ) -> None:
        """Add a reply to each response whose request asks for one."""
        rows = [row for row, request in enumerate(requests) if request.generate]
        if not rows:
            return
        asking = [requests[row] for row in rows]
        replies = generate(self.network, self.tokenizer, cross.select(rows), asking)
        for row, reply in zip(rows, replies, strict=True):
            response = responses[row]
            response.text = self.tokenizer.decode(reply.ids)
            response.completion_tokens = len(reply.ids) - 1 if reply.ended else len(reply.ids)
            response.finish_reason = "stop" if reply.ended else "length"
