"""What CSD's labels, plans and attention losses do in a chat decoder, on the sample's validation.

python -m benchmarks.chat_parts MODEL [--limit CONVERSATIONS]
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

import torch
import typer

from corpora.conversation import Conversation
from corpora.loading import load_corpus
from corpora.samples import sample_path
from models.csd.config import CsdConfig
from models.csd.decoder_phase import ATTENTION_TERMS
from models.csd.layout import Utterance, Window
from models.csd.lexicon import Lexicon
from models.csd.recipe import CsdRecipe
from warmline.evaluation.bootstrap import Bootstrap, Estimate
from warmline.evaluation.metrics import AdditiveMetrics
from warmline.knowledge.jiagu_analyser import JiaguAnalyser, analysis_of
from warmline.model_lookup import find_bundle
from warmline.training.distributed import DistributedContext

_TERMS = ("generation", *ATTENTION_TERMS)


def decoder_phase(config: CsdConfig, train: Sequence[Conversation], init: Any = None) -> Any:
    analyse = JiaguAnalyser().analyse
    analyses = {t.text: analysis_of(analyse(t.text)) for each in train for t in each.turns}
    recipe = CsdRecipe(config, train, [], analyses, Lexicon(), init)
    return recipe.phase("decoder", {}, DistributedContext())


def bare(window: Window) -> Window:
    return [replace(utterance, is_bare=True) for utterance in window]


@torch.no_grad()
def losses(phase: Any, change: Callable[[Window], Window]) -> dict[str, Estimate]:
    """Each loss term's mean over the phase's windows, after ``change``."""
    phase.module.eval()
    counts = []
    for window in phase.train_examples:
        batch = phase.layout.collate([change(window)])
        sums, sizes = phase.loss_sums(batch), phase.loss_counts(batch)
        counts.append({(t, "sum"): float(sums[t]) for t in _TERMS} | {t: sizes[t] for t in _TERMS})
    means = AdditiveMetrics(counts, lambda total: {t: total[t, "sum"] / total[t] for t in _TERMS})
    return Bootstrap(len(counts), seed=0).estimate(means)


def main(model: str, limit: int = 24) -> None:
    responder = find_bundle(model).load_model()
    valid = load_corpus(sample_path("csd"), limit=limit).valid
    phase, rng = decoder_phase(responder.config, valid, responder), Random(0)
    everyone: list[Utterance] = [u for window in phase.train_examples for u in window]

    def heard(window: Window) -> Window:
        """The speaker's labels are the classifiers', as in serving. The plans are the true ones."""
        return [replace(u, gold={}) if u.role == "speaker" else u for u in window]

    def swapped(role: str) -> Callable[[Window], Window]:
        others = [u for u in heard(everyone) if u.role == role]

        def swap(utterance: Utterance) -> Utterance:
            other = rng.choice(others)
            return replace(utterance, gold=other.gold, predictions=other.predictions)

        return lambda window: [swap(u) if u.role == role else u for u in heard(window)]

    def report(case: str, scores: dict[str, Estimate]) -> None:
        print(json.dumps({"case": case} | {k: v.to_dict() for k, v in scores.items()}), flush=True)

    report("with labels and true plans", tuned := losses(phase, heard))
    for case, changed, change in (
        ("other turns' labels", phase, swapped("speaker")),
        ("other replies' plans", phase, swapped("listener")),
        ("neither, as exported", phase, bare),
        ("the untuned base", decoder_phase(responder.config, valid), bare),
    ):
        report(f"change with {case}", {k: v - tuned[k] for k, v in losses(changed, change).items()})


if __name__ == "__main__":
    typer.run(main)
