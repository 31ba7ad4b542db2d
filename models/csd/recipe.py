"""CSD from start to finish: two encoders, a classifier for each label, then the decoder."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from corpora.conversation import LABELS, Conversation
from models.csd.bases import bases_for
from models.csd.classifier import Classifier, passages, read_passages
from models.csd.classifier_phase import ClassifierPhase
from models.csd.config import CsdConfig
from models.csd.decoder import Decoder
from models.csd.decoder_phase import DecoderPhase
from models.csd.encoder_phase import EncoderPhase
from models.csd.lexicon import Analysis, Dictionary, Lexicon
from models.csd.responder import CsdResponder
from models.distilling import thinned
from models.phase import Phase, Recipe, Weights, Workers
from models.weights import load_weights, weights_of

# The dictionary whose encoder each classifier starts from.
DICTIONARY_OF: dict[str, Dictionary] = {
    "therapy": "keyword",
    "emotion": "emotion",
    "strategy": "keyword",
}
# The decoder's layers, in a BERT, a GPT-2 or another causal model.
_STACK = r"lm\.[\w.]*\.(?:layers?|h)"


class CsdRecipe(Recipe):
    """``init`` is a model to continue from. Its classifiers make phase 1 needless.

    If ``taught``, it lends them as they are, and teaches a decoder of fewer layers.
    """

    def __init__(
        self,
        config: CsdConfig,
        train: Sequence[Conversation],
        valid: Sequence[Conversation],
        analyses: Mapping[str, Analysis],
        lexicon: Lexicon,
        init: CsdResponder | None = None,
        taught: bool = False,
    ) -> None:
        self.config, self.train, self.valid = config, train, valid
        self.analyses, self.lexicon = analyses, lexicon
        self.initial: dict[str, Weights] = {}
        if init is None:
            self.bases = bases_for(config, [turn.text for c in train for turn in c.turns])
        else:
            self.bases = init.bases
            self.initial = {n: weights_of(module) for n, module in init.classifiers.items()}
            self.initial["decoder"] = weights_of(init.decoder)
            if not (init.classifiers or taught) and "encoder.model" in config.base_models:
                self.bases = replace(init.bases[0], pretrained=config.encoder.model), init.bases[1]
        self.teacher = init.decoder if init and taught else None
        if self.teacher:
            self.bases = self.bases[0], self.bases[1].with_layers(config.decoder.layers)
            self.initial["decoder"] = thinned(
                self.initial["decoder"], _STACK, config.decoder.layers
            )
        for base in self.bases:
            base.set_dropout(config.dropout)
        present = {name for c in train for turn in c.turns for name in turn.labels}
        if self.teacher:
            present = set()
        self.learnt = [name for name in LABELS if name in present]
        self.labels = [name for name in LABELS if name in present or name in self.initial]

    @property
    def phase_names(self) -> list[str]:
        needed = {DICTIONARY_OF[label] for label in self.learnt}
        if self.initial.keys() & LABELS.keys() or not self.config.encoder.schedule.epochs:
            needed = set()
        encoders = [f"{name}_encoder" for name in ("keyword", "emotion") if name in needed]
        return [*encoders, *self.learnt, "decoder"]

    def phase(self, name: str, finished: Mapping[str, Weights], team: Workers) -> Phase:
        data = self.train, self.valid
        if name.endswith("_encoder"):
            dictionary: Dictionary = "keyword" if name == "keyword_encoder" else "emotion"
            return EncoderPhase(
                dictionary, self.config, self.bases[0], self.lexicon, self.analyses, *data
            )
        if name in LABELS:
            return ClassifierPhase(name, self._classifier(name, finished), *data)
        # Only turns that will be used are classified, and validation uses a sample.
        schedule, valid = self.config.decoder.schedule, self.valid
        if 0 < schedule.max_valid < len(valid):
            valid = Random(0).sample(valid, schedule.max_valid)
        data = self.train if schedule.epochs else [], valid
        classifiers = {n: self._classifier(n, finished).to(team.device).eval() for n in self.labels}
        items = list(dict.fromkeys(p for split in data for c in split for p in passages(c.turns)))
        # The classifiers are fixed by now, so each turn is read once and not once an epoch.
        found = team.map(lambda share: read_passages(classifiers, share), items)
        readings = dict(zip(items, found, strict=True))
        decoder = self._decoder(finished)
        teacher = self.teacher.to(team.device) if self.teacher else None
        return DecoderPhase(self.config, decoder, self.analyses, readings, *data, teacher)

    def assemble(self, finished: Mapping[str, Weights]) -> CsdResponder:
        classifiers = {label: self._classifier(label, finished) for label in self.labels}
        return CsdResponder(
            self.config, self.bases, classifiers, self._decoder(finished), self.lexicon
        )

    def _classifier(self, label: str, finished: Mapping[str, Weights]) -> Classifier:
        classifier = Classifier(label, self.config, self.bases[0])
        if whole := finished.get(label) or self.initial.get(label):
            load_weights(classifier, whole)
            return classifier
        # A new label borrows the encoder of one of `init`'s classifiers: strategy's, if it has one.
        sources = [(finished.get(f"{DICTIONARY_OF[label]}_encoder"), "bert.")]
        sources += [(self.initial.get(other), "encoder.") for other in reversed(LABELS)]
        for weights, prefix in sources:
            if weights:
                names = weights_of(classifier.encoder)
                load_weights(classifier.encoder, {name: weights[prefix + name] for name in names})
                break
        return classifier

    def _decoder(self, finished: Mapping[str, Weights]) -> Decoder:
        decoder = Decoder(self.config, *self.bases, self.labels)
        if "decoder" in finished:
            load_weights(decoder, finished["decoder"])
        elif "decoder" in self.initial:
            # A new label's planner and adapter keep their fresh weights.
            decoder.load_state_dict(self.initial["decoder"], strict=False)
        return decoder
