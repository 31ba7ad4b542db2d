"""Models of the papers' sizes with random weights, which are as slow as trained ones.

Their vocabularies are made from the inputs, so nothing is downloaded. A random model almost never
chooses to stop, so every reply and every inference has the length that is set here.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from itertools import islice, product
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Any

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import (
    AutoModelForSeq2SeqLM,
    BartConfig,
    BertConfig,
    GPT2Config,
    PreTrainedTokenizerFast,
    T5Config,
)

from benchmarks.speed.harness import BenchmarkOptions
from benchmarks.speed.inputs import conversations, texts
from corpora.conversation import LABELS
from models.comet.network import Seq2Seq
from models.config import SamplingSettings
from models.csd.base_models import CsdBaseModel
from models.csd.classifier import Classifier, ClassifierOutput, classifier_inputs, state_width
from models.csd.config import CsdConfig
from models.csd.decoder import Decoder
from models.csd.decoder_phase import DecoderPhase
from models.csd.lexicon import Analysis, Lexicon
from models.csd.responder import CsdResponder
from models.csd.vocabulary import Vocabulary
from models.dcks.base_model import DcksBaseModel
from models.dcks.config import DcksConfig
from models.dcks.exchanges import exchanges, last_speaker_text
from models.dcks.network import Dcks
from models.dcks.phase import DcksExample, DcksPhase
from models.dcks.responder import DcksResponder
from models.knowledge import PROMPTS, RELATIONS, Inferences, KnowledgeSource, QuerySettings
from models.phase import Phase

# These lengths are near the corpora's means.
REPLY_TOKENS = 20
QUERY = QuerySettings(max_tokens=6)
BART_SPECIAL_TOKENS = ["<s>", "<pad>", "</s>", "<unk>"]
_TINY_WIDTH = 128


def csd(options: BenchmarkOptions, decoder_only: bool = False) -> CsdResponder:
    # Under the paper's narrow sampling a random model repeats itself, and the listener refuses.
    sampling = SamplingSettings(temperature=1.0, top_k=50, top_p=1.0, max_tokens=REPLY_TOKENS)
    config = CsdConfig(sampling=sampling)
    config.decoder.cross_attention = not decoder_only
    bases, labels = _csd_bases(options), [] if decoder_only else list(LABELS)
    torch.manual_seed(0)
    classifiers = {label: Classifier(label, config, bases[0]) for label in labels}
    return CsdResponder(config, bases, classifiers, Decoder(config, *bases, labels), Lexicon())


def csd_phase(options: BenchmarkOptions, config: CsdConfig) -> DecoderPhase:
    """The decoder's phase over real conversations, with made-up η and classifier outputs."""
    encoder, decoder = _csd_bases(options)
    if not options.tiny:
        encoder = encoder.with_layers(config.encoder.layers)
        decoder = decoder.with_layers(config.decoder.layers)
    train = conversations("csd", options.data)[:400]
    inputs = [item for conversation in train for item in classifier_inputs(conversation.turns)]
    analyses = {}
    for item in inputs:
        etas = (0.5,) * len(item.text)
        analyses[item.text] = Analysis(tuple(item.text), etas, etas)
    torch.manual_seed(0)
    output = ClassifierOutput(0, 1.0, torch.randn(state_width(config, encoder)))
    predictions = dict.fromkeys(LABELS, output)
    module = Decoder(config, encoder, decoder, list(LABELS))
    return DecoderPhase(
        config, module, analyses, lambda items: [predictions] * len(items), train, valid=train[:1]
    )


def dcks(
    options: BenchmarkOptions, decoder_only: bool = False, source: KnowledgeSource | None = None
) -> DcksResponder:
    """The `full` preset over facebook/bart-base's shape, or only that BART."""
    config, base = DcksConfig(), _bart(options, layers=6, width=768)
    config.sampling.max_tokens, config.knowledge.enabled = REPLY_TOKENS, not decoder_only
    emotions = [] if decoder_only else [f"emotion {number}" for number in range(32)]
    torch.manual_seed(0)
    network = Dcks(config, _never_stopping(base.build(config.dropout)), len(emotions))
    return DcksResponder(base, network, emotions, source)


class MadeUpKnowledge:
    """Three to five inferences of one to five words: as long as COMET's, or longer."""

    def __init__(self, options: BenchmarkOptions) -> None:
        self.words = [
            w for text in texts("dcks", options.data) for w in text.split() if w.isalpha()
        ]

    def infer(self, utterances: Sequence[str]) -> list[Inferences]:
        return [{n: self._inferences(Random(n + text)) for n in RELATIONS} for text in utterances]

    def save(self, folder: Path) -> None:
        """There is nothing to store."""

    def _inferences(self, rng: Random) -> list[str]:
        lengths = [rng.randint(1, 5) for _ in range(rng.randint(3, 5))]
        return [" ".join(rng.choices(self.words, k=length)) for length in lengths]


def dcks_phase(options: BenchmarkOptions, model: DcksResponder) -> DcksPhase:
    """The model's phase over real conversations, with made-up inferences and emotions."""
    knowledge = MadeUpKnowledge(options)
    tokenizer, examples = model.tokenizer, []
    for history, reply, _ in exchanges(conversations("dcks", options.data), 1000):
        utterance = last_speaker_text(history)
        [inferences] = knowledge.infer([utterance])
        ids = tokenizer.encode_reply(reply, model.config.max_reply_tokens)[0]
        emotion = Random(utterance).randrange(len(model.emotions))
        examples.append(DcksExample(tokenizer.encode_input(history, inferences), ids, emotion))
    return DcksPhase(model.network, tokenizer.decoder_prefix, examples, valid=[])


def phase(family: str, options: BenchmarkOptions) -> Phase:
    """The phase that takes most of a family's training, under the `full` preset."""
    if family == "csd":
        return csd_phase(options, CsdConfig())
    return dcks_phase(options, dcks(options))


def save_published_comet(options: BenchmarkOptions, folder: Path) -> None:
    """Write a model of BART-large's shape."""
    base = _bart(options, layers=12, width=1024)
    _save(base.config, base.tokenizer, folder)


def save_own_comet(options: BenchmarkOptions, folder: Path) -> None:
    """Write a model of flan-t5-small's shape, which `warmline train comet` starts from on a CPU."""
    layers, size = (1, 2000) if options.tiny else (8, 32_128)
    shape = {"d_ff": 1024, "num_layers": layers, "num_heads": 6, "vocab_size": size}
    shape |= {"decoder_start_token_id": 0, "tie_word_embeddings": False}
    config = T5Config.from_dict(shape | {"feed_forward_proj": "gated-gelu"})
    _save(config, _english_tokenizer(options, ["<pad>", "</s>", "<unk>", "<s>"], size), folder)


def query_settings(options: BenchmarkOptions) -> QuerySettings:
    """Like a job, this takes `generate` where CTranslate2 cannot use the device."""
    from warmline.knowledge.backends import ctranslate2_has_cuda

    usable = find_spec("ctranslate2") and (options.device == "cpu" or ctranslate2_has_cuda())
    return replace(QUERY, engine="ctranslate2" if usable else "generate")


def word_tokenizer(words: list[str]) -> Tokenizer:
    """A tokenizer with a token for each word. The first four are its special tokens."""
    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(words)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.add_special_tokens(words[:4])
    return tokenizer


def as_pretrained(tokenizer: Tokenizer) -> PreTrainedTokenizerFast:
    end = tokenizer.token_to_id("</s>")
    tokenizer.post_processor = processors.TemplateProcessing("$A </s>", None, [("</s>", end)])
    special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>", "bos_token": "<s>"}
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special)


def _csd_bases(options: BenchmarkOptions) -> tuple[CsdBaseModel, CsdBaseModel]:
    """The shapes of bert-base-chinese and uer/gpt2-chinese-cluecorpussmall."""
    filler = "" if options.tiny else "".join(map(chr, range(0x4E00, 0x4E00 + 20_000)))
    vocabulary = Vocabulary.from_texts([*texts("csd", options.data), filler])
    shape: dict[str, Any] = {"vocab_size": max(21_128, len(vocabulary))}
    if options.tiny:
        shape = {"vocab_size": len(vocabulary), "hidden_size": _TINY_WIDTH}
        shape |= {"num_hidden_layers": 1, "num_attention_heads": 2}
    encoder = BertConfig(**shape, intermediate_size=_TINY_WIDTH if options.tiny else 3072)
    decoder = GPT2Config(**shape, bos_token_id=vocabulary.start, eos_token_id=vocabulary.end)
    return CsdBaseModel(encoder, vocabulary), CsdBaseModel(decoder, vocabulary)


def _english_tokenizer(options: BenchmarkOptions, special: list[str], size: int) -> Tokenizer:
    """A token for each word of the inputs and prompts, and made-up words up to ``size``."""
    split = pre_tokenizers.Whitespace().pre_tokenize_str
    prompts = [prompt for by_relation in PROMPTS.values() for prompt in by_relation.values()]
    corpus = [*texts("dcks", options.data), *prompts, ";"]
    counts = Counter(word for text in corpus for word, _ in split(text))
    made_up = ("q" + "".join(letters) for letters in product(ascii_lowercase, repeat=4))
    words = dict.fromkeys([*special, *(w for w, _ in counts.most_common()), *islice(made_up, size)])
    return word_tokenizer(list(words)[:size])


def _bart(options: BenchmarkOptions, layers: int, width: int) -> DcksBaseModel:
    layers, width, size = (1, _TINY_WIDTH, 2000) if options.tiny else (layers, width, 50_265)
    stack = {"layers": layers, "attention_heads": width // 64, "ffn_dim": 4 * width}
    shape = {f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in stack.items()}
    config = BartConfig.from_dict(shape | {"vocab_size": size, "d_model": width})
    config.forced_eos_token_id = None
    return DcksBaseModel(config, _english_tokenizer(options, BART_SPECIAL_TOKENS, size))


def _save(config: Any, tokenizer: Tokenizer, folder: Path) -> None:
    torch.manual_seed(0)
    module = _never_stopping(AutoModelForSeq2SeqLM.from_config(config))
    Seq2Seq(module, as_pretrained(tokenizer)).save(folder)


def _never_stopping(module: Any) -> Any:
    """With tied random weights a BART repeats its input, which starts with the end token."""
    if module.config.model_type == "bart":
        module.final_logits_bias[0, :4] = -100.0
        module.model.decoder.layers[-1].final_layer_norm.weight.data[::2] = -1.0
    return module
