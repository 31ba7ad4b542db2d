"""The knowledge engine against `generate` with one query at a time, in CPU time on one thread.

python benchmarks/knowledge_speed.py [MODEL] [--data CORPUS] [--utterances N]
"""

import json
import time
from collections.abc import Callable
from typing import Annotated

import torch
import typer

from corpora.loading import load_corpus
from corpora.samples import sample_path
from models.dcks.exchanges import exchanges, utterances_of
from models.hub import locate
from models.knowledge import PROMPTS, RELATIONS, QuerySettings
from warmline.knowledge.backends import GenerateBackend
from warmline.knowledge.building import build_source
from warmline.knowledge.engine import KnowledgeEngine

# The slow way is timed on one utterance in so many, spread over their lengths.
SLOW_STRIDE = 8


def milliseconds(work: Callable[[], object], utterances: int) -> float:
    """For one query."""
    began = time.process_time()
    work()
    return round(1000 * (time.process_time() - began) / utterances / len(RELATIONS), 1)


def main(
    model: Annotated[str, typer.Argument()] = "google/flan-t5-small",
    data: str | None = None,
    utterances: int = 40,
) -> None:
    torch.set_num_threads(1)
    corpus = load_corpus(data or sample_path("dcks"))
    texts = sorted(utterances_of(exchanges(corpus.train, utterances)), key=len)
    few = texts[SLOW_STRIDE // 2 :: SLOW_STRIDE] or texts
    source = build_source(locate(model), PROMPTS["questions"], QuerySettings())
    batched, alone, slow = (KnowledgeEngine(source) for _ in range(3))
    slow.backend = GenerateBackend(locate(model), "cpu")
    slow.backend.batch_size = 1
    for engine in (batched, alone, slow):
        engine.ask([("Hello.", "xReact")])

    times = {
        "one_query_at_a_time": milliseconds(lambda: slow.infer(few), len(few)),
        "engine_batched": milliseconds(lambda: batched.infer(texts), len(texts)),
        "engine_one_utterance": milliseconds(lambda: [alone.infer([t]) for t in texts], len(texts)),
    }
    pairs = zip(batched.infer(texts), alone.infer(texts), strict=True)
    result = {
        "queries": len(texts) * len(RELATIONS),
        "ms_a_query": times,
        "speed_up": round(times["one_query_at_a_time"] / times["engine_batched"], 1),
        "changed_by_batching": sum(a[name] != b[name] for a, b in pairs for name in RELATIONS),
    }
    print(json.dumps(result, indent=1))


if __name__ == "__main__":
    typer.run(main)
