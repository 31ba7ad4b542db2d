"""Labels transcripts for review. `python ray_jobs/label.py` is `warmline label`."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from corpora.conversation import LABELS, Conversation
from corpora.corpus import Corpus
from corpora.errors import InputError
from corpora.quality_warnings import content_warnings
from corpora.reading import read_conversations
from corpora.review import check_review_target, write_review
from models.responder import LabelPrediction
from ray_jobs.cluster.memory import inference_gib
from ray_jobs.data.corpus import log_notes, require_same_labels
from ray_jobs.options import LabelOptions, ResourceOptions
from warmline.bundle.bundle import Bundle
from warmline.command_line import run_script
from warmline.home import corpora_dir
from warmline.model_lookup import find_bundle

log = logging.getLogger("warmline")
# Fewer turns than this are labelled in less time than Ray takes to start.
_TURNS_FOR_RAY = 5000

TurnLabels = list[list[dict[str, LabelPrediction]]]


def label(options: LabelOptions) -> dict[str, Any]:
    """Label transcripts with a model's classifiers. Labels that they have already are kept."""
    out = options.out or Path(f"{Path(options.file).resolve().stem}.review.xlsx")
    check_review_target(out, overwrite=options.force)
    bundle = find_bundle(options.model)
    reading = replace(options.reading, model_labels=bundle.labels.custom)
    parsed = read_conversations(options.file, reading, fetched=corpora_dir())
    log_notes(parsed)
    responder = bundle.load_model() if bundle.family.replies else None
    trained = set(responder.labels if responder else ()) - set(bundle.provenance.untrained_labels)
    if responder is None or responder.label_scope != "turn" or not trained:
        raise InputError(
            f"{options.model} has no trained classifier of turns. "
            "Use a csd model trained with labels."
        )
    require_same_labels(bundle, parsed.labels, LABELS)

    conversations = parsed.conversations
    for warning in content_warnings(Corpus(options.file, conversations, [], []), bundle.language):
        log.warning("%s", warning)
    if parsed.licence:
        log.warning(
            "This data is under %s. So is the workbook, which does not say so.", parsed.licence
        )
    turns = sum(len(conversation.turns) for conversation in conversations)
    if options.workers or options.accelerator or turns >= _TURNS_FOR_RAY:
        labels = _label_on_ray(bundle, conversations, options)
    else:
        labels = responder.label([each.turns for each in conversations])
    predictions = [
        [
            {name: (top.value, top.confidence) for name, top in turn.items() if name in trained}
            for turn in conversation
        ]
        for conversation in labels
    ]
    summary = write_review(parsed, predictions, out, overwrite=options.force)
    return {"workbook": str(out), **asdict(summary)}


class _Labeller:
    def __init__(self, bundle: Bundle, device: str) -> None:
        self.responder = bundle.load_model(device)

    def __call__(self, conversations: Sequence[Conversation]) -> TurnLabels:
        return self.responder.label([each.turns for each in conversations])


def _label_on_ray(
    bundle: Bundle,
    conversations: Sequence[Conversation],
    options: ResourceOptions,
) -> TurnLabels:
    from ray_jobs.cluster.connection import ray_session
    from ray_jobs.cluster.placement import cluster_capacity, place
    from ray_jobs.cluster.preflight import preflight
    from ray_jobs.evaluate.shards import in_order, map_conversations

    capacity = cluster_capacity()
    placement = place(capacity, options.workers, options.accelerator, inference_gib(bundle.folder))
    with preflight(capacity, placement, options.wait), ray_session(placement.cpus):
        shards = map_conversations("labelling", _Labeller, bundle, conversations, placement)
        return in_order(shards)


if __name__ == "__main__":
    run_script(label)
