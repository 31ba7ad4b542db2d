"""The DCKS baseline: padded batches through BART's own `forward` and `generate`.

It runs on our network's weights, so a test can check that both give the same numbers. It keeps our
solver, whose own gain `workspace` measures.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor
from transformers.modeling_outputs import BaseModelOutput

from corpora.conversation import Turn
from models.batching import IGNORED, in_sorted_batches, pad, token_mask
from models.comet.network import Seq2Seq
from models.dcks.exchanges import last_speaker_text
from models.dcks.phase import DcksExample
from models.dcks.responder import DcksResponder
from models.dcks.tokenizer import EncoderInput, Ids
from models.knowledge import PROMPTS, RELATIONS, QuerySettings

QUERY_BATCH_SIZE = 32


def generate_beams(comet: Seq2Seq, queries: list[str], settings: QuerySettings) -> list[list[str]]:
    """Each query's beams, by `generate` on batches of similar length."""
    generate = partial(_generate_batch, comet, settings)
    return in_sorted_batches(generate, queries, partial(token_count, comet), QUERY_BATCH_SIZE)


def token_count(comet: Seq2Seq, query: str) -> int:
    return len(comet.tokenizer.encode(query))


def _generate_batch(comet: Seq2Seq, settings: QuerySettings, queries: list[str]) -> list[list[str]]:
    inputs = comet.tokenizer(queries, padding=True, return_tensors="pt").to(comet.module.device)
    generated = comet.module.generate(
        input_ids=inputs["input_ids"],
        attention_mask=inputs["attention_mask"],
        num_beams=settings.beams,
        num_return_sequences=settings.beams,
        max_new_tokens=settings.max_tokens,
    )
    beams = comet.tokenizer.batch_decode(generated, skip_special_tokens=True)
    return [beams[i : i + settings.beams] for i in range(0, len(beams), settings.beams)]


class BaselineDcks:
    """It needs a model with knowledge, emotions and selection."""

    def __init__(self, model: DcksResponder) -> None:
        self.model, self.network, self.bart = model, model.network, model.network.bart
        # The current batch's keys and values for each refiner, their mask, and δ.
        self._key_values: list[tuple[Tensor, Tensor]] = []
        self._mask = self._delta = torch.empty(0)
        for i, layer in enumerate(self.bart.model.decoder.layers):
            layer.encoder_attn_layer_norm.register_forward_hook(partial(self._refine, i))

    def loss(self, examples: Sequence[DcksExample]) -> Tensor:
        """Equation 10."""
        context, emotion = self._encode_inputs([item.input for item in examples])
        prefix, device = self.model.tokenizer.decoder_prefix, self.bart.device
        ids = pad([(*prefix, *item.reply[:-1]) for item in examples], 1).to(device)
        targets = pad([(IGNORED, *item.reply) for item in examples], IGNORED).to(device)
        logits = self.bart(**context, decoder_input_ids=ids, use_cache=False).logits
        gold = torch.tensor([item.emotion for item in examples], device=device)
        reply = F.cross_entropy(logits.flatten(0, 1), targets.flatten())
        return reply + self.model.config.emotion.gamma * F.cross_entropy(emotion, gold)

    @torch.no_grad()
    def replies(
        self, histories: Sequence[Sequence[Turn]], comet: Seq2Seq, query: QuerySettings
    ) -> list[list[int]]:
        prompts = [PROMPTS["comet"][name] for name in RELATIONS]
        queries = [f"{last_speaker_text(turns)} {p}" for turns in histories for p in prompts]
        beams = iter(generate_beams(comet, queries, query))
        tokenizer, config = self.model.tokenizer, self.model.config
        context, _ = self._encode_inputs(
            [
                tokenizer.encode_input(h, {name: next(beams) for name in RELATIONS})
                for h in histories
            ]
        )
        prefixes = [tokenizer.decoder_prefix] * len(histories)
        generated = self.bart.generate(
            **context,
            decoder_input_ids=torch.tensor(prefixes, device=self.bart.device),
            num_beams=config.decoding.beams,
            repetition_penalty=config.decoding.repetition_penalty,
            min_new_tokens=config.sampling.max_tokens,
            max_new_tokens=config.sampling.max_tokens,
        )
        return generated[:, len(tokenizer.decoder_prefix) :].tolist()

    def _encode(self, encoder: Any, rows: Sequence[Ids]) -> tuple[Tensor, Tensor]:
        ids, mask = pad(rows, 1).to(encoder.device), token_mask(rows).to(encoder.device)
        return encoder(input_ids=ids, attention_mask=mask).last_hidden_state, mask

    def _encode_inputs(self, inputs: Sequence[EncoderInput]) -> tuple[dict[str, Any], Tensor]:
        """Encode a batch, and return BART's arguments and the emotion's logits."""
        network: Any = self.network
        context, mask = self._encode(self.bart.model.encoder, [item.history for item in inputs])
        rows = [row for item in inputs for row in item.knowledge]
        states, is_token = (
            tensor.unflatten(0, (-1, len(RELATIONS)))
            for tensor in self._encode(network.knowledge_encoders[0], rows)
        )
        z_context, z_relations = context[:, 0], states[:, :, 0]
        order, self._delta = network.workspace(
            network.head, z_context, z_relations, is_token.sum(-1) == 2
        )
        winners = torch.arange(len(order), device=order.device), order[:, -1]
        self._mask = is_token[winners][:, None, None]
        self._key_values = [
            (self._heads(block.k_proj(states[winners])), self._heads(block.v_proj(states[winners])))
            for block in (refiner.attention for refiner in network.refiners)
        ]
        arguments = {"encoder_outputs": BaseModelOutput(context), "attention_mask": mask}
        return arguments, network.head(z_context + z_relations.mean(1))

    def _heads(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.bart.config.decoder_attention_heads, -1)).transpose(1, 2)

    def _refine(self, i: int, _module: Any, _inputs: Any, states: Tensor) -> Tensor:
        """Equations 6 to 8, after a layer has attended to the context."""
        refiner: Any = self.network.refiners[i]
        attention = refiner.attention
        (keys, values), shape = self._key_values[i], states.shape
        states = states.reshape(len(keys), -1, shape[-1])  # an example's beams share its knowledge
        dropout = attention.dropout if attention.training else 0.0
        mixed = F.scaled_dot_product_attention(
            self._heads(attention.q_proj(states)), keys, values, self._mask, dropout
        )
        attended = attention.out_proj(mixed.transpose(1, 2).flatten(2)) + self._delta[:, None]
        alpha = refiner.gate(torch.cat([attended, states], -1))
        return (alpha * refiner.linear(attended) + (1 - alpha) * states).view(shape)
