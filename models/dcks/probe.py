"""Naming the emotion and selecting a relation with linear heads over a frozen sentence encoder.

With few conversations this is far more accurate than a head that is trained with BART.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel

from models.batching import in_sorted_batches, pad, padding_limit, token_mask
from models.dcks.config import DcksConfig
from models.dcks.exchanges import InformedHistory
from models.dcks.workspace import elimination_order, relation_gradients
from models.hub import locate, quiet_loading
from models.knowledge import RELATIONS
from models.pretrained import load_config, load_model, load_tokenizer

_MAX_TOKENS = 128
_BATCH_SIZE = 64
# Inferences are short and recur, so most are encoded only once.
_CACHE_SIZE = 20_000
# A new head starts from this sentence's vector for each label, so a rare label is still known.
_LABEL_SENTENCE = "I feel {}."
# These were chosen on EmpatheticDialogues: two on its validation split, and the last by
# cross-validation on a sixteenth of its training split.
_LABEL_SCALE = 15.0
_CONTEXT_PENALTY = 1.0
_KNOWLEDGE_PENALTY = 10.0


class FrozenEncoder:
    """A sentence encoder whose mean state, at unit length, stands for a text."""

    def __init__(self, name: str) -> None:
        folder = locate(name)
        self._stock_tokenizer = load_tokenizer(folder, load_config(folder))
        self._tokenizer = Tokenizer.from_str(self._stock_tokenizer.backend_tokenizer.to_str())
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS, direction="left")
        self._tokenizer.encode_special_tokens = True  # so that a typed "</s>" stays text
        self.model: Any = load_model(AutoModel, name).eval()
        self._cache: dict[str, Tensor] = {}

    @property
    def width(self) -> int:
        return int(self.model.config.hidden_size)

    def to(self, device: torch.device | str) -> "FrozenEncoder":
        self.model.to(device)
        return self

    def save(self, folder: Path) -> None:
        with quiet_loading():
            self.model.save_pretrained(folder)
            self._stock_tokenizer.save_pretrained(folder)

    def __call__(self, texts: Sequence[str]) -> Tensor:
        """[texts, d], on the CPU."""
        if len(self._cache) > _CACHE_SIZE:
            self._cache.clear()
        new = [text for text in dict.fromkeys(texts) if text not in self._cache]
        rows = [self._tokenizer.encode(text[-16 * _MAX_TOKENS :]).ids for text in new]
        limit = padding_limit(self.model.device)
        vectors = in_sorted_batches(self._encode, rows, len, _BATCH_SIZE, limit)
        self._cache.update(zip(new, vectors, strict=True))
        return torch.stack([self._cache[text] for text in texts])

    @torch.no_grad()
    def _encode(self, rows: list[list[int]]) -> list[Tensor]:
        ids, mask = pad(rows, self.model.config.pad_token_id or 0), token_mask(rows)
        output = self.model(ids.to(self.model.device), mask.long().to(self.model.device))
        return list(F.normalize((output.last_hidden_state.cpu() * mask[..., None]).sum(1), dim=-1))


@dataclass(frozen=True)
class ProbeInput:
    context: Tensor  # z_ctx, [d]
    relations: Tensor  # z_r, [relations, d]: zero for a relation with no inference


class ProbeOutput(NamedTuple):
    logits: Tensor  # [examples, emotions]
    order: list[list[int]] | None  # each example's relations as eliminated, the winner last


def probe_inputs(encoder: FrozenEncoder, examples: Sequence[InformedHistory]) -> list[ProbeInput]:
    """z_ctx is the vector of all that the speaker said, and z_r the mean of its inferences'."""
    said = [" ".join(t.text for t in turns if t.role == "speaker") for turns, _ in examples]
    inferred = [[known[name] if known else [] for name in RELATIONS] for _, known in examples]
    texts = [*said, *(text for example in inferred for relation in example for text in relation)]
    vectors = dict(zip(texts, encoder(texts), strict=True)) if texts else {}
    inputs = []
    for text, example in zip(said, inferred, strict=True):
        zero = torch.zeros_like(vectors[text])
        sums = torch.stack([sum((vectors[each] for each in texts), zero) for texts in example])
        inputs.append(ProbeInput(vectors[text].clone(), F.normalize(sums, dim=-1)))
    return inputs


class EmotionProbe(nn.Module):
    """P = softmax(g(z_ctx) + g_k(z_k)), in place of equations 3 and 4.

    g is fitted alone, and g_k from zero on what g leaves unexplained. So weak knowledge cannot
    drown the context, as it does when one head reads their sum.
    """

    def __init__(self, config: DcksConfig, width: int, emotions: int) -> None:
        super().__init__()
        self.config = config
        self.head = nn.Linear(width, emotions)
        self.knowledge_head = nn.Linear(width, emotions)
        for parameter in self.parameters():
            nn.init.zeros_(parameter).requires_grad_(False)

    def forward(self, inputs: Sequence[ProbeInput]) -> ProbeOutput:
        context, relations = self._stack(inputs)
        z_knowledge, order = self._select(context, relations)
        logits = self._context_logits(context)
        if self._reads_knowledge:
            logits = logits + self.knowledge_head(z_knowledge)
        return ProbeOutput(logits, None if order is None else order.tolist())

    def start_from_labels(self, encoder: FrozenEncoder, emotions: Sequence[str]) -> None:
        sentences = [_LABEL_SENTENCE.format(emotion) for emotion in emotions]
        self.head.weight.copy_(_LABEL_SCALE * encoder(sentences))

    def fit(self, inputs: Sequence[ProbeInput], emotions: Tensor) -> None:
        context, relations = self._stack(inputs)
        _fit(self.head, context, emotions, context.new_zeros(()), _CONTEXT_PENALTY)
        if self._reads_knowledge:
            z_knowledge, offset = self._select(context, relations)[0], self._context_logits(context)
            _fit(self.knowledge_head, z_knowledge, emotions, offset, _KNOWLEDGE_PENALTY)

    @property
    def _reads_knowledge(self) -> bool:
        return self.config.knowledge.enabled and self.config.emotion.inputs != "context"

    def _context_logits(self, context: Tensor) -> Tensor:
        logits: Tensor = self.head(context)
        return torch.zeros_like(logits) if self.config.emotion.inputs == "knowledge" else logits

    def _select(self, context: Tensor, relations: Tensor) -> tuple[Tensor, Tensor | None]:
        """z_k [examples, d], and the order of elimination if the relations compete."""
        z_knowledge, order = F.normalize(relations.sum(1), dim=-1), None
        if self.config.selects_knowledge:
            losses = relation_gradients(self.head, context.double(), relations.double()).losses
            order = elimination_order(losses, ~relations.any(-1))
            if self.config.emotion.knowledge == "winner":
                z_knowledge = relations.take_along_dim(order[:, -1:, None], 1).squeeze(1)
        return z_knowledge, order

    def _stack(self, inputs: Sequence[ProbeInput]) -> tuple[Tensor, Tensor]:
        device = self.head.weight.device
        context = torch.stack([item.context for item in inputs])
        return context.to(device), torch.stack([item.relations for item in inputs]).to(device)


def _fit(head: nn.Linear, vectors: Tensor, targets: Tensor, offset: Tensor, penalty: float) -> None:
    """Logistic regression whose L2 penalty is on the distance from ``head``'s present weights.

    The problem is convex and small, so L-BFGS solves it whole, with no schedule to tune.
    """
    start = offset + head(vectors)
    weight, bias = (torch.zeros_like(p, requires_grad=True) for p in (head.weight, head.bias))
    optimizer = torch.optim.LBFGS([weight, bias], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        total = F.cross_entropy(start + F.linear(vectors, weight, bias), targets, reduction="sum")
        total = total + penalty / 2 * (weight.square().sum() + bias.square().sum())
        (total / len(targets)).backward()
        return total / len(targets)

    optimizer.step(loss)
    head.weight.add_(weight.detach())
    head.bias.add_(bias.detach())
