"""CSD's training (section 3.4): two encoders, a classifier for each label, then the decoder."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from corpora.conversation import LABELS, Conversation
from corpora.sequences import fixed_sample
from models.csd.base_models import bases_for, check_pair
from models.csd.classifier import Classifier, classify
from models.csd.classifier_phase import ClassifierPhase
from models.csd.config import CsdConfig
from models.csd.decoder import Decoder
from models.csd.decoder_phase import DecoderPhase
from models.csd.encoder_phase import EncoderPhase
from models.csd.layout import control_tokens
from models.csd.lexicon import Analysis, Dictionary, Lexicon
from models.csd.lora import add_adapters, merge_adapters
from models.csd.responder import CsdResponder
from models.distillation import student_weights
from models.phase import Phase, Recipe, Weights, Workers
from models.weights import load_weights, weights_of

# The phase whose encoder each classifier starts from.
_ENCODER_PHASE = {
    "therapy": "keyword_encoder",
    "emotion": "emotion_encoder",
    "strategy": "keyword_encoder",
}
# This matches the decoder's stack of layers in a BERT, a GPT-2 or another causal model.
_DECODER_STACK = r"lm\.[\w.]*\.(?:layers?|h)"


class CsdRecipe(Recipe):
    """``init`` is a model to continue from. If it has classifiers, phase 1 is skipped.

    A label whose values differ from ``init``'s is learnt anew, over one of ``init``'s encoders.
    With ``distil``, ``init`` is the teacher of a shallower decoder, and its classifiers are kept.
    """

    def __init__(
        self,
        config: CsdConfig,
        train: Sequence[Conversation],
        valid: Sequence[Conversation],
        analyses: Mapping[str, Analysis],
        lexicon: Lexicon,
        init: CsdResponder | None = None,
        distil: bool = False,
    ) -> None:
        self.config, self.train, self.valid = config, train, valid
        self.analyses, self.lexicon = analyses, lexicon
        self.teacher = init.decoder if init and distil else None
        self.initial: dict[str, Weights] = {}
        self.init_scheme = init.config.labels if init else config.labels
        characters, corpus_labels = set[str](), set[str]()
        for turn in (turn for c in train for turn in c.turns):
            characters.update(turn.text)
            corpus_labels.update(turn.labels)
        if init is None:
            encoder, decoder = bases_for(config, list(characters))
        else:
            encoder, decoder = init.bases
            check_pair(config, encoder, decoder)
            self.initial = {name: weights_of(module) for name, module in init.classifiers.items()}
            self.initial["decoder"] = weights = weights_of(init.decoder)
            if distil:
                depth = config.decoder.layers
                decoder = decoder.with_layers(depth)
                self.initial["decoder"] = student_weights(weights, _DECODER_STACK, depth)
            elif not init.classifiers and "encoder.model" in config.base_models:
                # `init` has no encoder weights, so new classifiers start from the pre-trained ones.
                encoder = replace(encoder, pretrained=config.encoder.model)
        self.bases = encoder, decoder
        for base in self.bases:
            base.set_dropout(config.dropout)
        self.trained_labels = [] if self.teacher else [n for n in LABELS if n in corpus_labels]
        self.redefined = [n for n in LABELS if config.labels[n] != self.init_scheme[n]]
        self.inherited = [n for n in LABELS if n in self.initial and n not in self.redefined]
        self.labels = [n for n in LABELS if n in self.trained_labels or n in self.inherited]

    @property
    def phase_names(self) -> list[str]:
        needed = {_ENCODER_PHASE[label] for label in self.trained_labels}
        if self.initial.keys() & LABELS.keys() or not self.config.encoder.schedule.epochs:
            needed = set()
        encoders = [name for name in ("keyword_encoder", "emotion_encoder") if name in needed]
        return [*encoders, *self.trained_labels, "decoder"]

    def phase(self, name: str, finished: Mapping[str, Weights], workers: Workers) -> Phase:
        splits = self.train, self.valid
        if name == "decoder":
            return self._decoder_phase(finished, workers)
        if name in LABELS:
            return ClassifierPhase(name, self._classifier(name, finished), *splits)
        dictionary: Dictionary = "keyword" if name == "keyword_encoder" else "emotion"
        base = self.bases[0]
        return EncoderPhase(dictionary, self.config, base, self.lexicon, self.analyses, *splits)

    def assemble(self, finished: Mapping[str, Weights]) -> CsdResponder:
        classifiers = {label: self._classifier(label, finished) for label in self.labels}
        decoder = self._decoder(finished)
        if self.config.decoder.lora_rank:
            merge_adapters(decoder)
        return CsdResponder(self.config, self.bases, classifiers, decoder, self.lexicon)

    def _decoder_phase(self, finished: Mapping[str, Weights], workers: Workers) -> DecoderPhase:
        """The classifiers are fixed by now, so each turn that is needed is classified only once."""
        schedule, device = self.config.decoder.schedule, workers.device
        reached = schedule.max_steps * schedule.batch_size
        train = fixed_sample(self.train, reached) if schedule.epochs else []
        valid = fixed_sample(self.valid, schedule.max_valid)
        classifiers = {n: self._classifier(n, finished).to(device).eval() for n in self.labels}
        predict = partial(workers.map, partial(classify, classifiers))
        decoder = self._decoder(finished)
        teacher = self.teacher.to(device) if self.teacher else None
        return DecoderPhase(self.config, decoder, self.analyses, predict, train, valid, teacher)

    def _classifier(self, label: str, finished: Mapping[str, Weights]) -> Classifier:
        classifier = Classifier(label, self.config, self.bases[0])
        if label in finished or label in self.inherited:
            load_weights(classifier, finished.get(label) or self.initial[label])
            return classifier
        # Without phase 1, a new label borrows the encoder of one of `init`'s classifiers.
        sources = [(finished.get(_ENCODER_PHASE[label]), "bert.")]
        sources += [(self.initial.get(other), "encoder.") for other in reversed(LABELS)]
        for weights, prefix in sources:
            if weights:
                names = classifier.encoder.state_dict()
                load_weights(classifier.encoder, {name: weights[prefix + name] for name in names})
                break
        return classifier

    def _decoder(self, finished: Mapping[str, Weights]) -> Decoder:
        decoder = Decoder(self.config, *self.bases, self.labels)
        if "decoder" in self.initial:
            decoder.load_state_dict(self._initial_decoder_weights(decoder), strict=False)
            if self.config.decoder.chat_template:  # Only now does it have its word embeddings.
                decoder.fix_marks_as_words(self.config)
        if rank := self.config.decoder.lora_rank:
            add_adapters(decoder, rank)
        if "decoder" in finished:
            load_weights(decoder, finished["decoder"])
        return decoder

    def _initial_decoder_weights(self, decoder: Decoder) -> Weights:
        """`init`'s weights. The planner and tokens of a new or redefined label stay fresh."""
        fresh, old_tokens = decoder.state_dict(), control_tokens(self.init_scheme)
        dropped = tuple(f"planners.{label}." for label in self.redefined)
        weights = {k: v for k, v in self.initial["decoder"].items() if not k.startswith(dropped)}
        for name in [key for key in weights if key in fresh and key.endswith("marks.weight")]:
            table = fresh[name].clone()
            for row, token in enumerate(decoder.layout.controls):
                if token[1] not in self.redefined:
                    table[row] = weights[name][old_tokens.index(token)]
            weights[name] = table
        return weights
