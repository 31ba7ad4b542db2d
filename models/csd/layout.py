"""A conversation as the decoder's sequence (the input layer of section 3.3):

    [CLS]  role plan… text… [SEP] label…  role plan… text… [SEP] label…

Roles, plans and labels are control tokens. Their ids lie past the vocabulary and have no logits,
so a reply can never hold one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from corpora.conversation import LABELS, LabelScheme, Role
from models.batching import IGNORED, pad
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
    etas: Mapping[str, Sequence[float]] = field(default_factory=dict)  # η for each token

    def value(self, label: str) -> int:
        """The gold value of a label, or else the classifier's prediction."""
        return self.gold.get(label, self.predictions[label].value)


# Consecutive utterances that make one sequence.
Window = Sequence[Utterance]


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
        """The utterance's length in the sequence, with its role, [SEP], plans and labels."""
        return len(utterance.ids) + 2 + len(self.plans) + len(self.input_labels)

    def newest(self, history: Window, budget: int) -> Window:
        """The last utterances that fit in ``budget`` tokens, and at least one."""
        used = 1
        for kept, utterance in enumerate(reversed(history)):
            used += self.size(utterance)
            if kept and used > budget:
                return history[-kept:]
        return history

    def collate(self, windows: Sequence[Window], for_reply: bool = False) -> Batch:
        """Stack the windows' rows into tensors [batch, tokens], and add the classifiers' states.

        With ``for_reply``, every row ends in the listener's role token and is padded on the left,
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

    def _row(self, window: Window, for_reply: bool) -> dict[str, Sequence[float]]:
        """One sequence. ``next`` and ``plan_*`` are what a position predicts, ``eta_*`` its η."""
        end = self.vocabulary.end
        ids, numbers, is_label = [self.vocabulary.start], [0], [0]
        keys = ("next", "eta_emotion", "eta_keyword", *(f"plan_{name}" for name in self.plans))
        targets: dict[str, dict[int, float]] = {key: {} for key in keys}
        for number, utterance in enumerate(window, 1):
            start = len(ids)
            ids.append(self.control_id("role", utterance.role))
            ids += [self.control_id("plan", name, utterance.value(name)) for name in self.plans]
            text_start = len(ids)
            ids += [*utterance.ids, end]
            is_label += [0] * (len(ids) - start) + [1] * len(self.input_labels)
            ids += [self.control_id("label", n, utterance.value(n)) for n in self.input_labels]
            numbers += [number] * (len(ids) - start)
            if utterance.is_target:
                target_ids = utterance.ids if utterance.truncated else [*utterance.ids, end]
                targets["next"].update(enumerate(target_ids, text_start - 1))
                for position, name in enumerate(self.plans, start):
                    targets[f"plan_{name}"][position] = utterance.gold.get(name, IGNORED)
            for name, etas in utterance.etas.items():
                targets[f"eta_{name}"].update(enumerate(etas, text_start))
        if for_reply:
            ids.append(self.control_id("role", "listener"))
            numbers.append(len(window) + 1)
            is_label.append(0)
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
