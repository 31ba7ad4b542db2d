"""DCKS's training. The knowledge for the corpus is inferred beforehand."""

from collections.abc import Mapping, Sequence

from models.batching import IGNORED
from models.dcks.base_model import DcksBaseModel
from models.dcks.config import DcksConfig
from models.dcks.exchanges import Exchange, emotions_of, last_speaker_text
from models.dcks.network import Dcks
from models.dcks.phase import DcksExample, DcksPhase
from models.dcks.responder import DcksResponder
from models.dcks.tokenizer import DcksTokenizer
from models.distillation import student_weights
from models.knowledge import Inferences, KnowledgeSource
from models.phase import Recipe, Weights, Workers
from models.weights import load_weights, weights_of

_DECODER_STACKS = r"bart\.model\.decoder\.layers|refiners"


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
                self.initial = {k: v for k, v in self.initial.items() if not k.startswith("head.")}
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
        network = self._network(init_weights=not self.initial)
        # A new head or workspace keeps its fresh weights.
        network.load_state_dict(self.initial, strict=False)
        tokenizer = DcksTokenizer(self.base, self.config)
        train = [self._example(tokenizer, exchange) for exchange in self.train]
        valid = [self._example(tokenizer, exchange) for exchange in self.valid]
        teacher = self.teacher.to(workers.device) if self.teacher else None
        return DcksPhase(network, tokenizer.decoder_prefix, train, valid, teacher)

    def assemble(self, finished: Mapping[str, Weights]) -> DcksResponder:
        network = self._network(init_weights=False)
        load_weights(network, finished["dcks"])
        return DcksResponder(self.base, network, self.emotions, self.source)

    def _network(self, init_weights: bool) -> Dcks:
        bart = self.base.build(self.config.dropout, init_weights)
        return Dcks(self.config, bart, len(self.emotions))

    def _example(self, tokenizer: DcksTokenizer, exchange: Exchange) -> DcksExample:
        history, reply, emotion = exchange
        utterance = last_speaker_text(history)
        inferences = self.inferences[utterance] if self.config.knowledge.enabled else None
        return DcksExample(
            tokenizer.encode_input(history, inferences),
            tokenizer.encode_reply(reply, self.config.max_reply_tokens)[0],
            self.emotions.index(emotion) if emotion in self.emotions else IGNORED,
        )
