"""The multi-source decoder (section 4.3 of the paper), over a stock GPT-2 or BERT.

Nothing that predicts an utterance depends on that utterance's later tokens or on a later one:
the extra encoder sees no later utterance, and the decoder cross-attends only to earlier ones.
So one pass trains every turn of a conversation.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForCausalLM, BertModel, DynamicCache

from corpora.conversation import LABELS
from models.csd.bases import Base
from models.csd.classifier import state_width
from models.csd.config import CsdConfig
from models.csd.gpt1 import gpt1_forward
from models.csd.layout import MARKS, PADDING, PLANNED, Layout
from models.phase import Batch

# Its exponential is exactly zero, and unlike the dtype's minimum it survives a cast to 16 bits.
_HIDDEN = -1e4


def additive(visible: Tensor) -> Tensor:
    """[batch, queries, keys] -> [batch, 1, queries, keys]. Eager attention misreads booleans."""
    return torch.where(visible, 0.0, _HIDDEN)[:, None]


def causal(real: Tensor, queries: int) -> Tensor:
    """Which of the keys [batch, keys] the last ``queries`` positions see."""
    keys = torch.arange(real.shape[1], device=real.device)
    return (keys <= keys[-queries:, None]) & real[:, None]


@dataclass(frozen=True)
class Memory:
    """What the decoder cross-attends to."""

    states: Tensor  # [batch, slots, width]
    utterance: Tensor  # [batch, slots]; PADDING where a slot is unused

    def before(self, utterance: Tensor) -> Tensor:
        """[batch, queries, slots]. [CLS] is always visible: a row that sees nothing sees all."""
        slots = self.utterance[:, None]
        return ((slots < utterance[..., None]) & (slots != PADDING)) | (slots == 0)

    def select(self, rows: Tensor) -> "Memory":
        return Memory(self.states[rows], self.utterance[rows])


class MarkedEmbedding(nn.Module):
    """Embeds marks beside a model's own words, which keep their table and their tied logits."""

    def __init__(self, words: nn.Embedding) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(len(MARKS), words.embedding_dim) * 0.02)

    def forward(self, ids: Tensor, words: nn.Embedding, first_mark: int) -> Tensor:
        is_mark = ids >= first_mark
        marks = nn.functional.embedding((ids - first_mark).clamp(min=0), self.weight)
        return torch.where(is_mark[..., None], marks, words(ids.masked_fill(is_mark, 0)))


class ExtraEncoder(nn.Module):
    """Reads the decoder's sequence, and puts the classifiers' states in its labels' places."""

    def __init__(self, config: CsdConfig, base: Base, layout: Layout, width: int) -> None:
        super().__init__()
        self.first_mark = layout.first_mark
        layers = config.decoder.extra_encoder_layers or base.config.num_hidden_layers
        self.bert = base.build(BertModel, {"num_hidden_layers": layers}, add_pooling_layer=False)
        self.bert.get_input_embeddings().requires_grad_(not config.freeze_embeddings)
        self.marks = MarkedEmbedding(self.bert.get_input_embeddings())
        own, given = base.config.hidden_size, state_width(config, base)
        self.resize = nn.Identity() if own == width else nn.Linear(own, width)
        # Classifier states come at any scale; the encoder's leave a LayerNorm.
        self.adapters = nn.ModuleDict(
            {
                n: nn.Sequential(nn.Linear(given, width), nn.LayerNorm(width))
                for n in layout.remembered
            }
        )

    def forward(self, batch: Batch) -> Memory:
        numbers = batch["utterance"]
        visible = (numbers[:, None] <= numbers[..., None]) & (numbers != PADDING)[:, None]
        states = self.bert(
            inputs_embeds=self.marks(
                batch["ids"], self.bert.get_input_embeddings(), self.first_mark
            ),
            position_ids=batch["positions"],
            attention_mask=additive(visible),
        ).last_hidden_state
        # Attention has no order, so hiding the label positions and appending the classifiers'
        # states replaces them. It also works when the input layer is off and there are none.
        parts = [self.resize(states)]
        owners = [numbers.masked_fill(batch["is_label"].bool(), PADDING)]
        if batch.get("states") is not None:
            for at, adapter in enumerate(self.adapters.values()):
                parts.append(adapter(batch["states"][:, :, at]).to(parts[0].dtype))
                owners.append(batch["state_utterance"])
        return Memory(torch.cat(parts, 1), torch.cat(owners, 1))


class Decoder(nn.Module):
    def __init__(
        self, config: CsdConfig, encoder: Base, decoder: Base, labels: Sequence[str]
    ) -> None:
        super().__init__()
        switches = config.decoder
        self.kind = decoder.config.model_type
        # BERT and its relatives, such as RoBERTa, are causal only when told so.
        relative = self.kind == "bert" or hasattr(decoder.config, "is_decoder")
        changes: dict[str, Any] = {"is_decoder": True} if relative else {}
        if getattr(decoder.config, "activation_function", None) == "gelu_new":
            changes["activation_function"] = "gelu_pytorch_tanh"  # the same curve, in one kernel
        if switches.cross_attention:
            changes["add_cross_attention"] = True
        self.lm = decoder.build(AutoModelForCausalLM, changes)
        words = self.lm.get_input_embeddings().requires_grad_(not config.freeze_embeddings)
        self.layout = Layout(
            decoder.vocabulary,
            first_mark=words.num_embeddings,
            plans=tuple(name for name in PLANNED if name in labels and switches.planning),
            labels=tuple(labels) if switches.input_layer else (),
            remembered=tuple(labels) if switches.cross_attention else (),
        )
        width = decoder.config.hidden_size
        self.marks = MarkedEmbedding(words)
        self.planners = nn.ModuleDict(
            {name: nn.Linear(width, len(LABELS[name])) for name in self.layout.plans}
        )
        self.extra: ExtraEncoder | None = None
        if switches.cross_attention:
            self.extra = ExtraEncoder(config, encoder, self.layout, width)
            self._silence_cross_attention()

    @property
    def blocks(self) -> Sequence[Any]:
        return self.lm.base_model.encoder.layer if self.kind == "bert" else self.lm.base_model.h

    def forward(self, batch: Batch) -> Tensor:
        """Final hidden states [batch, tokens, width] of whole sequences."""
        real = batch["utterance"] != PADDING
        memory = self.extra(batch) if self.extra else None
        return self.advance(batch["ids"], batch["positions"], batch["utterance"], real, memory)[0]

    def advance(
        self,
        ids: Tensor,
        positions: Tensor,
        utterance: Tensor,
        real: Tensor,
        memory: Memory | None,
        cache: Any = None,
        use_cache: bool = False,
    ) -> tuple[Tensor, Any]:
        """Run new tokens [batch, new]. ``real`` [batch, cached + new] marks what is not padding."""
        embeddings = self.marks(ids, self.lm.get_input_embeddings(), self.layout.first_mark)
        mask = additive(causal(real, ids.shape[1]))
        if self.kind == "openai-gpt":
            cache = DynamicCache() if use_cache and cache is None else cache
            return gpt1_forward(self.lm.base_model, embeddings, positions, mask, cache), cache
        cross = {}
        if memory:
            cross["encoder_hidden_states"] = memory.states
            cross["encoder_attention_mask"] = additive(memory.before(utterance))
        output = self.lm.base_model(
            inputs_embeds=embeddings,
            position_ids=positions,
            # Other models make their own mask, which may hold a window or a bias by distance.
            attention_mask=mask if self.kind in ("bert", "gpt2") else real.long(),
            cache=cache,
            use_cache=use_cache,
            **cross,
        )
        return output.last_hidden_state, output.cache if use_cache else None

    def logits(self, states: Tensor) -> Tensor:
        """Apart from ``forward``, because only positions with a loss need this large product."""
        return (self.lm.cls if self.kind == "bert" else self.lm.get_output_embeddings())(states)

    def _silence_cross_attention(self) -> None:
        """Make the new blocks add nothing at first, so a pre-trained decoder begins unharmed."""
        for block in self.blocks:
            if self.kind == "bert":
                block.crossattention.output.LayerNorm = nn.Identity()
                output = block.crossattention.output.dense
            else:
                output = block.crossattention.c_proj
            nn.init.zeros_(output.weight)
            nn.init.zeros_(output.bias)
