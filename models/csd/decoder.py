"""The multi-source interactive decoder (section 3.3), over a stock causal model.

Nothing that predicts an utterance depends on that utterance's later tokens or on a later one:
the extra encoder sees no later utterance, and the decoder cross-attends only to earlier ones.
So one pass trains every turn of a conversation.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModelForCausalLM, BertModel, DynamicCache

from models.csd.base_models import CsdBaseModel
from models.csd.classifier import state_width
from models.csd.config import CsdConfig
from models.csd.gpt1 import gpt1_forward
from models.csd.layout import PADDING, PLANNED_LABELS, ChatLayout, TokenLayout, control_tokens
from models.phase import Batch

# Its exponential is exactly zero, and unlike the dtype's minimum it survives a cast to 16 bits.
_MASKED_SCORE = -1e4


def additive_mask(visible: Tensor) -> Tensor:
    """[batch, queries, keys] -> [batch, 1, queries, keys]. Eager attention misreads booleans."""
    return torch.where(visible, 0.0, _MASKED_SCORE)[:, None]


def causal_mask(is_token: Tensor, queries: int) -> Tensor:
    """[batch, keys] -> [batch, queries, keys]: the keys that the last ``queries`` positions see."""
    keys = torch.arange(is_token.shape[1], device=is_token.device)
    return (keys <= keys[-queries:, None]) & is_token[:, None]


class ExtraEncoderOutput(NamedTuple):
    """The states that the decoder cross-attends to."""

    states: Tensor  # [batch, slots, width]
    utterance: Tensor  # [batch, slots]: each slot's utterance number, or PADDING

    def visible_from(self, utterance: Tensor) -> Tensor:
        """[batch, queries] -> [batch, queries, slots]: the slots of earlier utterances.

        [CLS] is always visible, because a fully masked row would attend to every slot.
        """
        slots = self.utterance[:, None]
        return ((slots < utterance[..., None]) & (slots != PADDING)) | (slots == 0)


class ControlEmbedding(nn.Module):
    """Embeds control tokens in a table of their own, so that they have no tied logits."""

    def __init__(self, words: nn.Embedding, layout: TokenLayout) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(len(layout.controls), words.embedding_dim) * 0.02)

    def forward(self, ids: Tensor, words: nn.Embedding, first_control_id: int) -> Tensor:
        """[batch, tokens] -> [batch, tokens, width], with the other ids embedded by ``words``."""
        is_control = ids >= first_control_id
        controls = nn.functional.embedding((ids - first_control_id).clamp(min=0), self.weight)
        return torch.where(is_control[..., None], controls, words(ids.masked_fill(is_control, 0)))


class ExtraEncoder(nn.Module):
    """Equation 4: encodes the decoder's sequence, with classifier states in place of labels."""

    def __init__(
        self, config: CsdConfig, base: CsdBaseModel, layout: TokenLayout, width: int
    ) -> None:
        super().__init__()
        self.first_control_id = layout.first_control_id
        layers = config.decoder.extra_encoder_layers or base.config.num_hidden_layers
        self.bert = base.build(BertModel, {"num_hidden_layers": layers}, add_pooling_layer=False)
        self.bert.get_input_embeddings().requires_grad_(not config.freeze_embeddings)
        self.marks = ControlEmbedding(self.bert.get_input_embeddings(), layout)
        bert_width = base.config.hidden_size
        self.resize = nn.Identity() if bert_width == width else nn.Linear(bert_width, width)
        # The LayerNorm brings the classifiers' states to the scale of the encoder's.
        self.adapters = nn.ModuleDict()
        for label in layout.attended_labels:
            projection = nn.Linear(state_width(config, base), width)
            self.adapters[label] = nn.Sequential(projection, nn.LayerNorm(width))

    def forward(
        self, batch: Batch, cache: Any = None, cached: Tensor | None = None
    ) -> ExtraEncoderOutput:
        """If ``cache`` holds the first tokens, ``cached`` [batch, tokens, width] is their state."""
        utterance, words = batch["utterance"], self.bert.get_input_embeddings()
        new = slice(0 if cached is None else cached.shape[1], None)
        visible = (utterance[:, None] <= utterance[:, new, None]) & (utterance != PADDING)[:, None]
        encoded = self.bert(
            inputs_embeds=self.marks(batch["ids"][:, new], words, self.first_control_id),
            position_ids=batch["positions"][:, new],
            attention_mask=additive_mask(visible),
            cache=cache,
        ).last_hidden_state
        # Attention ignores order, so hiding the label positions and appending the classifiers'
        # states replaces them. This also works without the input layer, when there are none.
        states = [self.resize(encoded)] if cached is None else [cached, self.resize(encoded)]
        utterances = [utterance.masked_fill(batch["is_label"].bool(), PADDING)]
        if "states" in batch:
            for index, adapter in enumerate(self.adapters.values()):
                states.append(adapter(batch["states"][:, :, index]).to(states[0].dtype))
                utterances.append(batch["state_utterance"])
        return ExtraEncoderOutput(torch.cat(states, 1), torch.cat(utterances, 1))


class Decoder(nn.Module):
    """A causal language model with control tokens, heads that plan, and the extra encoder.

    The attribute names are stored as state-dict keys. ``marks`` embeds the control tokens.
    """

    def __init__(
        self, config: CsdConfig, encoder: CsdBaseModel, decoder: CsdBaseModel, labels: Sequence[str]
    ) -> None:
        super().__init__()
        switches = config.decoder
        self.model_type = decoder.config.model_type
        changes: dict[str, Any] = {}
        # BERT and its relatives, such as RoBERTa, are causal only when told so.
        if self.model_type == "bert" or hasattr(decoder.config, "is_decoder"):
            changes["is_decoder"] = True
        if getattr(decoder.config, "activation_function", None) == "gelu_new":
            changes["activation_function"] = "gelu_pytorch_tanh"  # the same curve, in one kernel
        if switches.cross_attention:
            changes["add_cross_attention"] = True
        self.lm = decoder.build(AutoModelForCausalLM, changes)
        words = self.lm.get_input_embeddings().requires_grad_(not config.freeze_embeddings)
        layout = partial(ChatLayout, template=decoder.template) if decoder.template else TokenLayout
        self.layout: TokenLayout = layout(
            decoder.vocabulary,
            first_control_id=words.num_embeddings,
            controls=control_tokens(config.labels),
            plans=tuple(name for name in PLANNED_LABELS if name in labels and switches.planning),
            input_labels=tuple(labels) if switches.input_layer else (),
            attended_labels=tuple(labels) if switches.cross_attention else (),
        )
        width = decoder.config.hidden_size
        self.marks = ControlEmbedding(words, self.layout)
        if decoder.template:
            self.fix_marks_as_words(config)
        self.planners = nn.ModuleDict()
        for name in self.layout.plans:
            head = nn.Linear(width, len(config.labels[name]))
            # A chat model's states can be several times larger than the learning rate allows for.
            norm = nn.LayerNorm(width, elementwise_affine=False)
            self.planners[name] = nn.Sequential(norm, head) if decoder.template else head
        self.extra: ExtraEncoder | None = None
        if switches.cross_attention:
            self.extra = ExtraEncoder(config, encoder, self.layout, width)
            self._zero_cross_attention()

    @property
    def blocks(self) -> Sequence[Any]:
        """The layers of a BERT or a GPT-2."""
        model = self.lm.base_model
        return model.encoder.layer if self.model_type == "bert" else model.h

    def forward(self, batch: Batch) -> Tensor:
        """The final hidden states [batch, tokens, width] of whole sequences."""
        encoded = self.extra(batch) if self.extra else None
        return self.decode(batch, batch["utterance"] != PADDING, encoded, use_cache=False)[0]

    def decode(
        self,
        batch: Batch,
        is_token: Tensor,
        encoded: ExtraEncoderOutput | None,
        cache: Any = None,
        use_cache: bool = True,
    ) -> tuple[Tensor, Any]:
        """The states [batch, new, width] of tokens that follow ``cache``, and the updated cache.

        ``batch`` holds the new tokens' ``ids``, ``positions`` and ``utterance``, each [batch, new].
        ``is_token`` [batch, cached + new] is false for padding.
        """
        ids, positions = batch["ids"], batch["positions"]
        embeddings = self.marks(ids, self.lm.get_input_embeddings(), self.layout.first_control_id)
        mask = additive_mask(causal_mask(is_token, ids.shape[1]))
        if self.model_type == "openai-gpt":
            cache = DynamicCache() if use_cache and cache is None else cache
            return gpt1_forward(self.lm.base_model, embeddings, positions, mask, cache), cache
        cross = {}
        if encoded:
            visible = encoded.visible_from(batch["utterance"])
            cross["encoder_hidden_states"] = encoded.states
            cross["encoder_attention_mask"] = additive_mask(visible)
        output = self.lm.base_model(
            inputs_embeds=embeddings,
            position_ids=positions,
            # Other models make their own mask, which may hold a window or a bias by distance.
            attention_mask=mask if self.model_type in ("bert", "gpt2") else is_token.long(),
            cache=cache,
            use_cache=use_cache,
            **cross,
        )
        return output.last_hidden_state, output.cache if use_cache else None

    def logits(self, states: Tensor) -> Tensor:
        """[..., width] -> [..., vocabulary]. It is costly, so callers pass only what they score."""
        if self.model_type == "bert":
            return self.lm.cls(states)
        config = self.lm.config
        # Granite and Cohere scale their logits, and Gemma 2 caps them, outside the head.
        scale = getattr(config, "logit_scale", 1) / getattr(config, "logits_scaling", 1)
        logits = self.lm.get_output_embeddings()(states * scale)
        cap = getattr(config, "final_logit_softcapping", None)
        return cap * torch.tanh(logits / cap) if cap else logits

    def fix_marks_as_words(self, config: CsdConfig) -> None:
        """Make each control token the mean embedding of its name, and do not train it.

        A rare label's token would take large steps, and can come to draw a chat model's early
        attention away from its first token. Every reply after it is then babble.
        """
        words, encode = self.lm.get_input_embeddings(), self.layout.vocabulary.encode
        table = self.marks.weight.requires_grad_(False)
        for row, (kind, name, value) in enumerate(self.layout.controls):
            word = name if kind == "role" else config.labels[name][value]
            table[row] = words(torch.tensor(encode(f" {word}").ids)).detach().mean(0)

    def _zero_cross_attention(self) -> None:
        """Make the new blocks add nothing at first, so a pre-trained decoder begins unharmed."""
        for block in self.blocks:
            if self.model_type == "bert":
                block.crossattention.output.LayerNorm = nn.Identity()
                output = block.crossattention.output.dense
            else:
                output = block.crossattention.c_proj
            nn.init.zeros_(output.weight)
            nn.init.zeros_(output.bias)
