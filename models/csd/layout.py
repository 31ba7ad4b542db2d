"""A conversation as the decoder's sequence:

    [CLS]  role plan… text… [SEP] label…  role plan… text… [SEP] label…

Roles, plans and labels are *marks*: ids past the vocabulary, with embeddings of their own and no
logits, so a reply can never hold one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from corpora.conversation import LABELS, Role
from models.batching import IGNORED, pad
from models.csd.classifier import Reading
from models.csd.vocabulary import Vocabulary
from models.phase import Batch

PLANNED = ("therapy", "strategy")
# Every mark has a place whatever the corpus holds, so that `--init` can add a label.
MARKS: list[tuple[str, str, int]] = [
    ("role", "speaker", 0),
    ("role", "listener", 0),
    *(("plan", name, value) for name in PLANNED for value in range(len(LABELS[name]))),
    *(("label", name, value) for name in LABELS for value in range(len(LABELS[name]))),
]
_MARK_INDEX = {mark: at for at, mark in enumerate(MARKS)}
PADDING = -1  # the utterance number of a padded position; [CLS] is utterance 0


@dataclass(frozen=True, slots=True)
class Utterance:
    role: Role
    ids: Sequence[int]
    readings: Mapping[str, Reading]
    # Gold labels, for training only. Where there is none, the classifier's reading stands.
    gold: Mapping[str, int] = field(default_factory=dict)
    # Whether the decoder learns to write this utterance, and whether it is all here.
    learnt: bool = False
    whole: bool = True
    etas: Mapping[str, Sequence[float]] = field(default_factory=dict)

    def value(self, label: str) -> int:
        return self.gold.get(label, self.readings[label].value)


@dataclass(frozen=True)
class Layout:
    vocabulary: Vocabulary
    first_mark: int
    plans: tuple[str, ...]  # written before each utterance
    labels: tuple[str, ...]  # written after it: the input layer
    remembered: tuple[str, ...]  # labels whose classifier states the decoder cross-attends to

    def mark(self, kind: str, name: str, value: int = 0) -> int:
        return self.first_mark + _MARK_INDEX[kind, name, value]

    def size(self, utterance: Utterance) -> int:
        return len(utterance.ids) + 2 + len(self.plans) + len(self.labels)

    def newest(self, history: Sequence[Utterance], budget: int) -> Sequence[Utterance]:
        """The last utterances that fit in ``budget`` tokens, and at least one."""
        used = 1
        for kept, utterance in enumerate(reversed(history)):
            used += self.size(utterance)
            if kept and used > budget:
                return history[-kept:]
        return history

    def collate(self, windows: Sequence[Sequence[Utterance]], reply: bool = False) -> Batch:
        """Tensors [batch, tokens]. With ``reply``, every row ends in the listener's role mark.

        Rows are then padded on the left, so that their replies can grow together.
        """
        rows = [self._row(window, reply) for window in windows]
        fills = {"ids": self.vocabulary.pad, "utterance": PADDING, "positions": 0, "is_label": 0}
        batch: Batch = {}
        for key in rows[0]:
            values = [row[key][::-1] if reply else row[key] for row in rows]
            dtype = torch.float if key.startswith("eta") else torch.long
            padded = pad(values, fills.get(key, IGNORED), dtype)
            batch[key] = padded.flip(1) if reply else padded
        if self.remembered:
            batch["states"], batch["state_utterance"] = self._states(windows)
        return batch

    def _row(self, window: Sequence[Utterance], reply: bool) -> dict[str, list[float]]:
        """``next`` and ``plan_*`` hold what each position predicts; ``eta_*`` its own target."""
        end = self.vocabulary.end
        ids, numbers, is_label = [self.vocabulary.start], [0], [0]
        targets: dict[str, dict[int, float]] = {
            key: {}
            for key in ("next", "eta_emotion", "eta_keyword", *(f"plan_{n}" for n in self.plans))
        }
        for number, utterance in enumerate(window, 1):
            role_at = len(ids)
            ids.append(self.mark("role", utterance.role))
            ids += [self.mark("plan", name, utterance.value(name)) for name in self.plans]
            text_at = len(ids)
            ids += [*utterance.ids, end]
            is_label += [0] * (len(ids) - role_at) + [1] * len(self.labels)
            ids += [self.mark("label", name, utterance.value(name)) for name in self.labels]
            numbers += [number] * (len(ids) - role_at)
            if utterance.learnt:
                written = [*utterance.ids, end] if utterance.whole else utterance.ids
                targets["next"].update(enumerate(written, text_at - 1))
                for at, name in enumerate(self.plans, role_at):
                    targets[f"plan_{name}"][at] = utterance.gold.get(name, IGNORED)
            for name, etas in utterance.etas.items():
                targets[f"eta_{name}"].update(enumerate(etas, text_at))
        if reply:
            ids.append(self.mark("role", "listener"))
            numbers.append(len(window) + 1)
            is_label.append(0)
        positions = range(len(ids))
        row: dict[str, list[float]] = {
            "ids": [*ids],
            "utterance": [*numbers],
            "positions": [*positions],
            "is_label": [*is_label],
        }
        return row | {k: [at.get(p, IGNORED) for p in positions] for k, at in targets.items()}

    def _states(self, windows: Sequence[Sequence[Utterance]]) -> tuple[Tensor | None, Tensor]:
        """Classifier states [batch, utterances, labels, width], and their utterance numbers."""
        numbers = pad([range(1, len(window) + 1) for window in windows], PADDING)
        rows = [
            torch.stack([utterance.readings[name].state for name in self.remembered])
            for window in windows
            for utterance in window
        ]
        if not rows:
            return None, numbers
        states = rows[0].new_zeros(*numbers.shape, *rows[0].shape)
        states[numbers != PADDING] = torch.stack(rows)
        return states, numbers
