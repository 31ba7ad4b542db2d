"""Ranking as hits@1 of 20 beside TF-IDF, and steering as the share of replies with the label.

python benchmarks/listener_replies.py ranking csd --data xdailydialog_zh --limit 400
python benchmarks/listener_replies.py steering csd --data xdailydialog_zh --limit 40
"""

import argparse
import json
from statistics import fmean
from typing import Any

from benchmarks.listener_ranking import (
    hits_at_1,
    ranking_features,
    ranking_metrics,
    ranking_requests,
)
from benchmarks.listener_steering import steering_metrics
from corpora.corpus import Corpus
from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from models.responder import Request
from warmline.home import corpora_dir
from warmline.listener.listener import Listener
from warmline.listener.ranking import WEIGHTS
from warmline.listener.reply import MODES
from warmline.model_lookup import find_bundle


def ranking(listener: Listener, corpus: Corpus, turns: list[Request], split: str) -> dict[str, Any]:
    embeddings = listener.ranker.embeddings
    encoder = embeddings.encoder if embeddings else None
    evidence = ranking_features(listener.responder, turns, corpus.train, encoder)
    result: dict[str, Any] = {"hits@1": ranking_metrics(evidence)}
    if split == "valid":
        result["by_gain_weight"] = {
            gain: 100 * hits_at_1(evidence.score(WEIGHTS | {"gain": gain})).mean()
            for gain in (0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1)
        }
    return result


def steering(listener: Listener, corpus: Corpus, turns: list[Request]) -> dict[str, Any]:
    """Only the values that the model has seen a listener use are asked for."""
    if not listener.responder.plans:
        raise InputError("This model plans no labels, so it cannot be steered.")
    replies = [c.turns[position] for c in corpus.train for position in c.reply_positions]
    values = {
        name: sorted({turn.labels.get(name, "None") for turn in replies} - {"None"})
        for name in listener.responder.plans
    }
    histories = [request.turns for request in turns if request.turns[-1].role == "speaker"]
    result = {}
    for mode in MODES:
        rows = steering_metrics(listener, histories, values, mode)
        columns = next(iter(rows.values()), {})
        result[mode] = rows | {"mean": {c: fmean(r[c] for r in rows.values()) for c in columns}}
    return result


def rounded(value: Any) -> Any:
    return {k: rounded(v) for k, v in value.items()} if isinstance(value, dict) else round(value, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=("ranking", "steering"))
    parser.add_argument("model")
    parser.add_argument("--data", help="default: the bundled sample")
    parser.add_argument("--split", choices=("valid", "test"), default="test")
    parser.add_argument("--limit", type=int, help="listener turns, drawn from the whole split")
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()
    if options.limit is not None and options.limit < 1:
        parser.error("--limit must be 1 or more")
    try:
        listener = Listener(find_bundle(options.model), device=options.device, unrestricted=True)
        data = options.data or sample_path(listener.bundle.family.name)
        corpus = load_corpus(data, fetched=corpora_dir())
        turns = ranking_requests(corpus.splits[options.split], options.limit)
        if options.measure == "ranking":
            result = ranking(listener, corpus, turns, options.split)
        else:
            result = steering(listener, corpus, turns)
    except InputError as error:
        parser.error(str(error))
    heading = {"data": corpus.name, "split": options.split, "turns": len(turns)}
    print(json.dumps(heading | rounded(result), indent=1))


if __name__ == "__main__":
    main()
