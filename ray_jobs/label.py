"""Label raw transcripts for review: `python ray_jobs/label.py MODEL FILE`, as `warmline label`."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from corpora.conversation import Conversation
from corpora.corpus import Corpus
from corpora.errors import InputError
from corpora.health import content_warnings
from corpora.options import ReadOptions
from corpora.reading import read_conversations
from corpora.review import check_review_target, write_review
from models.responder import LabelPrediction
from ray_jobs.cluster.memory import inference_gib
from ray_jobs.data.corpus import log_notes
from ray_jobs.entry import run_as_command
from ray_jobs.options import WAIT_SECONDS
from warmline.bundle.bundle import Bundle
from warmline.home import corpora_dir
from warmline.reference import find_bundle

log = logging.getLogger("warmline")
# Fewer turns than this are labelled in less time than Ray takes to start.
LARGE = 5000

Guesses = list[list[dict[str, LabelPrediction]]]


def label(
    model: str,
    data: str,
    reading: ReadOptions,
    out: Path,
    overwrite: bool,
    workers: int | None,
    accelerator: str | None = None,
    wait: float = WAIT_SECONDS,
) -> dict[str, Any]:
    check_review_target(out, overwrite=overwrite)
    found = read_conversations(data, reading, fetched=corpora_dir())
    log_notes(found)
    bundle = find_bundle(model)
    responder = bundle.load_model() if bundle.family.replies else None
    trained = set(responder.labels if responder else ()) - set(bundle.provenance.untrained_labels)
    if responder is None or responder.label_scope != "turn" or not trained:
        raise InputError(
            f"{model} has no trained classifier of turns. Use a csd model trained with labels."
        )

    conversations = found.conversations
    for warning in content_warnings(Corpus(data, conversations, [], []), bundle.family.name):
        log.warning("%s", warning)
    if found.licence:
        log.warning(
            "This data is under %s. So is the workbook, which does not say so.", found.licence
        )
    if workers or accelerator or sum(len(each.turns) for each in conversations) >= LARGE:
        guesses = _on_ray(bundle, conversations, workers, accelerator, wait)
    else:
        guesses = responder.label([each.turns for each in conversations])
    predictions = [
        [{n: (g.value, g.confidence) for n, g in turn.items() if n in trained} for turn in each]
        for each in guesses
    ]
    summary = write_review(found, predictions, out, overwrite=overwrite)
    return {"workbook": str(out), **asdict(summary)}


class _Labeller:
    def __init__(self, bundle: Bundle, device: str) -> None:
        self.responder = bundle.load_model(device)

    def __call__(self, conversations: Sequence[Conversation]) -> Guesses:
        return self.responder.label([each.turns for each in conversations])


def _on_ray(
    bundle: Bundle,
    conversations: Sequence[Conversation],
    workers: int | None,
    accelerator: str | None,
    wait: float,
) -> Guesses:
    from ray_jobs.cluster.connection import ray_session
    from ray_jobs.cluster.placement import cluster_capacity, place
    from ray_jobs.cluster.preflight import preflight
    from ray_jobs.evaluate.scoring import map_conversations

    capacity = cluster_capacity()
    placement = place(capacity, workers, accelerator, inference_gib(bundle.folder))
    with preflight(capacity, placement, wait), ray_session(placement.cpus):
        return map_conversations("labelling", _Labeller, bundle, conversations, placement)


if __name__ == "__main__":
    run_as_command("label")
