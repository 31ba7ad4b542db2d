"""How a trained model's validation scores move in int8, and under another turn's knowledge.

python benchmarks/sensitivity.py MODEL --data CORPUS [--limit CONVERSATIONS] [--no-int8]
"""

import json
from random import Random
from typing import Any

import typer

from corpora.loading import load_corpus
from models.dcks.exchanges import exchanges, utterances_of
from warmline.bundle.precision import load_responder
from warmline.evaluation.bootstrap import Bootstrap, Estimate
from warmline.evaluation.metrics import additive_metrics
from warmline.evaluation.scoring import score_conversations
from warmline.evaluation.settings import EvaluationSettings
from warmline.home import corpora_dir
from warmline.model_lookup import find_bundle


def main(model: str, data: str = typer.Option(), limit: int = 400, int8: bool = True) -> None:
    bundle, valid = find_bundle(model), load_corpus(data, limit=limit, fetched=corpora_dir()).valid
    utterances, bootstrap = utterances_of(exchanges(valid)), Bootstrap(len(valid), seed=0)

    def score(responder: Any, knowledge: dict[str, Any]) -> dict[str, Estimate]:
        if knowledge:
            responder.source.remember(knowledge)
        scored = score_conversations(responder, valid, EvaluationSettings(generate=False), 0)
        groups = additive_metrics(scored, bundle.language)
        return {name: each for group in groups for name, each in bootstrap.estimate(group).items()}

    responder = load_responder(bundle, "cpu", "fp32")
    source = getattr(responder, "source", None)
    inferences = dict(zip(utterances, source.infer(utterances), strict=True)) if source else {}
    baseline = score(responder, inferences)
    print(json.dumps({"case": "fp32"} | {k: v.to_dict() for k, v in baseline.items()}), flush=True)

    def report_change(case: str, scores: dict[str, Estimate]) -> None:
        changes = {name: (scores[name] - baseline[name]).to_dict() for name in baseline}
        print(json.dumps({"case": f"change with {case}"} | changes), flush=True)

    if inferences:
        shuffled = Random(0).sample(list(inferences.values()), len(inferences))
        swapped = dict(zip(inferences, shuffled, strict=True))
        report_change("shuffled knowledge", score(responder, swapped))
    if int8:
        report_change("int8", score(load_responder(bundle, "cpu", "int8"), inferences))


if __name__ == "__main__":
    typer.run(main)
