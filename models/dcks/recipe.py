"""DCKS's training. The knowledge for the corpus is inferred beforehand."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import repeat

import torch

from corpora.sequences import Spool, batched, fixed_sample
from models.batching import IGNORED
from models.dcks.base_model import DcksBaseModel
from models.dcks.config import DcksConfig
from models.dcks.exchanges import Exchange, InformedHistory, asked_about, emotions_of, merged
from models.dcks.network import Dcks
from models.dcks.phase import DcksExample, DcksPhase
from models.dcks.probe import EmotionProbe, FrozenEncoder, ProbeInput, probe_inputs
from models.dcks.responder import DcksResponder
from models.dcks.tokenizer import DcksTokenizer
from models.distillation import student_weights
from models.knowledge import Inferences, KnowledgeSource
from models.phase import Recipe, Weights, Workers
from models.weights import load_weights, weights_of

_DECODER_STACKS = r"bart\.model\.decoder\.layers|refiners"
_HEADS = ("head.", "probe.")
# The probe holds the vectors of this many exchanges in memory, and is fitted on no more.
_PROBE_EXCHANGES = 50_000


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
            texts = (text for history, reply, _ in examples for text in (history[-1].text, reply))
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
        splits = self.train, self.valid
        orders: list[Iterable[Sequence[int]]] = [repeat(()), repeat(())]
        if encoder and network.probe:
            inputs = [self._probe_inputs(encoder, split, workers) for split in splits]
            self._fit_probe(network.probe, encoder, inputs[0])
            orders = [_selections(network.probe, each) for each in inputs]
        tokenizer = DcksTokenizer(self.base, self.config)
        example = partial(self._example, tokenizer)
        train, valid = (Spool(map(example, *each)) for each in zip(splits, orders, strict=True))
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

    def _probe_inputs(
        self, encoder: FrozenEncoder, exchanges: Sequence[Exchange], workers: Workers
    ) -> Sequence[ProbeInput]:
        encode = partial(probe_inputs, encoder.to(workers.device))
        chunks = batched(map(self._informed, exchanges), _PROBE_EXCHANGES)
        return Spool(item for chunk in chunks for item in workers.map(encode, chunk))

    def _fit_probe(
        self, probe: EmotionProbe, encoder: FrozenEncoder, inputs: Sequence[ProbeInput]
    ) -> None:
        """``inputs`` are those of the training exchanges."""
        if is_new := "probe.head.weight" not in self.initial:
            probe.start_from_labels(encoder, self.emotions)
        targets = torch.tensor(list(map(self._target, fixed_sample(self.train, _PROBE_EXCHANGES))))
        # A student keeps its teacher's probe, so that the two are given the same knowledge.
        learns = self.config.schedule.epochs and (is_new or not self.teacher)
        if learns and (targets != IGNORED).any():
            probe.fit(list(fixed_sample(inputs, _PROBE_EXCHANGES)), targets)

    def _example(
        self, tokenizer: DcksTokenizer, exchange: Exchange, order: Sequence[int]
    ) -> DcksExample:
        item = tokenizer.encode_input(*self._informed(exchange), order)
        reply, _ = tokenizer.encode_reply(exchange.reply, self.config.max_reply_tokens)
        return DcksExample(item, reply, self._target(exchange))

    def _informed(self, exchange: Exchange) -> InformedHistory:
        if not self.config.knowledge.enabled:
            return exchange.history, None
        utterances = asked_about(exchange.history, self.config.knowledge.turns)
        return exchange.history, merged([self.inferences[text] for text in utterances])

    def _target(self, exchange: Exchange) -> int:
        known = exchange.emotion in self.emotions
        return self.emotions.index(exchange.emotion or "") if known else IGNORED


def _selections(probe: EmotionProbe, inputs: Sequence[ProbeInput]) -> Iterator[Sequence[int]]:
    """Each input's relations as the probe eliminates them, or none if they do not compete."""
    for chunk in batched(inputs, 1024):
        yield from probe(chunk).order or [()] * len(chunk)
