"""The therapy, emotion and strategy classifiers (section 3.2, equations 1 to 3)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from transformers import BertModel

from corpora.conversation import Turn
from models.batching import group_by_length, pad, padding_limit, token_mask
from models.csd.base_models import CsdBaseModel
from models.csd.config import CsdConfig
from models.phase import Batch

KERNELS = (2, 3, 4)
FILTERS = 256
_BATCH_SIZE = 32


@dataclass(frozen=True, slots=True)
class ClassifierInput:
    text: str
    previous_text: str = ""

    def __reduce__(self) -> tuple[Any, ...]:
        # Examples are kept pickled, and a frozen dataclass's own way is slow.
        return ClassifierInput, (self.text, self.previous_text)


@dataclass(frozen=True, slots=True)
class ClassifierOutput:
    value: int  # an index into the label's values
    confidence: float
    state: Tensor  # [width], on the CPU

    def __reduce__(self) -> tuple[Any, ...]:
        # A tensor pickles by way of `torch.save`, which takes many times as long as an array.
        return _unpickled_output, (self.value, self.confidence, self.state.numpy())


def _unpickled_output(value: int, confidence: float, state: Any) -> ClassifierOutput:
    return ClassifierOutput(value, confidence, torch.from_numpy(state))


# Each label's output for one turn.
Predictions = Mapping[str, ClassifierOutput]


def classifier_inputs(turns: Sequence[Turn]) -> list[ClassifierInput]:
    texts = [turn.text for turn in turns]
    return list(map(ClassifierInput, texts, ["", *texts]))


class TextCnn(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.convolutions = nn.ModuleList(nn.Conv1d(width, FILTERS, size) for size in KERNELS)

    def forward(self, states: Tensor, is_token: Tensor) -> Tensor:
        """Equation 3: [batch, tokens, width] -> [batch, 3 · 256]. Padding has no effect."""
        channels = (states * is_token[..., None]).transpose(1, 2)
        pooled = []
        for size, convolution in zip(KERNELS, self.convolutions, strict=True):
            # A window starts at every token, so even the shortest utterance has one of each size.
            windows = convolution(F.pad(channels, (0, size - 1))).relu()
            pooled.append((windows * is_token[:, None]).amax(-1))
        return torch.cat(pooled, -1)


def state_width(config: CsdConfig, base: CsdBaseModel) -> int:
    """The width of the hidden state that a classifier passes to the decoder."""
    return len(KERNELS) * FILTERS if config.classifier.head == "cnn" else base.config.hidden_size


class Classifier(nn.Module):
    """A BERT encoder under either a TextCNN or a linear head."""

    def __init__(self, label: str, config: CsdConfig, base: CsdBaseModel) -> None:
        super().__init__()
        self.config, self.vocabulary = config, base.vocabulary
        self.encoder = base.build(BertModel, add_pooling_layer=False)
        self.encoder.get_input_embeddings().requires_grad_(not config.freeze_embeddings)
        self.cnn = TextCnn(base.config.hidden_size) if config.classifier.head == "cnn" else None
        self.dropout = nn.Dropout(config.dropout)
        self.output = nn.Linear(state_width(config, base), len(config.labels[label]))

    def collate(self, inputs: Sequence[ClassifierInput]) -> Batch:
        rows, segments = zip(*map(self._token_ids, inputs), strict=True)
        return {
            "ids": pad(rows, self.vocabulary.pad),
            "mask": token_mask(rows),
            "segments": pad(segments, 0),
        }

    def length(self, item: ClassifierInput) -> int:
        return len(self._token_ids(item)[0])

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Logits [batch, values], and the hidden state [batch, width] for the decoder."""
        states = self.encoder(
            input_ids=batch["ids"], attention_mask=batch["mask"], token_type_ids=batch["segments"]
        ).last_hidden_state
        state = self.cnn(states, batch["mask"]) if self.cnn else states[:, 0]
        return self.output(self.dropout(state)), state

    def predict(self, inputs: Sequence[ClassifierInput]) -> list[ClassifierOutput]:
        """Classify any number of inputs, in batches of similar length."""
        lengths, padding = list(map(self.length, inputs)), padding_limit(self.output.weight.device)
        return self._predict(inputs, group_by_length(lengths, _BATCH_SIZE, padding))

    def predict_batch(self, inputs: Sequence[ClassifierInput]) -> list[ClassifierOutput]:
        return self._predict(inputs, [list(range(len(inputs)))])

    @torch.no_grad()
    def _predict(
        self, inputs: Sequence[ClassifierInput], batches: Sequence[list[int]]
    ) -> list[ClassifierOutput]:
        device = self.output.weight.device
        # Small tensors that are kept from each batch would stop malloc from reusing that batch's
        # memory. So the results go into tensors that are made beforehand.
        logits = torch.empty(len(inputs), self.output.out_features)
        states = torch.empty(len(inputs), self.output.in_features)
        for rows in batches:
            batch = self.collate([inputs[row] for row in rows])
            outputs = self({key: value.to(device) for key, value in batch.items()})
            logits[rows], states[rows] = (output.float().cpu() for output in outputs)
        confidences, values = logits.softmax(-1).max(-1)
        # Each row is cloned, since pickling a view would carry all the others.
        copies = map(Tensor.clone, states)
        return list(map(ClassifierOutput, values.tolist(), confidences.tolist(), copies))

    def _token_ids(self, item: ClassifierInput) -> tuple[list[int], list[int]]:
        """``[CLS] text [SEP]`` and then the end of the previous turn, with each token's segment."""
        vocabulary, context = self.vocabulary, []
        text = _cut_middle(vocabulary.encode(item.text).ids, self.config.max_utterance_tokens)
        if kept := self.config.classifier.context_tokens:
            context = [*vocabulary.encode(item.previous_text).ids[-kept:], vocabulary.end]
        ids = [vocabulary.start, *text, vocabulary.end, *context]
        return ids, [0] * (len(text) + 2) + [1] * len(context)


def classify(
    classifiers: Mapping[str, Classifier], inputs: Sequence[ClassifierInput]
) -> list[Predictions]:
    """Run every classifier on every input."""
    outputs = {label: classifier.predict(inputs) for label, classifier in classifiers.items()}
    return [{label: outputs[label][index] for label in outputs} for index in range(len(inputs))]


def _cut_middle(ids: list[int], limit: int) -> list[int]:
    """Shorten a text in the middle, because its end shows whether it is a question."""
    return ids if len(ids) <= limit else ids[: limit // 2] + ids[-(limit - limit // 2) :]
