"""CSD the usual way: one pass for each reply to learn it, and `generate` to write one."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn import functional

from corpora.conversation import Turn
from models.csd.attention_loss import attention_error, attention_received, last_layer_projections
from models.csd.classifier import passages
from models.csd.decoder_phase import DecoderPhase, Window
from models.csd.layout import PADDING
from models.csd.responder import CsdResponder, as_history, history_budget
from models.phase import Batch
from warmline.training.optimizer_step import to_device


def one_for_each_reply(windows: Sequence[Window]) -> list[Window]:
    """Each utterance that is learnt, after its own copy of those before it."""
    return [
        [*(replace(earlier, learnt=False) for earlier in window[:at]), utterance]
        for window in windows
        for at, utterance in enumerate(window)
        if utterance.learnt
    ]


def loss_sums(phase: DecoderPhase, batch: Batch) -> dict[str, Tensor]:
    """As the phase's own, but with logits at every position, as a causal model gives them."""
    decoder, numbers = phase.module, batch["utterance"]
    with last_layer_projections(decoder) as projections:
        states = decoder(batch)
    heads = decoder.lm.config.num_attention_heads
    received = attention_received(projections[0], projections[1], heads, numbers != PADDING)
    sums = {
        term: attention_error(received, batch[term], numbers, phase.config.decoder.raw_eta)
        for term in ("eta_emotion", "eta_keyword")
    }
    predictions = [("generation", decoder.logits, batch["next"])]
    predictions += [(f"plan_{n}", p, batch[f"plan_{n}"]) for n, p in decoder.planners.items()]
    for term, head, targets in predictions:
        logits = head(states).flatten(0, 1)
        sums[term] = functional.cross_entropy(logits, targets.flatten(), reduction="sum")
    return sums


@torch.no_grad()
def reply(model: CsdResponder, turns: Sequence[Turn]) -> list[int]:
    """Classify the turns that fit, encode them and sample. It is spared the plan's two steps."""
    decoder, layout, config = model.decoder, model.layout, model.config
    unread = as_history(turns, [{}] * len(turns), model.vocabulary, config)
    turns = turns[-len(layout.newest(unread, history_budget(config))) :]
    found = {label: each.read(passages(turns)) for label, each in model.classifiers.items()}
    readings = [{label: found[label][at] for label in found} for at in range(len(turns))]
    history = as_history(turns, readings, model.vocabulary, config)
    batch = to_device(layout.collate([history], reply=True), decoder.lm.device)
    assert decoder.extra is not None
    memory = decoder.extra(batch)
    words, sampling = decoder.lm.get_input_embeddings(), config.sampling
    written = decoder.lm.generate(
        inputs_embeds=decoder.marks(batch["ids"], words, layout.first_mark),
        attention_mask=torch.ones_like(batch["ids"]),
        encoder_hidden_states=memory.states,
        encoder_attention_mask=memory.utterance != PADDING,
        do_sample=True,
        temperature=sampling.temperature,
        top_k=sampling.top_k,
        top_p=sampling.top_p,
        min_new_tokens=sampling.max_tokens,
        max_new_tokens=sampling.max_tokens,
        pad_token_id=model.vocabulary.pad,
    )
    return written[0].tolist()
