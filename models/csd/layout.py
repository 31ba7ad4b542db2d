"""A conversation as the decoder's sequence (the input layer of section 3.3):

    [CLS]  role plan… text… [SEP] label…  role plan… text… [SEP] label…

Roles, plans and labels are control tokens. Their ids lie past the vocabulary and have no logits,
so a reply can never hold one. A chat model has its own template in place of [CLS], roles and [SEP]:

    system…  user… text… label…  assistant… plan… text… end  user… text… label…
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor

from corpora.conversation import LABELS, LabelScheme, Role
from models.batching import IGNORED, pad
from models.csd.chat_template import ChatTemplate
from models.csd.classifier import Predictions
from models.csd.vocabulary import Vocabulary
from models.phase import Batch

PLANNED_LABELS = ("therapy", "strategy")
PADDING = -1  # the utterance number of a padded position; [CLS] is utterance 0

# A kind of token, the name of its role or label, and the index of the label's value.
ControlToken = tuple[str, str, int]


def control_tokens(scheme: LabelScheme) -> list[ControlToken]:
    """Every label has tokens whatever the corpus holds, so that `--init` can add a label."""
    return [
        ("role", "speaker", 0),
        ("role", "listener", 0),
        *(("plan", name, value) for name in PLANNED_LABELS for value in range(len(scheme[name]))),
        *(("label", name, value) for name in LABELS for value in range(len(scheme[name]))),
    ]


@dataclass(frozen=True, slots=True)
class Utterance:
    role: Role
    ids: Sequence[int]
    predictions: Predictions
    # The remaining fields are for training only.
    gold: Mapping[str, int] = field(default_factory=dict)
    is_target: bool = False  # whether the decoder learns to generate this utterance
    truncated: bool = False  # if so, the decoder does not learn to stop after it
    is_bare: bool = False  # if so, it has no plan or label tokens
    etas: Mapping[str, Sequence[float]] = field(default_factory=dict)  # η for each token

    def value(self, label: str) -> int:
        """The gold value of a label, or else the classifier's prediction."""
        return self.gold.get(label, self.predictions[label].value)


# Consecutive utterances that make one sequence.
Window = Sequence[Utterance]


class _Frame(NamedTuple):
    """What surrounds an utterance's text, in order."""

    opening: list[int]
    plans: tuple[str, ...]
    closing: list[int]
    labels: tuple[str, ...]


@dataclass(frozen=True)
class TokenLayout:
    vocabulary: Vocabulary
    first_control_id: int
    controls: Sequence[ControlToken]
    plans: tuple[str, ...]  # the labels whose tokens come before each utterance
    input_labels: tuple[str, ...]  # those whose tokens come after it
    attended_labels: tuple[str, ...]  # those whose classifier states the decoder cross-attends to

    def control_id(self, kind: str, name: str, value: int = 0) -> int:
        return self.first_control_id + self.controls.index((kind, name, value))

    def size(self, utterance: Utterance) -> int:
        """The utterance's length in the sequence, with the tokens around it."""
        role = utterance.role
        frame = self._frame("speaker" if role == "listener" else "listener", role)
        return len(utterance.ids) + sum(map(len, frame))

    def newest(self, history: Window, budget: int) -> Window:
        """The last utterances that fit in ``budget`` tokens, and at least one."""
        used = len(self._start)
        for kept, utterance in enumerate(reversed(history)):
            used += self.size(utterance)
            if kept and used > budget:
                return history[-kept:]
        return history

    def collate(self, windows: Sequence[Window], for_reply: bool = False) -> Batch:
        """Stack the windows' rows into tensors [batch, tokens], and add the classifiers' states.

        With ``for_reply``, every row ends by opening the listener's turn and is padded on the left,
        so that the replies can grow together.
        """
        rows = [self._row(window, for_reply) for window in windows]
        fills = {"ids": self.vocabulary.pad, "utterance": PADDING, "positions": 0, "is_label": 0}
        batch: Batch = {}
        for key in rows[0]:
            values = [row[key][::-1] if for_reply else row[key] for row in rows]
            dtype = torch.float if key.startswith("eta") else torch.long
            padded = pad(values, fills.get(key, IGNORED), dtype)
            batch[key] = padded.flip(1) if for_reply else padded
        if self.attended_labels and any(windows):
            batch["states"], batch["state_utterance"] = self._classifier_states(windows)
        return batch

    @property
    def _start(self) -> list[int]:
        return [self.vocabulary.start]

    def _frame(self, previous: Role | None, role: Role) -> _Frame:
        opening, closing = [self.control_id("role", role)], [self.vocabulary.end]
        return _Frame(opening, self.plans, closing, self.input_labels)

    def _row(self, window: Window, for_reply: bool) -> dict[str, Sequence[float]]:
        """One sequence. ``next`` and ``plan_*`` are what a position predicts, ``eta_*`` its η."""
        ids, previous = list(self._start), None
        numbers, is_label = [0] * len(ids), [0] * len(ids)
        keys = ("next", "eta_emotion", "eta_keyword", *(f"plan_{name}" for name in self.plans))
        targets: dict[str, dict[int, float]] = {key: {} for key in keys}
        for number, utterance in enumerate(window, 1):
            opening, plans, closing, labels = self._frame(previous, utterance.role)
            if utterance.is_bare:
                plans = labels = ()
            ids += [*opening, *(self.control_id("plan", n, utterance.value(n)) for n in plans)]
            text_start, previous = len(ids), utterance.role
            ids += [*utterance.ids, *closing]
            is_label += [0] * (len(ids) - len(is_label)) + [1] * len(labels)
            ids += [self.control_id("label", name, utterance.value(name)) for name in labels]
            numbers += [number] * (len(ids) - len(numbers))
            if utterance.is_target:
                target_ids = utterance.ids if utterance.truncated else [*utterance.ids, *closing]
                targets["next"].update(enumerate(target_ids, text_start - 1))
                for position, name in enumerate(plans, text_start - 1 - len(plans)):
                    targets[f"plan_{name}"][position] = utterance.gold.get(name, IGNORED)
            for name, etas in utterance.etas.items():
                targets[f"eta_{name}"].update(enumerate(etas, text_start))
        if for_reply:
            ids += self._frame(previous, "listener").opening
            numbers += [len(window) + 1] * (len(ids) - len(numbers))
            is_label += [0] * (len(ids) - len(is_label))
        positions = range(len(ids))
        dense = {key: [targets[key].get(p, IGNORED) for p in positions] for key in keys}
        return {
            "ids": ids,
            "utterance": numbers,
            "positions": positions,
            "is_label": is_label,
            **dense,
        }

    def _classifier_states(self, windows: Sequence[Window]) -> tuple[Tensor, Tensor]:
        """The states [batch, utterances, labels, width], and their numbers [batch, utterances]."""
        numbers = pad([range(1, len(window) + 1) for window in windows], PADDING)
        rows = [
            torch.stack([utterance.predictions[name].state for name in self.attended_labels])
            for window in windows
            for utterance in window
        ]
        states = rows[0].new_zeros(*numbers.shape, *rows[0].shape)
        states[numbers != PADDING] = torch.stack(rows)
        return states, numbers


@dataclass(frozen=True)
class ChatLayout(TokenLayout):
    """The speaker's turns have labels, and the listener's have plans."""

    template: ChatTemplate

    @property
    def _start(self) -> list[int]:
        return self.template.start

    def _frame(self, previous: Role | None, role: Role) -> _Frame:
        opening = self.template.between(previous, role)
        if role == "speaker":
            return _Frame(opening, (), [], self.input_labels)
        return _Frame(opening, self.plans, [self.template.end], ())
