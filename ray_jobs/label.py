"""Labels transcripts for review. `python ray_jobs/label.py` is `warmline label`."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from corpora.conversation import LABELS, Conversation
from corpora.corpus import Corpus, ParsedCorpus
from corpora.errors import InputError
from corpora.quality_warnings import content_warnings
from corpora.reading import read_conversations
from corpora.review import TurnPrediction, check_review_target, write_review
from models.responder import LabelPrediction
from ray_jobs.cluster.memory import inference_gib
from ray_jobs.data.corpus import log_notes, require_same_labels
from ray_jobs.options import LabelOptions, LargeModelOptions, ResourceOptions
from warmline.bundle.bundle import Bundle
from warmline.command_line import run_script
from warmline.home import corpora_dir
from warmline.model_lookup import find_bundle
from warmline.progress import progress_bar

log = logging.getLogger("warmline")
# Fewer turns than this are labelled in less time than Ray takes to start.
_TURNS_FOR_RAY = 5000
# A large model loses count in a longer list.
_TURNS_PER_REQUEST = 20

TurnLabels = list[list[dict[str, LabelPrediction]]]
Predictions = list[list[TurnPrediction]]


def label(options: LabelOptions) -> dict[str, Any]:
    """Label transcripts with a model. Labels that they have already are kept."""
    if bool(options.large_model) == bool(options.file):
        raise InputError("Give either MODEL and FILE, or FILE and --with MODEL.")
    model, file = options.large_model or options.model, options.file or options.model
    out = options.out or Path(f"{Path(file).resolve().stem}.review.xlsx")
    check_review_target(out, overwrite=options.force)
    is_large = options.large_model or model.startswith("api:")
    if not is_large and options.asking != LargeModelOptions():
        raise InputError("--concurrency, --rpm, --prices and --dry-run need --with MODEL.")
    bundle = None if is_large else find_bundle(model)
    reading = replace(options.reading, model_labels=bundle.labels.custom if bundle else {})
    parsed = read_conversations(file, reading, fetched=corpora_dir())
    log_notes(parsed)
    if parsed.licence:
        log.warning(
            "This data is under %s. So is the workbook, which does not say so.", parsed.licence
        )
    usage: dict[str, Any] = {}
    if bundle:
        predictions = _label_with_classifiers(bundle, parsed, options)
    else:
        predictions, usage = _label_with_large_model(model, parsed, options)
        if options.asking.dry_run:
            return usage
    summary = write_review(parsed, predictions, out, overwrite=options.force)
    return {"workbook": str(out), **asdict(summary), **usage}


def _label_with_classifiers(
    bundle: Bundle, parsed: ParsedCorpus, options: LabelOptions
) -> Predictions:
    responder = bundle.load_model() if bundle.family.replies else None
    trained = set(responder.labels if responder else ()) - set(bundle.provenance.untrained_labels)
    if responder is None or responder.label_scope != "turn" or not trained:
        raise InputError(
            f"{options.model} has no trained classifier of turns. "
            "Use a csd model trained with labels."
        )
    require_same_labels(bundle, parsed.labels, LABELS)

    conversations = parsed.conversations
    for warning in content_warnings(Corpus(parsed.name, conversations, [], []), bundle.language):
        log.warning("%s", warning)
    turns = sum(len(conversation.turns) for conversation in conversations)
    if options.workers or options.accelerator or turns >= _TURNS_FOR_RAY:
        labels = _label_on_ray(bundle, conversations, options)
    else:
        labels = responder.label([each.turns for each in conversations])
    return [
        [
            {name: (top.value, top.confidence) for name, top in turn.items() if name in trained}
            for turn in conversation
        ]
        for conversation in labels
    ]


def _label_with_large_model(
    model: str, parsed: ParsedCorpus, options: LabelOptions
) -> tuple[Predictions, dict[str, Any]]:
    """Also return a dry run's estimate, or else what was spent. Labelled talk is not sent."""
    from ray_jobs.data.completions import completion_stage
    from warmline.llm.labelling import expected_tokens, labelling_request, labels_alone, read_labels

    predictions: Predictions = [[{} for _ in each.turns] for each in parsed.conversations]
    passages = {
        (index, start): turns
        for index, conversation in enumerate(parsed.conversations)
        for start in range(0, len(conversation.turns), _TURNS_PER_REQUEST)
        if (turns := conversation.turns[start : start + _TURNS_PER_REQUEST])
        if any(len(turn.labels) < len(LABELS) for turn in turns)
    }
    requests = [labelling_request(turns, parsed.labels) for turns in passages.values()]
    with completion_stage(model, options.asking, options, labels_alone) as stage:
        estimate = stage.estimate(requests, list(map(expected_tokens, passages.values())))
        if options.asking.dry_run:
            return predictions, {"estimate": estimate}
        with progress_bar("labelling", len(requests), "requests") as advance:
            completions = stage.complete(requests, advance)
    unlabelled = 0
    for ((index, start), turns), completion in zip(passages.items(), completions, strict=True):
        labels = read_labels(completion, len(turns), parsed.labels)
        predictions[index][start : start + len(turns)] = labels
        unlabelled += sum(
            len(t.labels | new) < len(LABELS) for t, new in zip(turns, labels, strict=True)
        )
    if unlabelled:
        log.warning(
            "%s turns lack a label. With --force, unusable answers are asked for again.", unlabelled
        )
    spent = stage.spent.to_dict(options.asking.prices)
    return predictions, {"turns_unlabelled": unlabelled, "spent": spent}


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
