"""Phase 3: the decoder learns to plan and generate each turn from those before it.

L = γ1·L_gen + γ2·L_emo + γ3·L_kw (equation 10), where L_gen includes the plan's tokens.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from corpora.conversation import Conversation, Turn
from corpora.sequences import Spool, batched
from models.batching import IGNORED
from models.csd.attention_loss import attention_loss, forward_with_attention, scored_tokens
from models.csd.classifier import ClassifierInput, Predictions, classifier_inputs
from models.csd.config import CsdConfig
from models.csd.decoder import Decoder
from models.csd.decoding import prefill
from models.csd.layout import Utterance, Window
from models.csd.lexicon import Analysis
from models.csd.responder import encode_history, encode_reply
from models.distillation import distillation_loss
from models.metrics import perplexity
from models.phase import Batch, MetricSums, MonitoredMetric, Phase

ATTENTION_TERMS = ("eta_emotion", "eta_keyword")
# Control embeddings and planners start at random, and a short run would hardly move them.
_NEW_PARAMETER_RATE = 5.0
# A chat model learns this share of its windows without plans or labels, as its export will read.
_BARE_SHARE = 0.25
# The classifiers' states are in memory for this many conversations, and then go to disk.
_CLASSIFIED_AT_ONCE = 512

Classify = Callable[[Sequence[ClassifierInput]], Sequence[Predictions]]


@dataclass(frozen=True)
class ValidationTurn:
    """A reply and its history as in serving: with predicted labels, and no gold plan."""

    history: Window
    reply: Sequence[int]


class DecoderPhase(Phase):
    module: Decoder
    # This loss is unweighted, so a choice of γ can improve it only through better replies.
    monitor = MonitoredMetric("reply_loss")

    def __init__(
        self,
        config: CsdConfig,
        decoder: Decoder,
        analyses: Mapping[str, Analysis],
        classify: Classify,
        train: Sequence[Conversation],
        valid: Sequence[Conversation],
        teacher: Decoder | None = None,
    ) -> None:
        self.config, self.module, self.schedule = config, decoder, config.decoder.schedule
        self.layout, self.teacher = decoder.layout, teacher
        self.analyses = analyses
        self.corpus_labels = {name for c in train for turn in c.turns for name in turn.labels}
        self.train_examples = Spool(
            window for each in _classified(train, classify) for window in self._windows(*each)
        )
        self.valid_examples = Spool(
            turn for each in _classified(valid, classify) for turn in self._validation_turns(*each)
        )
        generation, emotion, keyword = config.decoder.gamma
        weights = {"generation": generation} | {f"plan_{n}": generation for n in self.layout.plans}
        if config.decoder.attention_loss:
            weights |= {"eta_emotion": emotion, "eta_keyword": keyword}
        if teacher:
            weights["teacher"] = generation
        self.loss_weights = weights

    def length(self, example: Window | ValidationTurn) -> int:
        window = example.history if isinstance(example, ValidationTurn) else example
        return sum(map(self.layout.size, window))

    def collate(
        self, examples: Sequence[Window | ValidationTurn], rngs: Sequence[Random], progress: float
    ) -> Batch:
        windows = [example for example in examples if not isinstance(example, ValidationTurn)]
        if self.config.decoder.chat_template:
            windows = list(map(_sometimes_bare, windows, rngs))
        return self.layout.collate(windows) if windows else {"turns": examples}

    def loss_counts(self, batch: Batch) -> dict[str, float]:
        # A plan is one more token of its reply, so both are averaged over the reply's tokens.
        tokens = int((batch["next"] != IGNORED).sum())
        counts: dict[str, float] = dict.fromkeys(self.loss_weights, tokens)
        for term in ATTENTION_TERMS:
            scored = scored_tokens(batch[term], batch["utterance"], self.config.decoder.raw_eta)
            counts[term] = int(scored.sum())
        return counts

    def loss_sums(self, batch: Batch) -> dict[str, Tensor]:
        decoder, raw, sums = self.module, self.config.decoder.raw_eta, {}
        if self.config.decoder.attention_loss:
            states, attention = forward_with_attention(decoder, batch)
            for term in ATTENTION_TERMS:
                sums[term] = attention_loss(attention, batch[term], batch["utterance"], raw)
        else:
            states = decoder(batch)
        scored = batch["next"] != IGNORED
        logits = decoder.logits(states[scored])
        sums["generation"] = F.cross_entropy(logits, batch["next"][scored], reduction="sum")
        if self.teacher:
            with torch.no_grad():
                teacher_logits = self.teacher.logits(self.teacher(batch)[scored])
            sums["teacher"] = distillation_loss(logits, teacher_logits)
        for name, planner in decoder.planners.items():
            term = f"plan_{name}"
            scored = batch[term] != IGNORED
            logits = planner(states[scored])
            sums[term] = F.cross_entropy(logits, batch[term][scored], reduction="sum")
        return sums

    def validation_sums(self, batch: Batch) -> MetricSums:
        replies = [turn.reply for turn in batch["turns"]]
        state = prefill(self.module, [turn.history for turn in batch["turns"]])
        state.plan([{}] * len(replies))
        losses = state.score(range(len(replies)), replies)
        return Counter({"nll": sum(losses), "tokens": sum(map(len, replies))})

    def metrics(self, totals: MetricSums) -> dict[str, float]:
        if not totals["tokens"]:
            return {}
        loss = totals["nll"] / totals["tokens"]
        return {"reply_loss": loss, "perplexity": perplexity(loss)}

    def parameter_groups(self) -> list[tuple[list[nn.Parameter], float]]:
        trainable = {name: p for name, p in self.module.named_parameters() if p.requires_grad}
        new = [name for name in trainable if {"marks", "planners"} & set(name.split("."))]
        new_parameters = [trainable.pop(name) for name in new]
        return [(list(trainable.values()), 1.0), (new_parameters, _NEW_PARAMETER_RATE)]

    def _windows(self, conversation: Conversation, predictions: list[Predictions]) -> list[Window]:
        """Split a conversation to fit the decoder. Windows overlap by one turn of context."""
        turns = conversation.turns
        utterances = list(map(self._utterance, turns, predictions))
        sizes = list(map(self.layout.size, utterances))
        windows, start = [], 0
        while start < len(turns) - 1:
            end = start + 2
            while end < len(turns) and sum(sizes[start : end + 1]) < self.config.decoder.max_tokens:
                end += 1
            first = replace(utterances[start], is_target=False) if start else utterances[start]
            windows.append([first, *utterances[start + 1 : end]])
            start = end - 1
        return [window for window in windows if any(turn.is_target for turn in window)]

    def _utterance(self, turn: Turn, predictions: Predictions) -> Utterance:
        limit = self.config.max_utterance_tokens
        tokens = self.layout.vocabulary.encode(turn.text)
        # For a label that the corpus lacks altogether, the classifier from `--init` acts as gold.
        gold = {name: predictions[name].value for name in predictions.keys() - self.corpus_labels}
        gold |= {name: self.config.labels[name].index(value) for name, value in turn.labels.items()}
        return Utterance(
            turn.role,
            tokens.ids[:limit],
            predictions,
            gold,
            is_target=turn.role == "listener" or self.config.decoder.speaker_loss,
            truncated=len(tokens.ids) > limit,
            etas=self.analyses[turn.text].token_etas(tokens.starts[:limit]),
        )

    def _validation_turns(
        self, conversation: Conversation, predictions: list[Predictions]
    ) -> list[ValidationTurn]:
        turns, vocabulary = conversation.turns, self.layout.vocabulary
        history = encode_history(turns, predictions, vocabulary, self.config)
        return [
            ValidationTurn(
                self.layout.newest(history[:position], self.config.max_history_tokens),
                encode_reply(turns[position].text, vocabulary)[0],
            )
            for position in conversation.reply_positions
        ]


def _classified(
    conversations: Sequence[Conversation], classify: Classify
) -> Iterator[tuple[Conversation, list[Predictions]]]:
    """Each conversation with its turns' predictions."""
    for chunk in batched(conversations, _CLASSIFIED_AT_ONCE):
        inputs = list(dict.fromkeys(item for c in chunk for item in classifier_inputs(c.turns)))
        predictions = dict(zip(inputs, classify(inputs), strict=True))
        for c in chunk:
            yield c, [predictions[item] for item in classifier_inputs(c.turns)]


def _sometimes_bare(window: Window, rng: Random) -> Window:
    is_bare = rng.random() < _BARE_SHARE
    return [replace(utterance, is_bare=is_bare) for utterance in window]
