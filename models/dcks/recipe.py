"""DCKS from start to finish. Its knowledge was made beforehand, and arrives as data."""

from collections.abc import Mapping, Sequence

from models.batching import IGNORED
from models.dcks.base import Base
from models.dcks.config import DcksConfig
from models.dcks.exchanges import Exchange, emotions_of, last_said
from models.dcks.layout import Layout
from models.dcks.network import Dcks
from models.dcks.phase import DcksPhase, Example
from models.dcks.responder import DcksResponder
from models.distilling import thinned
from models.knowledge import Inferences, KnowledgeSource
from models.phase import Recipe, Weights, Workers
from models.weights import load_weights, weights_of

_DECODER_STACKS = r"bart\.model\.decoder\.layers|refiners"


class DcksRecipe(Recipe):
    """``inferences`` are ``source``'s, by utterance. ``init`` is a model to continue from.

    If ``taught``, it is the teacher of a model with fewer decoder layers. A random model learns its
    tokenizer from ``vocabulary``, by default the training exchanges.
    """

    def __init__(
        self,
        config: DcksConfig,
        train: Sequence[Exchange],
        valid: Sequence[Exchange],
        inferences: Mapping[str, Inferences],
        source: KnowledgeSource | None,
        init: DcksResponder | None = None,
        taught: bool = False,
        vocabulary: Sequence[Exchange] = (),
    ) -> None:
        self.config, self.train, self.valid = config, train, valid
        self.inferences, self.source = inferences, source
        self.emotions = emotions_of(train)
        self.initial: Weights = {}
        if init is None:
            examples = vocabulary or train
            texts = [text for each in examples for text in (each.history[-1].text, each.reply)]
            self.base = Base.named(config.model, texts)
        else:
            self.base, self.initial = init.base, weights_of(init.network)
            if set(self.emotions) <= set(init.emotions):
                self.emotions = init.emotions
            else:
                self.initial = {k: v for k, v in self.initial.items() if not k.startswith("head.")}
        self.teacher = init.network if init and taught else None
        self.base = self.base.cut_for(config)
        if self.teacher:
            self.initial = thinned(self.initial, _DECODER_STACKS, config.decoder_layers)
        if not config.emotion.enabled:
            self.emotions = []

    @property
    def phase_names(self) -> list[str]:
        return ["dcks"]

    def phase(self, name: str, finished: Mapping[str, Weights], team: Workers) -> DcksPhase:
        network = self._network(blank=bool(self.initial))
        # A new head or workspace keeps its fresh weights.
        network.load_state_dict(self.initial, strict=False)
        layout = Layout(self.base, self.config)
        train, valid = ([self._example(layout, e) for e in s] for s in (self.train, self.valid))
        teacher = self.teacher.to(team.device) if self.teacher else None
        return DcksPhase(network, layout.opening, train, valid, teacher)

    def assemble(self, finished: Mapping[str, Weights]) -> DcksResponder:
        network = self._network(blank=True)
        load_weights(network, finished["dcks"])
        return DcksResponder(self.base, network, self.emotions, self.source)

    def _network(self, blank: bool) -> Dcks:
        return Dcks(self.config, self.base.build(self.config.dropout, blank), len(self.emotions))

    def _example(self, layout: Layout, exchange: Exchange) -> Example:
        history, reply, emotion = exchange
        known = self.inferences[last_said(history)] if self.config.knowledge.enabled else None
        return Example(
            layout.situation(history, known),
            layout.reply(reply, self.config.max_reply_tokens)[0],
            self.emotions.index(emotion) if emotion in self.emotions else IGNORED,
        )
