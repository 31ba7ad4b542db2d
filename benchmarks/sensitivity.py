"""How a trained model's validation scores move in int8, and under another turn's knowledge.

python benchmarks/sensitivity.py MODEL --data CORPUS [--limit CONVERSATIONS]
"""

import json
import time
from random import Random
from typing import Any

import typer

from corpora.loading import load_corpus
from models.dcks.exchanges import exchanges, utterances_of
from warmline.bundle.precision import load_responder
from warmline.evaluation.metrics import summarise
from warmline.evaluation.scoring import score_conversations
from warmline.evaluation.settings import EvaluationSettings
from warmline.home import corpora_dir
from warmline.model_lookup import find_bundle


def main(model: str, data: str = typer.Option(), limit: int = 400) -> None:
    bundle, valid = find_bundle(model), load_corpus(data, limit=limit, fetched=corpora_dir()).valid
    utterances = utterances_of(exchanges(valid))

    def report(case: str, precision: str, knowledge: dict[str, Any]) -> None:
        responder: Any = load_responder(bundle, "cpu", precision)
        if knowledge:
            responder.source.remember(knowledge)
        began = time.process_time()
        scored = score_conversations(responder, valid, EvaluationSettings(generate=False), 0)
        metrics = {"cpu_seconds": time.process_time() - began}
        metrics |= summarise(scored, bundle.language)
        print(json.dumps({"case": case} | {k: round(v, 2) for k, v in metrics.items()}), flush=True)

    source = getattr(bundle.load_model(), "source", None)
    inferences = dict(zip(utterances, source.infer(utterances), strict=True)) if source else {}
    for precision in ("fp32", "int8"):
        report(precision, precision, inferences)
    if inferences:
        shuffled = Random(0).sample(list(inferences.values()), len(inferences))
        report("shuffled knowledge", "fp32", dict(zip(inferences, shuffled, strict=True)))


if __name__ == "__main__":
    typer.run(main)
