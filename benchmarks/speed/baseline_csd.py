"""The CSD baseline: one training pass for each reply, and transformers' batched `generate`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import torch
import torch.nn.functional as F
from torch import Tensor

from corpora.conversation import Turn
from models.csd.attention_loss import attention_loss, forward_with_attention
from models.csd.classifier import classifier_inputs, classify
from models.csd.decoder_phase import ATTENTION_TERMS, DecoderPhase
from models.csd.layout import PADDING, Window
from models.csd.responder import CsdResponder, encode_history
from models.phase import Batch
from warmline.training.optimizer_step import to_device


def one_for_each_reply(windows: Sequence[Window]) -> list[Window]:
    """A window for each target utterance, with its own copy of those before it."""
    return [
        [*(replace(earlier, is_target=False) for earlier in window[:i]), utterance]
        for window in windows
        for i, utterance in enumerate(window)
        if utterance.is_target
    ]


def loss_sums(phase: DecoderPhase, batch: Batch) -> dict[str, Tensor]:
    """The phase's losses, but with logits at every position, as a causal model gives them."""
    decoder, raw = phase.module, phase.config.decoder.raw_eta
    states, attention = forward_with_attention(decoder, batch)
    sums = {
        t: attention_loss(attention, batch[t], batch["utterance"], raw) for t in ATTENTION_TERMS
    }
    predictions = [("generation", decoder.logits, batch["next"])]
    predictions += [(f"plan_{n}", p, batch[f"plan_{n}"]) for n, p in decoder.planners.items()]
    for term, head, targets in predictions:
        logits = head(states).flatten(0, 1)
        sums[term] = F.cross_entropy(logits, targets.flatten(), reduction="sum")
    return sums


@torch.no_grad()
def replies(model: CsdResponder, histories: Sequence[Sequence[Turn]]) -> list[list[int]]:
    """Classify the turns that fit, encode them and sample. The plan's two steps are skipped."""
    decoder, layout, config = model.decoder, model.layout, model.config
    histories = [model.newest_turns(turns) for turns in histories]
    inputs = [item for turns in histories for item in classifier_inputs(turns)]
    predictions = iter(classify(model.classifiers, inputs))
    windows = [
        encode_history(turns, list(islice(predictions, len(turns))), model.vocabulary, config)
        for turns in histories
    ]
    batch = to_device(layout.collate(windows, for_reply=True), decoder.lm.device)
    assert decoder.extra is not None
    encoded = decoder.extra(batch)
    words, sampling = decoder.lm.get_input_embeddings(), config.sampling
    generated = decoder.lm.generate(
        inputs_embeds=decoder.marks(batch["ids"], words, layout.first_control_id),
        attention_mask=(batch["utterance"] != PADDING).long(),
        encoder_hidden_states=encoded.states,
        encoder_attention_mask=encoded.utterance != PADDING,
        do_sample=True,
        temperature=sampling.temperature,
        top_k=sampling.top_k,
        top_p=sampling.top_p,
        min_new_tokens=sampling.max_tokens,
        max_new_tokens=sampling.max_tokens,
        pad_token_id=model.vocabulary.pad,
    )
    return generated.tolist()
