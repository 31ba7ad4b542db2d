"""Train the model of how well a reply fits on judges' marks, and write it into the package.

python -m benchmarks.rebuild_fit

Run it after `rebuild_situations`. That network learns from none of the marked talk, so the model
sees it err as often as it will when it is served. This prints how the best of the marked replies
fares, on talk that neither learnt from.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from benchmarks.labelled_talk import HASH_LENGTH, CachingEncoder, MarkedTurn, read_marks
from warmline.listener.bank import reply_hash
from warmline.listener.general_reply import GeneralReply
from warmline.listener.learned_fit import (
    WEIGHTS,
    Candidate,
    FitModel,
    LearnedFit,
    chances_of,
    worth,
)
from warmline.listener.mandarin import as_mandarin
from warmline.listener.situation_classifier import MeaningClassifier
from warmline.listener.situation_network import save_weights
from warmline.listener.situations import situation_entries

_EPOCHS, _MARKS_PER_STEP, _RATE, _WEIGHT_DECAY = 6, 512, 0.01, 0.7


class Judged(NamedTuple):
    """A turn's marked replies, among those that the search would now weigh."""

    chances: Tensor
    candidates: Sequence[Candidate]
    marks: Sequence[int]


def judged(turns: Iterable[MarkedTurn], classifier: MeaningClassifier) -> Iterator[Judged]:
    search = LearnedFit(list(map(GeneralReply.of, situation_entries())))
    for said, marks in turns:
        classified = classifier.classify(said)
        candidates = search.candidates(classified, said[-1]).values()
        by_hash = {reply_hash(each.reply.text)[:HASH_LENGTH]: each for each in candidates}
        if marks := [mark for mark in marks if mark.reply in by_hash]:
            said_as = [
                by_hash[mark.reply]._replace(gist=classified.gist if mark.had_gist else None)
                for mark in marks
            ]
            yield Judged(chances_of(classified), said_as, [mark.value for mark in marks])


def train(model: FitModel, turns: Sequence[Judged]) -> None:
    chances = torch.stack([turn.chances for turn in turns])
    turn_rows = torch.repeat_interleave(torch.tensor([len(turn.marks) for turn in turns]))
    inputs = model.inputs([each for turn in turns for each in turn.candidates])
    targets = torch.tensor([[mark == 2, mark > 0] for turn in turns for mark in turn.marks]).float()
    epochs = (torch.randperm(len(targets)) for _ in range(_EPOCHS))
    steps = [rows for epoch in epochs for rows in epoch.split(_MARKS_PER_STEP)]
    # Most replies have few marks, so their vectors must be held back. The evidence has plenty.
    vectors = [model.columns, model.replies, *model.turn.parameters()]
    adamw = torch.optim.AdamW(vectors, weight_decay=_WEIGHT_DECAY, fused=True)
    adamw.add_param_group({"params": model.evidence.parameters(), "weight_decay": 0})
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        adamw, _RATE, len(steps), pct_start=0.1, anneal_strategy="linear"
    )
    for rows in steps:
        logits = model(chances[turn_rows[rows]], *(each[rows] for each in inputs))
        F.binary_cross_entropy_with_logits(logits, targets[rows]).backward()
        adamw.step()
        adamw.zero_grad()
        schedule.step()
    model.eval()


@torch.no_grad()
def percent_by_mark(model: FitModel, turns: Sequence[Judged]) -> dict[str, float]:
    best = [
        turn.marks[int(worth(model(turn.chances[None], *model.inputs(turn.candidates))).argmax())]
        for turn in turns
    ]
    names = enumerate(("wrong", "vague", "fits"))
    return {name: round(100 * best.count(mark) / len(best), 1) for mark, name in names}


def main() -> None:
    marked, valid = list(read_marks("marks-[0-9].txt")), list(read_marks("marks-valid.txt"))
    encoder = CachingEncoder([as_mandarin(turn.said[-1]) for turn in marked + valid])
    classifier = MeaningClassifier(encoder)
    turns = list(judged(marked, classifier))
    hashes = sorted({reply_hash(each.reply.text) for turn in turns for each in turn.candidates})
    torch.manual_seed(0)
    train(model := FitModel(hashes), turns)
    save_weights(model, WEIGHTS, replies=" ".join(hashes))
    print(json.dumps(percent_by_mark(model, list(judged(valid, classifier)))))


if __name__ == "__main__":
    main()
