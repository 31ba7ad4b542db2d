"""A DCKS's emotion accuracy with and without its knowledge head, if it has a sentence encoder.

python benchmarks/emotion_probe.py MODEL --data CORPUS [--split valid]

The context head is fitted alone, so it is exactly that of a model trained without knowledge.
"""

import json
from collections import Counter
from typing import Any

import typer

from corpora.loading import load_corpus
from models.dcks.exchanges import asked_about, exchanges, merged
from models.dcks.probe import probe_inputs
from models.metrics import label_scores
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.placement import cluster_capacity, place
from ray_jobs.data.knowledge import infer_for_replies
from warmline.evaluation.bootstrap import Bootstrap
from warmline.evaluation.metrics import AdditiveMetrics
from warmline.home import corpora_dir
from warmline.model_lookup import find_bundle


def main(model: str, data: str = typer.Option(), split: str = "valid") -> None:
    dcks: Any = find_bundle(model).load_model()
    conversations = load_corpus(data, fetched=corpora_dir()).splits[split]
    placement = place(cluster_capacity(), None, None)
    with ray_session(placement.cpus):
        knowledge = infer_for_replies(dcks.source, conversations, placement)
    informed = [
        (history, merged([knowledge[t] for t in asked_about(history, dcks.config.knowledge.turns)]))
        for history, _, _ in exchanges(conversations)
    ]
    inputs = probe_inputs(dcks.sentence_encoder, informed)
    bootstrap, accuracy = Bootstrap(len(conversations), seed=0), {}
    for reads in ("both", "context"):
        dcks.config.emotion.inputs = reads
        predicted = iter(dcks.network.probe(inputs).logits.argmax(-1).tolist())
        confusions = [
            Counter((c.emotion, dcks.emotions[next(predicted)]) for _ in c.reply_positions)
            for c in conversations
        ]
        metrics = AdditiveMetrics(confusions, lambda counts: label_scores(Counter(counts)))
        accuracy[reads] = bootstrap.estimate(metrics)["accuracy"]
    accuracy["change"] = accuracy["both"] - accuracy["context"]
    print(json.dumps({"turns": len(inputs)} | {k: v.to_dict() for k, v in accuracy.items()}))


if __name__ == "__main__":
    typer.run(main)
