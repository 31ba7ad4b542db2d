"""DCKS's training. The knowledge for the corpus is inferred beforehand."""

from collections.abc import Mapping, Sequence
from functools import partial

import torch

from models.batching import IGNORED
from models.dcks.base_model import DcksBaseModel
from models.dcks.config import DcksConfig
from models.dcks.exchanges import Exchange, InformedHistory, asked_about, emotions_of, merged
from models.dcks.network import Dcks
from models.dcks.phase import DcksExample, DcksPhase
from models.dcks.probe import EmotionProbe, FrozenEncoder, probe_inputs
from models.dcks.responder import DcksResponder
from models.dcks.tokenizer import DcksTokenizer
from models.distillation import student_weights
from models.knowledge import Inferences, KnowledgeSource
from models.phase import Recipe, Weights, Workers
from models.weights import load_weights, weights_of

_DECODER_STACKS = r"bart\.model\.decoder\.layers|refiners"
_HEADS = ("head.", "probe.")


class DcksRecipe(Recipe):
    """``inferences`` are ``source``'s results by utterance. ``init`` is a model to continue from.

    With ``distil``, ``init`` is the teacher of a model with fewer decoder layers. A random model
    learns its tokenizer from ``vocabulary``, which is by default the training exchanges.
    """

    def __init__(
        self,
        config: DcksConfig,
        train: Sequence[Exchange],
        valid: Sequence[Exchange],
        inferences: Mapping[str, Inferences],
        source: KnowledgeSource | None,
        init: DcksResponder | None = None,
        distil: bool = False,
        vocabulary: Sequence[Exchange] = (),
    ) -> None:
        self.config, self.train, self.valid = config, train, valid
        self.inferences = inferences
        # A sweep hands every trial the same source, including one that switches knowledge off.
        self.source = source if config.knowledge.enabled else None
        self.emotions = emotions_of(train)
        self.initial: Weights = {}
        if init is None:
            examples = vocabulary or train
            texts = [text for history, reply, _ in examples for text in (history[-1].text, reply)]
            self.base = DcksBaseModel.from_name(config.model, texts)
        else:
            self.base, self.initial = init.base, weights_of(init.network)
            if set(self.emotions) <= set(init.emotions):
                self.emotions = init.emotions
            else:  # new emotions need a new head
                self.initial = {k: v for k, v in self.initial.items() if not k.startswith(_HEADS)}
        self.init_encoder = init.sentence_encoder if init else None
        self.teacher = init.network if init and distil else None
        self.base = self.base.with_layers(config)
        if self.teacher:
            self.initial = student_weights(self.initial, _DECODER_STACKS, config.decoder_layers)
        if not config.emotion.enabled:
            self.emotions = []

    @property
    def phase_names(self) -> list[str]:
        return ["dcks"]

    def phase(self, name: str, finished: Mapping[str, Weights], workers: Workers) -> DcksPhase:
        encoder = self._sentence_encoder()
        network = self._network(encoder, init_weights=not self.initial)
        # A new head or workspace keeps its fresh weights.
        network.load_state_dict(self.initial, strict=False)
        exchanges = [*self.train, *self.valid]
        informed = [self._informed(exchange) for exchange in exchanges]
        orders = None
        if encoder and network.probe:
            orders = self._fit_probe(network.probe, encoder, informed, workers)
        tokenizer, limit = DcksTokenizer(self.base, self.config), self.config.max_reply_tokens
        examples = [
            DcksExample(item, tokenizer.encode_reply(each.reply, limit)[0], self._target(each))
            for item, each in zip(tokenizer.encode_inputs(informed, orders), exchanges, strict=True)
        ]
        train, valid = examples[: len(self.train)], examples[len(self.train) :]
        teacher = self.teacher.to(workers.device) if self.teacher else None
        return DcksPhase(network, tokenizer.decoder_prefix, train, valid, teacher)

    def assemble(self, finished: Mapping[str, Weights]) -> DcksResponder:
        encoder = self._sentence_encoder()
        network = self._network(encoder, init_weights=False)
        load_weights(network, finished["dcks"])
        return DcksResponder(self.base, network, self.emotions, self.source, encoder)

    def _sentence_encoder(self) -> FrozenEncoder | None:
        if not (self.config.emotion.encoder and self.emotions):
            return None
        return self.init_encoder or FrozenEncoder(self.config.emotion.encoder)

    def _network(self, encoder: FrozenEncoder | None, init_weights: bool) -> Dcks:
        bart = self.base.build(self.config.dropout, init_weights)
        probe = EmotionProbe(self.config, encoder.width, len(self.emotions)) if encoder else None
        return Dcks(self.config, bart, len(self.emotions), probe)

    def _fit_probe(
        self,
        probe: EmotionProbe,
        encoder: FrozenEncoder,
        informed: Sequence[InformedHistory],
        workers: Workers,
    ) -> list[list[int]] | None:
        """Fit it on the training exchanges, which come first, and return every selection."""
        inputs = workers.map(partial(probe_inputs, encoder.to(workers.device)), informed)
        if is_new := "probe.head.weight" not in self.initial:
            probe.start_from_labels(encoder, self.emotions)
        targets = torch.tensor([self._target(exchange) for exchange in self.train])
        # A student keeps its teacher's probe, so that the two are given the same knowledge.
        learns = self.config.schedule.epochs and (is_new or not self.teacher)
        if learns and (targets != IGNORED).any():
            probe.fit(inputs[: len(targets)], targets)
        return probe(inputs).order

    def _informed(self, exchange: Exchange) -> InformedHistory:
        if not self.config.knowledge.enabled:
            return exchange.history, None
        utterances = asked_about(exchange.history, self.config.knowledge.turns)
        return exchange.history, merged([self.inferences[text] for text in utterances])

    def _target(self, exchange: Exchange) -> int:
        known = exchange.emotion in self.emotions
        return self.emotions.index(exchange.emotion or "") if known else IGNORED
